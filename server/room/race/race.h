/* The rounds of a race: the countdown, the standings, the finish and the results. Each function is
 * only for a room that has a Race, and tells the members what it changed. */
#pragma once

#include "server/room/state/room.h"

/* Both come after the games have been started afresh. */
void race_gather(Room *room);
void race_count_down(Room *room);

/* Before and after a tick of the games. */
void race_begin_tick(Room *room);
void race_end_tick(Room *room);

/* Ends a round that is running, and adds it to the results. */
void race_finish(Room *room);

/* Gives a copy the race's clock again, after it has stood still or been replaced. */
void race_resume_copy(Room *room, uint32_t game);

/* Whether the results of one more round are sure to fit in a message. */
bool race_has_room_for_a_round(const Room *room);

/* Appends a `results`, with the round that is running as it stands. */
void race_write_results(const Room *room, Buffer *out);
