#include "server/room/persist/commit.h"

#include "server/room/commands/deferred_replies.h"
#include "server/room/commands/moderation.h"
#include "server/room/members/members.h"
#include "server/room/persist/save.h"
#include "server/room/persist/wins.h"
#include "server/room/sync/notify.h"

/* Or a failing disk would let anyone have the scene sent to everyone, at the price of a move. */
static void charge_for_greetings(Room *room) {
    size_t bytes = outbox_count_bytes(&room->outbox, 0, &room->members);
    for (size_t i = 0; i < room->outbox.replies.count; i++)
        rate_limit_charge_output(&room->outbox.replies.items[i].session->rate_limit,
                                 bytes / room->outbox.replies.count, room->limit_ms);
}

static void roll_back(Room *room, const char *failure) {
    Error err;
    error_set(&err, REASON_STORAGE, "That was not done. The server could not store it, as %s.",
              failure);
    outbox_roll_back(&room->outbox, &err);
    room_restore(room, store_find(room->store, &room->name));
    moderation_restore_owner(room);
    /* The abandoned letters also told of people, so everyone is given the whole room again. */
    for (size_t i = 0; i < room->members.count; i++) room->members.items[i]->has_full_state = false;
    members_assign_seats(room);
    room->dirty = room->must_commit = false;
    for (size_t i = 0; i < room->members.count; i++)
        if (!room->members.items[i]->away) notify_full_state(room, room->members.items[i]);
    /* They may have asked for nothing, and would not know why the game has gone back. */
    error_set(&err, REASON_STORAGE, "The game went back to what the server last stored, as %s.",
              failure);
    notify_notice(room, &err, NULL);
    charge_for_greetings(room);
    outbox_seal(&room->outbox);
}

static void finish(void *context, const char *failure) {
    Room *room = context;
    if (room->committing) room->missed_a_save = failure != NULL;
    room->committing = false;
    if (failure && room->commit_has_stakes) roll_back(room, failure);
    outbox_deliver(&room->outbox, &room->members);
}

static void finish_stored(void *context, const char *failure) {
    if (!failure) wins_announce(context);
    finish(context, failure);
}

void room_commit(Room *room) {
    if (room->committing) return;
    if (room->info_changed) notify_room_info(room);
    if (room->visibility_changed) notify_visibility(room);
    if (!room->dirty && !outbox_has_output(&room->outbox)) return;
    waits_drop_outdated(room);
    outbox_seal(&room->outbox);
    bool is_whole = !room->outbox.sealed.frames.failed;
    room->commit_has_stakes = room->must_commit || !is_whole;
    room->committing_giver = room->giver;
    room->giver = 0;
    if (!is_whole || !room->dirty) {
        finish(room, is_whole ? NULL : OUT_OF_MEMORY);
        return;
    }
    SavedRoom record;
    room->dirty = room->must_commit = room->has_run = false;
    room->ticks_unstored = 0;
    room->committing = true;
    if (room_save(room, &record))
        commit_queue_push(room->store, &record, finish_stored, room);
    else
        finish(room, OUT_OF_MEMORY);
    record_free(&record);
}
