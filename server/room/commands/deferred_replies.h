/* Answers that are given later than the tick of their command: once a move has ended, some ticks
 * have passed, a race has reached a phase or a puzzle has been solved. */
#pragma once

#include "server/room/state/room.h"

/* Refuses what was asked by those who have since left. */
void deferred_replies_drop_departed(Room *room);

/* Call before sealing. Refuses help with a game that the same batch goes on to replace. */
void waits_drop_outdated(Room *room);

/* Call once a tick, after the games have run. */
void deferred_replies_poll(Room *room);
