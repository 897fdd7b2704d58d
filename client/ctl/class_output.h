/* The JSON of assignments and marks, which `ferryctl class` and `ferryctl play` share. Each
 * function adds fields to an object that the caller owns. */
#pragma once

#include "common/classes/mark.h"

#include <cJSON.h>

void assignment_add_to_json(const Assignment *assignment, cJSON *object);

/* Adds the fields of one entry of `work`. */
void mark_add_to_json(const Mark *mark, const Assignment *assignment, cJSON *object);

/* Adds null unless the number is known. */
void add_number_if_known(cJSON *object, const char *key, bool is_known, uint32_t number);
