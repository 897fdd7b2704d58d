/* The results of the rounds of a race. */
#pragma once

#include "server/room/state/room.h"

void results_add_round(Room *room);

/* True if the results are sure to fit in one message after another round. */
bool race_has_space_for_round(const Room *room);

/* Appends a `results` message, which includes the current standings of a running round. */
void race_write_results(const Room *room, Buffer *out);
