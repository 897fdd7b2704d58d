/* Collects the errors in one file or message, as one printable line each, in the form
 * "source: place: found X, expected Y". An ErrorList starts as all zeroes. The caller may set
 * `source`, and frees `lines`. */
#pragma once

#include "common/base/buffer.h"

enum { MAX_LISTED_ERRORS = 50 };

typedef struct {
    const char *source;
    Buffer lines;
    size_t count;
} ErrorList;

void error_list_add(ErrorList *errors, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A full list shows no further errors, so the caller may as well stop reading. */
bool error_list_is_full(const ErrorList *errors);

/* Copies the first line, for a message that has room for only one. */
void error_list_first(const ErrorList *errors, char *out, size_t capacity);
