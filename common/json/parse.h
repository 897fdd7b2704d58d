/* Parses the JSON that people write. It accepts the encodings of text/encoding.h, any line endings,
 * comments and trailing commas. It keeps no state, so any thread may use it. */
#pragma once

#include "common/json/error_list.h"

#include <cJSON.h>

enum { MAX_JSON_DEPTH = 32 };

/* Returns a tree that the caller deletes, or NULL and an error with its line and column. */
cJSON *json_parse(Bytes file, ErrorList *errors);

/* The visitor may change the tree, but not keep it. `line` is where the value begins. */
typedef void JsonVisitor(void *context, cJSON *tree, size_t line);

/* Visits a series of values, as in JSON Lines, or the items of one list. Stops at the first syntax
 * error. */
void json_parse_series(Bytes file, ErrorList *errors, JsonVisitor *visit, void *context);
