/* Prints JSON into a buffer that the caller owns. A NULL tree fails the buffer. */
#pragma once

#include "common/base/buffer.h"

#include <cJSON.h>

/* On one line, with no spaces. */
void json_write_compact(Buffer *out, const cJSON *tree);

/* For people to edit: a line for each key of the object, and for each object in a list. */
void json_write_file(Buffer *out, const cJSON *object);

/* Adds an empty object to a list, and gives it. */
cJSON *json_add_object(cJSON *list);

/* Adds a number, or null for 0, which stands for "no limit". */
void json_add_limit(cJSON *object, const char *key, double limit);
