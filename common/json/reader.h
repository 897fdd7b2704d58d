/* Reads typed values from a parsed tree. Each error gives the path, what was found and what was
 * expected. After an error a function returns its fallback, so one pass finds every error. Keys and
 * names match in any letter case and with any padding, and "3" and 3.0 both read as 3. A JsonValue
 * borrows the tree and the error list. */
#pragma once

#include "common/json/parse.h"

typedef struct {
    const cJSON *node; /* NULL if the key is absent */
    ErrorList *errors;
    bool skip_unknown_keys; /* for text from a server that may be newer */
    size_t index;           /* its position in the list, if it came from json_next */
    char path[96];
} JsonValue;

JsonValue json_root(const cJSON *tree, ErrorList *errors);
JsonValue json_field(const JsonValue *object, const char *key);

/* Null counts as absent. json_require reports an absent value as an error and returns false. */
bool json_present(const JsonValue *value);
bool json_require(const JsonValue *value, const char *expected);
void json_unexpected(const JsonValue *value, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns whether this is an object. Reports keys that are repeated, or are not in the
 * NULL-terminated `keys`. */
bool json_object(const JsonValue *value, const char *const *keys);

/* Returns the length of a list, or 0 if this is not a list with a length in the range. */
size_t json_list(const JsonValue *value, size_t min, size_t max);

/* for (JsonValue item = {0}; json_next(&list, &item);) visits a list's items or an object's values.
 * Any other present value is visited as a list of one. Stops once the error list is full. */
bool json_next(const JsonValue *list, JsonValue *item);

double json_number(const JsonValue *value, double min, double max, double fallback);
uint32_t json_uint(const JsonValue *value, uint32_t min, uint32_t max, uint32_t fallback);
int32_t json_int(const JsonValue *value, int32_t min, int32_t max, int32_t fallback);
bool json_bool(const JsonValue *value, bool fallback);

/* Returns the index of the value in a NULL-terminated list of names. */
uint32_t json_choice(const JsonValue *value, const char *const *names, uint32_t fallback);

/* Both return false and leave `out` unchanged unless the value is valid text. json_text cleans it
 * into one line. json_name also folds its case, and requires a visible character. */
bool json_text(const JsonValue *value, char *out, size_t capacity);
bool json_name(const JsonValue *value, char *out, size_t capacity);

/* A clause for the end of an error about a repeated name. It says why two spellings count as one
 * name, and is empty if they are spelt alike. */
typedef struct {
    char text[160];
} SameName;

SameName json_explain_same_name(const char *earlier, const char *later);
