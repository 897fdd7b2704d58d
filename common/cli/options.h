/* Command lines for all three programs: `--flag value`, `--flag=value`, `--help`, `--version`,
 * and the exit codes. Everything that comes back points into argv. */
#pragma once

#include "common/base/buffer.h"

enum { EXIT_USAGE = 2, KEEP_RUNNING = -1, MAX_OPTIONS = 32, MAX_GIVEN_OPTIONS = 128 };

typedef struct {
    const char *name;  /* without dashes; a row without a name is skipped */
    const char *value; /* what the help calls its value, or NULL for a switch */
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
    const char *values[MAX_OPTIONS];      /* by row: NULL if not given, "" for a switch that was */
    GivenOption given[MAX_GIVEN_OPTIONS]; /* all in order, for an option that may be repeated */
    size_t given_count;
    char **operands;
    size_t operand_count;
} Arguments;

/* Gives KEEP_RUNNING, or the exit code once it has printed the help, the version or a complaint.
 * Moves the operands to the front of argv. */
int options_parse(const Usage *usage, int argc, char **argv, Arguments *arguments);

/* Each prints one safe line on stderr, and gives its exit code. */
int print_usage_error(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);
int cli_error(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reads plain decimal digits within a range. */
bool parse_uint(const char *text, uint32_t min, uint32_t max, uint32_t *number);
