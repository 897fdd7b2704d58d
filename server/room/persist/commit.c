#include "server/room/persist/commit.h"

#include "server/room/commands/deferred_replies.h"
#include "server/room/commands/moderation.h"
#include "server/room/members.h"
#include "server/room/persist/save.h"
#include "server/room/persist/wins.h"
#include "server/room/sync/notify.h"

/* Or a failing disk would let anyone have the scene sent to everyone, at the price of a move. */
static void charge_for_greetings(Room *room) {
    size_t bytes = outbox_weigh(&room->outbox, 0, &room->members);
    for (size_t i = 0; i < room->outbox.owed.count; i++)
        throttle_note_output(&room->outbox.owed.items[i].session->throttle,
                             bytes / room->outbox.owed.count, room->pace_ms);
}

static void roll_back(Room *room, const char *failure) {
    Refusal why;
    refuse(&why, REASON_STORAGE, "That was not done. The server could not store it, as %s.",
           failure);
    outbox_abandon(&room->outbox, &why);
    room_restore(room, store_find(room->store, &room->name));
    moderation_restore_owner(room);
    /* The abandoned letters also told of people, so everyone is given the whole room again. */
    for (size_t i = 0; i < room->members.count; i++) room->members.items[i]->listening = false;
    roster_deal_seats(room);
    room->unstored = room->at_stake = false;
    for (size_t i = 0; i < room->members.count; i++)
        if (!room->members.items[i]->away) bulletin_greet(room, room->members.items[i]);
    /* They may have asked for nothing, and would not know why the game has gone back. */
    refuse(&why, REASON_STORAGE, "The game went back to what the server last stored, as %s.",
           failure);
    bulletin_notice(room, &why, NULL);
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
    if (room->heading_is_old) bulletin_heading(room);
    if (room->sights_are_old) bulletin_sights(room);
    if (!room->unstored && !outbox_has_news(&room->outbox)) return;
    waits_drop_outdated(room);
    outbox_seal(&room->outbox);
    bool is_whole = !room->outbox.sealed.frames.failed;
    room->commit_has_stakes = room->at_stake || !is_whole;
    room->committing_giver = room->giver;
    room->giver = 0;
    if (!is_whole || !room->unstored) {
        finish(room, is_whole ? NULL : OUT_OF_MEMORY);
        return;
    }
    RoomRecord record;
    room->unstored = room->at_stake = room->has_run = false;
    room->ticks_unstored = 0;
    room->committing = true;
    if (room_transcribe(room, &record))
        store_commit(room->store, &record, finish_stored, room);
    else
        finish(room, OUT_OF_MEMORY);
    record_free(&record);
}
