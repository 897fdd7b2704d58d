/* Prints a leaderboard, for `records` and for `play`. */
#pragma once

#include "client/core/state/leaderboards.h"

#include <cJSON.h>

/* The caller owns each result. The second is a JSON null if the scene is not solved. */
cJSON *records_to_json(const Leaderboard *board);
cJSON *best_to_json(const PersonalBest *best);

/* A sentence for each of the first `most` records, and one for your best. */
void print_leaderboard(const Leaderboard *board, size_t most);
