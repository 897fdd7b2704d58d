/* The one way in for JSON, strict about meaning and forgiving about how editors save it: a BOM,
 * UTF-16, any line ends, comments and trailing commas all pass. */
#pragma once

#include "common/base/buffer.h"

#include <cJSON.h>

enum { MAX_JSON_DEPTH = 32, MAX_LISTED_ERRORS = 50 };

/* What is wrong with one source, a line for each fault: "file: place: found X, expected Y".
 * The caller sets `source` (or leaves it NULL) and frees `lines`. */
typedef struct {
    const char *source;
    Buffer lines;
    size_t count;
} ErrorList;

void error_list_add(ErrorList *errors, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* No more will be shown, so there is no use in reading on. */
bool error_list_is_full(const ErrorList *errors);

/* Copies the first line alone, for a message that has room for one. */
void error_list_first(const ErrorList *errors, char *out, size_t capacity);

/* Gives a tree that the caller deletes, or NULL and a fault with its line and column. */
cJSON *json_parse(Bytes file, ErrorList *errors);

/* It may change the tree, which lasts only for the call. `line` is where the value begins. */
typedef void JsonVisitor(void *context, cJSON *tree, size_t line);

/* Visits values that follow one another, as in JSON lines, or the items of one list. Stops at the
 * first fault of syntax. */
void json_parse_series(Bytes file, ErrorList *errors, JsonVisitor *visit, void *context);
