#include "server/room/commands/deferred_replies.h"

#include "server/room/commands/assist.h"
#include "server/room/members.h"
#include "server/room/sync/notify.h"

static void settle_as(Room *room, OwedAnswer *owed, Reason reason, const char *sentence) {
    Refusal why;
    refuse(&why, reason, "%s", sentence);
    outbox_settle(&room->outbox, owed, &why);
}

void waits_drop_departed(Room *room) {
    for (size_t i = 0; i < room->outbox.owed.count; i++) {
        OwedAnswer *owed = &room->outbox.owed.items[i];
        const Member *member = owed->session->member;
        if (!owed->settled_in && !(member && member->room == room && outbox_is_awaited(owed)))
            settle_as(room, owed, REASON_NOT_IN_ROOM, "You have left the room.");
    }
}

void waits_drop_outdated(Room *room) {
    for (size_t i = 0; i < room->outbox.owed.count; i++) {
        OwedAnswer *owed = &room->outbox.owed.items[i];
        const Member *member = owed->session->member;
        bool is_counsel = owed->enclosure.size > 0 && owed->asked != MSG_TALLY && !owed->refused;
        if (is_counsel && member && member->room == room &&
            owed->epoch != room->games.items[member->game].epoch)
            settle_as(room, owed, REASON_STALE, "The game was started afresh just after that.");
    }
}

static bool has_come(const Room *room, const RoomGame *entry, OwedAnswer *owed) {
    switch (owed->until) {
    case UNTIL_TICKS:
        if (owed->ticks > 0) owed->ticks--; /* it ends again, if its commit has failed */
        return owed->ticks == 0;
    case UNTIL_GONE:
        return !roster_find(room, owed->member);
    case UNTIL_PHASE:
        return room->race->phase == owed->phase;
    case UNTIL_STILL_OR_PAUSED:
        return !game_busy(&entry->game) || room_is_held(room);
    default:
        return !game_busy(&entry->game);
    }
}

static void settle(Room *room, OwedAnswer *owed) {
    Member *member = owed->session->member;
    const RoomGame *entry = &room->games.items[member->game];
    if (owed->until == UNTIL_STUDIED) {
        help_try_again(member, owed);
        /* It has its effect only now, so it stands or falls with this commit. */
        if (owed->settled_in) owed->taken_in = owed->settled_in;
    } else if (owed->until == UNTIL_MOVE_ENDS && owed->epoch != entry->epoch) {
        settle_as(room, owed, REASON_STALE, "The game was started afresh before that move ended.");
    } else if (has_come(room, entry, owed)) {
        /* Bodies move without any news, so whoever waited is shown where they have got to. */
        if (room->scene->kind->bodies) bulletin_look(room, member->game, member);
        outbox_settle(&room->outbox, owed, NULL);
    } else if (owed->until == UNTIL_MOVE_ENDS && room_race_is_over(room)) {
        settle_as(room, owed, REASON_GAME_OVER, "The race ended before that move did.");
    }
}

void waits_settle(Room *room) {
    for (size_t i = 0; i < room->outbox.owed.count; i++)
        if (!room->outbox.owed.items[i].settled_in) settle(room, &room->outbox.owed.items[i]);
}
