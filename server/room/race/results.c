#include "server/room/race/results.h"

#include <stdlib.h>
#include <time.h>

void results_add_round(Room *room) {
    room->saved.has_results = true;
    Round round;
    if (round_of_race(&room->saved, (uint32_t)time(NULL), &round) &&
        LIST_PUSH(room->unstored_rounds, round))
        return;
    free(round.racers.items);
    room->outbox.open.frames.failed = true; /* This makes the next commit roll back. */
}
