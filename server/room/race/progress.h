/* How far each racer has got, and the best cost of the race's scene.
 *
 * In a turn-based scene, progress is the share of the best cost that is no longer left to pay from
 * where the racer stands. The solver thread supplies that. If it cannot, progress is the kind's own
 * measure of the current position. In other scenes it is the highest that the kind's measure has
 * reached in this round. Each function needs a room that is a race. */
#pragma once

#include "server/room/state/room.h"

/* Call once a tick. It has the scene solved, and then sets the race's best cost. */
void progress_tick(Room *room);

/* Call when a round is prepared, so that a search that has failed is tried again. */
void progress_reset(Room *room);

/* True if a round should not begin or end yet, because the solver is still at work. A round waits
 * only for a limited time. */
bool progress_awaits_solver(Room *room);

/* Returns the progress of a game as a percentage. `previous` is its last result in this round. */
uint32_t progress_of(Room *room, uint32_t index, uint32_t previous);
