/* Reads values out of a parsed tree, and reports each fault with its path, what was found and what
 * was expected. Reading goes on after a fault, with the fallback, so one pass finds them all.
 * Keys and names match in any letter case and with any padding; "3" and 3.0 both read as 3.
 * A JsonValue borrows the tree and the faults. */
#pragma once

#include "common/json/parse.h"

typedef struct {
    const cJSON *node; /* NULL where the key is absent */
    ErrorList *errors;
    bool skip_unknown_keys; /* for text from a server that may be newer */
    size_t index;           /* its position, when json_next gave it */
    char path[96];
} JsonValue;

JsonValue json_root(const cJSON *tree, ErrorList *errors);
JsonValue json_field(const JsonValue *object, const char *key);

/* Null counts as absent. json_require reports an absent value and gives false. */
bool json_present(const JsonValue *value);
bool json_require(const JsonValue *value, const char *expected);
void json_unexpected(const JsonValue *value, const char *format, ...) PRINTF_LIKE(2, 3);

/* Checks that this is an object with no repeated key, and none outside the NULL-ended list. */
bool json_object(const JsonValue *value, const char *const *keys);

/* Checks that this is a list of a fitting length, and gives the length, or 0. */
size_t json_list(const JsonValue *value, size_t min, size_t max);

/* for (JsonValue item = {0}; json_next(&list, &item);) visits a list's items or an object's
 * values. Anything else that is present is visited once, as a list of one.
 * It stops early once the faults are full. */
bool json_next(const JsonValue *list, JsonValue *item);

double json_number(const JsonValue *value, double min, double max, double fallback);
uint32_t json_uint(const JsonValue *value, uint32_t min, uint32_t max, uint32_t fallback);
bool json_bool(const JsonValue *value, bool fallback);

/* The index of the value in a NULL-ended list of names. */
uint32_t json_choice(const JsonValue *value, const char *const *names, uint32_t fallback);

/* Each leaves `out` alone and gives false unless there is good text. json_text tidies it into
 * one line, and json_name also folds its case and requires something visible. */
bool json_text(const JsonValue *value, char *out, size_t capacity);
bool json_name(const JsonValue *value, char *out, size_t capacity);
