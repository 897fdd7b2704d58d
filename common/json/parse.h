/* Parses the JSON that people write. It accepts the encodings of text/encoding.h, any line endings,
 * comments and trailing commas. It keeps no state, so any thread may use it. */
#pragma once

#include "common/json/error_list.h"
#include "common/text/text_reader.h"

#include <cJSON.h>

enum { MAX_JSON_DEPTH = 32, MAX_SERIES_VALUE = 64 << 10 };

/* Returns a tree that the caller deletes, or NULL and an error with its line and column. */
cJSON *json_parse(Bytes file, ErrorList *errors);

/* For a tree that one of our own programs wrote. Returns "" unless the key has text. */
const char *json_text_of(const cJSON *object, const char *key);

/* The visitor may change the tree, but not keep it. `line` is where the value begins. */
typedef void JsonVisitor(void *context, cJSON *tree, size_t line);

/* Visits a series of values, as in JSON Lines, or the items of one list. Stops at the first syntax
 * error. Its memory does not grow with the file, so a value has at most MAX_SERIES_VALUE bytes. */
void json_parse_series(TextReader *reader, ErrorList *errors, JsonVisitor *visit, void *context);
