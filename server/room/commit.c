#include "server/room/commit.h"

#include "common/text/unicode.h"
#include "server/log.h"
#include "server/room/bulletin.h"
#include "server/room/roster.h"

static bool record_game(Room *room, size_t index, const RoomRecord *stored, RoomRecord *record) {
    RoomGame *entry = &room->games.items[index];
    if (!LIST_PUSH(record->games, (GameRecord){.epoch = entry->epoch})) return false;
    GameRecord *game = &record->games.items[index];
    game->is_unlogged = entry->game.is_unlogged;
    if (stored && index < stored->games.count && stored->games.items[index].epoch == entry->epoch)
        game->log_from = stored->games.items[index].log.size;
    buffer_append(&game->log, bytes_after(buffer_bytes(&entry->game.log), game->log_from));
    Stream save = stream_writer(&game->save);
    game_save(&entry->game, &save);
    return stream_ok(&save) && !game->log.failed && !entry->game.log.failed;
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
    *record =
        (RoomRecord){.name = room->name, .scene = scene_hold(room->scene), .paused = room->paused};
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
    const RoomRecord *stored = store_find(room->store, &room->name);
    if (!(stored && room_restore(room, stored))) room_start_games(room, room->first_scene);
    room->unstored = false;
    /* The abandoned letters also told of people, so everyone is given the whole room again. */
    for (size_t i = 0; i < room->members.count; i++) room->members.items[i]->listening = false;
    roster_deal_seats(room);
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
