/* Output that several subcommands share. Functions print to stdout unless they say otherwise. */
#pragma once

#include "client/core/state/leaderboards.h"
#include "common/base/error.h"
#include "common/catalog/catalog.h"
#include "common/cli/options.h"
#include "common/scene/scene.h"

#include <cJSON.h>

extern const Option json_option;

/* Call before `content` replaces a file that the user named. It keeps a copy as old_copy.h
 * describes, and says so on standard error. */
bool keep_old_copy(const char *program, const char *path, Bytes content, Error *err);

/* Saves a replay that a server has sent, and says so. */
bool save_fetched_replay(const char *program, const char *path, Bytes file, bool as_json,
                         Error *err);

/* Returns the usage of a subcommand whose only option is --json. It has one operand, or none if
 * `operand` is empty. */
Usage json_only_usage(const char *program, const char *operand, const char *summary);

/* Opens a scene by id, alias or path. Returns NULL after printing its errors to stderr. */
Scene *open_scene_or_report(const char *given);

/* Prints the tree on one line, flushes stdout, and deletes the tree. */
void print_json(cJSON *tree);

void add_scene_entry(cJSON *list, const char *id, const char *kind, const char *title);
/* Returns a list of such entries, which the caller deletes. */
cJSON *catalog_to_json(const Catalog *catalog);

/* Adds an encoded move, or null. A `cross` is written as `ferryctl solve` writes it, and any other
 * move keeps its "do". */
void add_json_move(const Scene *scene, const char *key, const Buffer *move, cJSON *parent);

/* Prints to stderr why a connection failed, and which flag would help. Returns the exit code. */
int print_connection_error(const char *program, const Error *err);

/* The caller deletes each result. The second is a JSON null if the scene has not been solved. */
cJSON *records_to_json(const Leaderboard *board);
cJSON *best_to_json(const PersonalBest *best);

/* Prints a sentence for each of the first records, and one for the player's own best. */
void print_leaderboard(const Leaderboard *board, size_t max_records);
void print_records_only(const Leaderboard *board);
