/* Counts the quick pauses of a steered game, with which its players could steer in slow motion. A
 * pause is quick if it comes soon after a resume. The count is stored with the game. */
#pragma once

#include "server/room/state/room.h"

enum { QUICK_PAUSE_SECONDS = 5, MAX_QUICK_PAUSES = 3 };

/* Call just before the member stops the room, by pausing it or by being the last to disconnect. It
 * counts only against the member's own game. */
void pauses_count(const Member *member);

/* Call when a room that was stopped in one of those ways goes on. */
void pauses_resume(Room *room);

static inline bool pauses_are_too_many(const SavedGame *entry) {
    return entry->quick_pauses > MAX_QUICK_PAUSES;
}
