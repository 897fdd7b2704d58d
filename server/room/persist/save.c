#include "server/room/persist/save.h"

#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static bool take_image(Game *game, const Tail *stored_log, GameImage *image) {
    *image = (GameImage){.log = tail_of(&game->log, stored_log),
                         .is_unlogged = game->is_unlogged,
                         .was_stepped = game->was_stepped};
    Stream save = stream_writer(&image->save);
    game_stream_state(game, &save);
    return stream_ok(&save) && !image->log.bytes.failed;
}

static bool record_game(Room *room, size_t index, const SavedRoom *stored, SavedRoom *record) {
    RoomGame *entry = &room->games.items[index];
    SavedGame added = {entry->epoch, .restarts = entry->restarts};
    if (!LIST_PUSH(record->games, added)) return false;
    SavedGame *game = &record->games.items[index];
    game->is_new =
        !stored || index >= stored->games.count || stored->games.items[index].epoch != entry->epoch;
    game->earlier.is_unlogged = entry->before_restart.is_unlogged;
    game->earlier.was_stepped = entry->before_restart.was_stepped;
    if (!game->is_new)
        return take_image(&entry->game, &stored->games.items[index].game.log, &game->game);
    return take_image(&entry->game, NULL, &game->game) &&
           (!entry->before_restart.scene ||
            take_image(&entry->before_restart, NULL, &game->earlier));
}

static bool has_its_effect_now(const Outbox *outbox, const PendingReply *reply) {
    uint64_t now = outbox->sealed.number;
    /* A move is accepted long before it is answered, and help is given only when it is answered. */
    return !reply->survives_rollback &&
           (reply->until == UNTIL_SOLVED ? reply->resolved_in : reply->received_in) == now;
}

static void add_receipts(const Member *member, const SavedRoom *stored, SavedMember *record) {
    for (size_t i = 0; stored && i < stored->members.count; i++) {
        const SavedMember *before = &stored->members.items[i];
        if (before->id == record->id && before->client_instance == record->client_instance)
            memcpy(record->receipts, before->receipts, sizeof record->receipts);
    }
    const Outbox *outbox = &member->room->outbox;
    for (size_t i = 0; i < outbox->replies.count; i++) {
        const PendingReply *reply = &outbox->replies.items[i];
        if (reply->session != member->session ||
            reply->client_instance != record->client_instance || !has_its_effect_now(outbox, reply))
            continue;
        CommandReceipt *receipt = &record->receipts[reply->number % COMMAND_WINDOW];
        receipt->number = reply->number;
        text_copy(receipt->reason, sizeof receipt->reason,
                  reply->refused ? reply->error.reason : "");
    }
}

static bool record_member(const Member *member, const SavedRoom *stored, SavedRoom *record) {
    SavedMember added = {.key = member->session->key,
                         .client_instance = member->client_instance,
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

bool room_save(Room *room, SavedRoom *record) {
    const SavedRoom *stored = store_find(room->store, &room->name);
    *record = (SavedRoom){
        .name = room->name,
        .scene = scene_retain(room->scene),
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
    room->wins = (WinList){0};
    if ((room->race && !record->race) || record->results.bytes.failed) return false;
    if (!key_list_copy(&record->kicked, &room->kicked) ||
        !key_list_copy(&record->admitted, &room->admitted))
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
