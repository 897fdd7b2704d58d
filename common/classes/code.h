/* The three kinds of code that open a class. They differ in length, so a code shows its own kind.
 * A ClassCode is a plain value. */
#pragma once

#include "common/base/error.h"

/* Capitals and digits in groups, such as "KM7-4XRT". It is empty for no code. */
typedef struct {
    char text[MAX_CODE + 1];
} ClassCode;

/* Reads a code in any letter case or width, with or without spaces and dashes. `kind` may be NULL.
 */
bool class_code_parse(Bytes typed, ClassCode *code, CodeKind *kind, Error *err);

/* `random_below` returns a uniformly random number from 0 to just below its argument. */
ClassCode class_code_generate(CodeKind kind, uint32_t (*random_below)(uint32_t limit));

/* An empty code equals no other. */
bool class_codes_equal(const ClassCode *a, const ClassCode *b);

/* For text that is known to be a code, such as one that the server sent. */
ClassCode class_code_from_text(const char *text);
