/* Standings and results as JSON and as text, for `ferryctl play` and `ferryctl results`. `rows`
 * holds `result` messages, and is borrowed. */
#pragma once

#include "common/game/race_standing.h"

#include <cJSON.h>

/* Adds all of a standing but its name. */
void standing_add_to_json(const Standing *standing, cJSON *object);

/* The caller deletes the list. */
cJSON *results_to_json(Bytes rows);

/* Prints a heading for each round, and a sentence for each racer. */
void print_results(Bytes rows, bool names_rooms);
