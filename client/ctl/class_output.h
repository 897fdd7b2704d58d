/* The JSON of assignments and marks, which `ferryctl class` and `ferryctl play` share. The
 * caller owns the objects and the buffers. */
#pragma once

#include "common/classes/mark.h"

#include <cJSON.h>

void assignment_add_to_json(const Assignment *assignment, cJSON *object);

/* Appends one entry of `work`. A gradebook has thousands, which cJSON would take several times as
 * long to print. */
void mark_write_json(const Mark *mark, const Assignment *assignment, Buffer *out);

/* Adds the fields of that entry. */
void mark_add_to_json(const Mark *mark, const Assignment *assignment, cJSON *object);

/* Adds null unless the number is known. */
void add_number_if_known(cJSON *object, const char *key, bool is_known, uint32_t number);
