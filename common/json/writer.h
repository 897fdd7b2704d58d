/* Prints JSON into a buffer that the caller owns. A NULL tree marks the buffer as failed. */
#pragma once

#include "common/base/buffer.h"

#include <cJSON.h>

/* Prints one line, with no spaces. */
void json_write_compact(Buffer *out, const cJSON *tree);

/* Prints text in quotes. */
void json_write_text(Buffer *out, const char *text);

/* Prints a file for people to edit, with a line for each top-level key and each listed object. */
void json_write_file(Buffer *out, const cJSON *object);

/* Appends an empty object to a list, and returns it. */
cJSON *json_add_object(cJSON *list);

/* Adds a number, or null if it is 0, which means "no limit". */
void json_add_limit(cJSON *object, const char *key, double limit);

/* Adds null for empty text. */
void json_add_text_or_null(cJSON *object, const char *key, const char *text);
