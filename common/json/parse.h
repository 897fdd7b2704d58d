/* The one way in for JSON, strict about meaning and forgiving about how editors save it: a BOM,
 * UTF-16, any line ends, comments and trailing commas all pass. */
#pragma once

#include "common/json/error_list.h"

#include <cJSON.h>

enum { MAX_JSON_DEPTH = 32 };

/* Gives a tree that the caller deletes, or NULL and a fault with its line and column. */
cJSON *json_parse(Bytes file, ErrorList *errors);

/* It may change the tree, which lasts only for the call. `line` is where the value begins. */
typedef void JsonVisitor(void *context, cJSON *tree, size_t line);

/* Visits values that follow one another, as in JSON lines, or the items of one list. Stops at the
 * first fault of syntax. */
void json_parse_series(Bytes file, ErrorList *errors, JsonVisitor *visit, void *context);
