/* Builds cJSON's tree from text whose syntax parse.c has checked. cJSON's own parser writes a
 * global on every call, so two threads may not use it. */
#pragma once

#include <cJSON.h>

/* The text begins with one valid value, with no comments or trailing commas.
 * The caller deletes the tree, which is NULL if memory ran out. */
cJSON *json_build_tree(const char *checked);
