#include "server/room/commit.h"

#include "common/text/unicode.h"
#include "server/log.h"
#include "server/room/bulletin.h"
#include "server/room/roster.h"

#include <stdlib.h>

static bool take_image(Game *game, const Tail *stored_log, GameImage *image) {
    *image = (GameImage){.log = tail_of(&game->log, stored_log), .is_unlogged = game->is_unlogged};
    Stream save = stream_writer(&image->save);
    game_save(game, &save);
    return stream_ok(&save) && !image->log.bytes.failed;
}

static bool record_game(Room *room, size_t index, const RoomRecord *stored, RoomRecord *record) {
    RoomGame *entry = &room->games.items[index];
    GameRecord added = {entry->epoch, .restarts = entry->restarts};
    if (!LIST_PUSH(record->games, added)) return false;
    GameRecord *game = &record->games.items[index];
    if (stored && index < stored->games.count && stored->games.items[index].epoch == entry->epoch)
        return take_image(&entry->game, &stored->games.items[index].game.log, &game->game);
    return take_image(&entry->game, NULL, &game->game) &&
           (!entry->earlier.scene || take_image(&entry->earlier, NULL, &game->earlier));
}

static bool record_receipts(const Outbox *outbox, RoomRecord *record) {
    for (size_t i = 0; i < outbox->owed.count; i++) {
        const OwedAnswer *owed = &outbox->owed.items[i];
        /* A move that is answered later is accepted now, so its receipt goes with this change. */
        if (owed->taken_in != outbox->sealed.number || owed->stands_anyway) continue;
        Receipt receipt = {.key = owed->session->key, .run = owed->run, .number = owed->number};
        if (owed->refused) text_copy(receipt.reason, sizeof receipt.reason, owed->refusal.reason);
        if (!LIST_PUSH(record->receipts, receipt)) return false;
    }
    return true;
}

static bool record_room(Room *room, RoomRecord *record) {
    const RoomRecord *stored = store_find(room->store, &room->name);
    *record = (RoomRecord){
        .name = room->name,
        .scene = scene_hold(room->scene),
        .paused = room->paused,
        .policy = room->policy,
        .keeper = room->keeper,
        .race = room->race ? malloc(sizeof *room->race) : NULL,
        .results = tail_of(&room->results, stored ? &stored->results : NULL),
    };
    if ((room->race && !record->race) || record->results.bytes.failed) return false;
    if (room->race) *record->race = *room->race;
    for (size_t i = 0; i < room->games.count; i++)
        if (!record_game(room, i, stored, record)) return false;
    return record_receipts(&room->outbox, record);
}

static void roll_back(Room *room) {
    log_line(LOG_WARNING, "room \"%s\": a change could not be stored, and was taken back",
             room->name.text);
    Refusal why;
    refuse(&why, REASON_STORAGE, "The server could not store that, so it was not done.");
    outbox_abandon(&room->outbox, &why);
    room_restore(room, store_find(room->store, &room->name));
    /* The abandoned letters also told of people, so everyone is given the whole room again. */
    for (size_t i = 0; i < room->members.count; i++) room->members.items[i]->listening = false;
    roster_deal_seats(room);
    room->unstored = false;
    for (size_t i = 0; i < room->members.count; i++)
        if (!room->members.items[i]->away) bulletin_greet(room, room->members.items[i]);
    outbox_seal(&room->outbox);
}

static void finish(void *context, bool committed) {
    Room *room = context;
    room->committing = false;
    if (!committed) roll_back(room);
    outbox_deliver(&room->outbox, &room->members);
}

void room_commit(Room *room) {
    if (room->committing) return;
    if (room->heading_is_old) bulletin_heading(room);
    if (room->sights_are_old) bulletin_sights(room);
    if (!room->unstored && !outbox_has_news(&room->outbox)) return;
    outbox_seal(&room->outbox);
    bool is_whole = !room->outbox.sealed.frames.failed;
    if (!is_whole || !room->unstored) {
        finish(room, is_whole);
        return;
    }
    RoomRecord record;
    room->unstored = false;
    room->committing = true;
    if (record_room(room, &record))
        store_commit(room->store, &record, finish, room);
    else
        finish(room, false);
    record_free(&record);
}
