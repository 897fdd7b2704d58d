/* The rounds of a race: the countdown, the standings, the finish and the results. Each function
 * needs a room that is a race, and notifies the members of what it changes. */
#pragma once

#include "server/room/state/room.h"

/* These begin the wait for racers, and the countdown. Restart the games first. */
void race_gather(Room *room);
void race_count_down(Room *room);

/* Call these before and after the games are stepped. */
void race_begin_tick(Room *room);
void race_end_tick(Room *room);

/* Ends the round, if one is running, and adds it to the results. */
void race_finish(Room *room);

/* True if the key has won the current round, or is still seated after its end. */
bool race_was_finished_by(const Race *race, const PublicKey *key);

/* Sets a game's clock to the race's, after the game has been stopped or replaced. */
void race_sync_game(Room *room, uint32_t game);
