/* Prints a JSON list of objects as a table for people. A Cell is a plain value. */
#pragma once

#include "protocol/protocol.h"

#include <cJSON.h>

typedef struct {
    char text[MAX_SENTENCE + 1];
} Cell;

/* Takes a field of an object. A number is rounded, a `fingerprint` and a `since` are shortened, and
 * anything that is neither a number nor text is a dash. */
Cell cell_of(const cJSON *value);

/* Prints a column for each key of the list's objects, and one for all the flags that are set. */
void print_table(const cJSON *list, const char *if_empty);
