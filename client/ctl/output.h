/* What the subcommands print in the same way. */
#pragma once

#include "common/base/error.h"
#include "common/cli/options.h"

#include <cJSON.h>

extern const Option json_option;

/* Prints the tree on a line of its own, flushes, and deletes the tree. */
void print_json(cJSON *tree);

void add_scene_entry(cJSON *list, const char *id, const char *kind, const char *title);

/* Says on stderr why a connection failed, and which flag would help. Gives the exit code. */
int print_connection_error(const char *program, const Error *err);
