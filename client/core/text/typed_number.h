/* Reads a number as people type it into a field. It keeps no state. */
#pragma once

#include <stdbool.h>

/* A word or a sign that may stand before or after the number, such as its unit. */
typedef struct {
    const char *text;
    bool negates; /* as "left" does in a number of degrees to the right */
} NumberWord;

/* Accepts a decimal point or comma, full-width characters, any kind of minus sign, spaces between
 * the parts, and any of `words` in either case. Those end with one that has no text. Returns false,
 * and leaves `value` alone, for anything else. */
bool typed_number_read(const char *text, const NumberWord *words, double *value);
