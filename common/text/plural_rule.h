/* Evaluates the expression in a translation's Plural-Forms header, which chooses a form for the
 * count `n`. It is written in C's syntax, such as "n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2". */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The expression ends at a semicolon, a newline or the end of the text. Returns false if it is
 * malformed or nested too deeply. Dividing by zero gives zero. */
bool plural_rule_evaluate(const char *expression, uint64_t n, uint64_t *form);
