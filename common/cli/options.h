/* Parses the command lines of all three programs: `--flag value`, `--flag=value`, `--help` and
 * `--version`. All the results point into argv. */
#pragma once

#include "common/base/buffer.h"

enum { EXIT_USAGE = 2, KEEP_RUNNING = -1, MAX_OPTIONS = 32, MAX_GIVEN_OPTIONS = 128 };

typedef struct {
    const char *name;  /* without dashes; an option with no name is skipped */
    const char *value; /* the value's name in the help, or NULL for a switch */
    const char *help;
} Option;

typedef struct {
    const char *program;  /* "ferryctl play" */
    const char *operands; /* "HOST[:PORT]" */
    const char *summary;
    const Option *options;
    size_t option_count;
    size_t min_operands, max_operands;
} Usage;

typedef struct {
    size_t index;
    const char *value;
} GivenOption;

typedef struct {
    const char *values[MAX_OPTIONS];      /* NULL if absent; "" for a given switch */
    GivenOption given[MAX_GIVEN_OPTIONS]; /* in order, for options that may be repeated */
    size_t given_count;
    char **operands;
    size_t operand_count;
} Arguments;

/* Returns KEEP_RUNNING, or else the exit code after printing the help, the version or an error.
 * Moves the operands to the front of argv. */
int options_parse(const Usage *usage, int argc, char **argv, Arguments *arguments);

/* Each prints a sanitised message on stderr, and returns the exit code to use. */
int cli_usage_error(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);
int cli_error(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);

/* Parses plain decimal digits. Returns false unless the number is within the range. */
bool parse_uint(const char *text, uint32_t min, uint32_t max, uint32_t *number);
