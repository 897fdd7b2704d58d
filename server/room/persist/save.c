#include "server/room/persist/save.h"

#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static bool take_image(Game *game, const Tail *stored_log, GameImage *image) {
    *image = (GameImage){.log = tail_of(&game->log, stored_log),
                         .is_unlogged = game->is_unlogged,
                         .was_stepped = game->was_stepped};
    Stream save = stream_writer(&image->save);
    game_save(game, &save);
    return stream_ok(&save) && !image->log.bytes.failed;
}

static bool record_game(Room *room, size_t index, const RoomRecord *stored, RoomRecord *record) {
    RoomGame *entry = &room->games.items[index];
    GameRecord added = {entry->epoch, .restarts = entry->restarts};
    if (!LIST_PUSH(record->games, added)) return false;
    GameRecord *game = &record->games.items[index];
    game->is_new =
        !stored || index >= stored->games.count || stored->games.items[index].epoch != entry->epoch;
    game->earlier.is_unlogged = entry->earlier.is_unlogged;
    game->earlier.was_stepped = entry->earlier.was_stepped;
    if (!game->is_new)
        return take_image(&entry->game, &stored->games.items[index].game.log, &game->game);
    return take_image(&entry->game, NULL, &game->game) &&
           (!entry->earlier.scene || take_image(&entry->earlier, NULL, &game->earlier));
}

static bool has_its_effect_now(const Outbox *outbox, const OwedAnswer *owed) {
    uint64_t now = outbox->sealed.number;
    /* A move is accepted long before it is answered, and help is given only when it is answered. */
    return !owed->stands_anyway &&
           (owed->until == UNTIL_STUDIED ? owed->settled_in : owed->taken_in) == now;
}

static void add_receipts(const Member *member, const RoomRecord *stored, MemberRecord *record) {
    for (size_t i = 0; stored && i < stored->members.count; i++) {
        const MemberRecord *before = &stored->members.items[i];
        if (before->id == record->id && before->run == record->run)
            memcpy(record->receipts, before->receipts, sizeof record->receipts);
    }
    const Outbox *outbox = &member->room->outbox;
    for (size_t i = 0; i < outbox->owed.count; i++) {
        const OwedAnswer *owed = &outbox->owed.items[i];
        if (owed->session != member->session || owed->run != record->run ||
            !has_its_effect_now(outbox, owed))
            continue;
        Receipt *receipt = &record->receipts[owed->number % COMMAND_WINDOW];
        receipt->number = owed->number;
        text_copy(receipt->reason, sizeof receipt->reason,
                  owed->refused ? owed->refusal.reason : "");
    }
}

static bool record_member(const Member *member, const RoomRecord *stored, RoomRecord *record) {
    MemberRecord added = {.key = member->session->key,
                          .run = member->run,
                          .id = member->id,
                          .name = member->name,
                          .wanted_name = member->session->name,
                          .bot = member->session->bot,
                          .part = member->part,
                          .game = member->game,
                          .seat = member->seat,
                          .team = member->team};
    add_receipts(member, stored, &added);
    return LIST_PUSH(record->members, added);
}

bool room_transcribe(Room *room, RoomRecord *record) {
    const RoomRecord *stored = store_find(room->store, &room->name);
    *record = (RoomRecord){
        .name = room->name,
        .scene = scene_hold(room->scene),
        .scene_is_new = !stored || stored->scene != room->scene,
        .practice = room->practice,
        .is_recorded = room->is_recorded,
        .has_password = room->has_password,
        .paused = room->paused,
        .password = room->password,
        .owner = room->owner ? room->owner->id : 0,
        .last_member_id = room->last_member_id,
        .last_epoch = room->last_epoch,
        .policy = room->policy,
        .keeper = room->keeper,
        .race = room->race ? malloc(sizeof *room->race) : NULL,
        .results = tail_of(&room->results, stored ? &stored->results : NULL),
        .wins = room->wins,
    };
    room->wins = (Wins){0};
    if ((room->race && !record->race) || record->results.bytes.failed) return false;
    if (!key_list_copy(&record->barred, &room->barred) ||
        !key_list_copy(&record->insiders, &room->insiders))
        return false;
    if (room->race) *record->race = *room->race;
    for (size_t i = 0; i < room->games.count; i++)
        if (!record_game(room, i, stored, record)) return false;
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i]->listed &&
            !record_member(room->members.items[i], stored, record))
            return false;
    return true;
}
