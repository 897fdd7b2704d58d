#include "server/room/commands/deferred_replies.h"

#include "server/room/commands/assist.h"
#include "server/room/members/members.h"
#include "server/room/sync/notify.h"

static void settle_as(Room *room, PendingReply *reply, Reason reason, const char *sentence) {
    Error err;
    error_set(&err, reason, "%s", sentence);
    outbox_resolve_reply(&room->outbox, reply, &err);
}

void deferred_replies_drop_departed(Room *room) {
    for (size_t i = 0; i < room->outbox.replies.count; i++) {
        PendingReply *reply = &room->outbox.replies.items[i];
        const Member *member = reply->session->member;
        if (!reply->resolved_in && !(member && member->room == room && reply_is_awaited(reply)))
            settle_as(room, reply, REASON_NOT_IN_ROOM, "You have left the room.");
    }
}

void waits_drop_outdated(Room *room) {
    for (size_t i = 0; i < room->outbox.replies.count; i++) {
        PendingReply *reply = &room->outbox.replies.items[i];
        const Member *member = reply->session->member;
        bool is_counsel =
            reply->payload.size > 0 && reply->asked != MSG_ASK_RESULTS && !reply->refused;
        if (is_counsel && member && member->room == room &&
            reply->epoch != room->games.items[member->game].epoch)
            settle_as(room, reply, REASON_STALE, "The game was started afresh just after that.");
    }
}

static bool condition_holds(const Room *room, const RoomGame *entry, PendingReply *reply) {
    switch (reply->until) {
    case UNTIL_TICKS:
        if (reply->ticks > 0) reply->ticks--; /* it ends again, if its commit has failed */
        return reply->ticks == 0;
    case UNTIL_GONE:
        return !members_find(room, reply->member);
    case UNTIL_PHASE:
        return room->race->phase == reply->phase;
    case UNTIL_STILL_OR_PAUSED:
        return !game_busy(&entry->game) || room_is_stopped(room);
    default:
        return !game_busy(&entry->game);
    }
}

static void settle(Room *room, PendingReply *reply) {
    Member *member = reply->session->member;
    const RoomGame *entry = &room->games.items[member->game];
    if (reply->until == UNTIL_SOLVED) {
        help_try_again(member, reply);
        /* It has its effect only now, so it stands or falls with this commit. */
        if (reply->resolved_in) reply->received_in = reply->resolved_in;
    } else if (reply->until == UNTIL_MOVE_ENDS && reply->epoch != entry->epoch) {
        settle_as(room, reply, REASON_STALE, "The game was started afresh before that move ended.");
    } else if (condition_holds(room, entry, reply)) {
        /* Bodies move without any news, so whoever waited is shown where they have got to. */
        if (room->scene->kind->bodies) notify_game_state(room, member->game, member);
        outbox_resolve_reply(&room->outbox, reply, NULL);
    } else if (reply->until == UNTIL_MOVE_ENDS && room_race_is_over(room)) {
        settle_as(room, reply, REASON_GAME_OVER, "The race ended before that move did.");
    }
}

void deferred_replies_poll(Room *room) {
    for (size_t i = 0; i < room->outbox.replies.count; i++)
        if (!room->outbox.replies.items[i].resolved_in)
            settle(room, &room->outbox.replies.items[i]);
}
