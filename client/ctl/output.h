/* Output that several subcommands share. Functions print to stdout unless they say otherwise. */
#pragma once

#include "client/core/state/leaderboards.h"
#include "common/base/error.h"
#include "common/cli/options.h"

#include <cJSON.h>

extern const Option json_option;

/* Prints the tree on a line of its own, flushes, and deletes the tree. */
void print_json(cJSON *tree);

void add_scene_entry(cJSON *list, const char *id, const char *kind, const char *title);

/* Says on stderr why a connection failed, and which flag would help. Gives the exit code. */
int print_connection_error(const char *program, const Error *err);

/* The caller owns each result. The second is a JSON null if the scene is not solved. */
cJSON *records_to_json(const Leaderboard *board);
cJSON *best_to_json(const PersonalBest *best);

/* A sentence for each of the first `most` records, and one for your best. */
void print_leaderboard(const Leaderboard *board, size_t max_records);
