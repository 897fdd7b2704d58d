/* Command lines for all three programs: `--flag value`, `--flag=value`, `--help`, `--version`,
 * and the exit codes. Everything that comes back points into argv. */
#pragma once

#include "common/base/buffer.h"

enum { EXIT_USAGE = 2, CARRY_ON = -1, MAX_OPTIONS = 32, MAX_GIVEN = 128 };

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
    size_t least_operands, most_operands;
} Usage;

typedef struct {
    size_t row;
    const char *value;
} GivenOption;

typedef struct {
    const char *values[MAX_OPTIONS]; /* by row: NULL if not given, "" for a switch that was */
    GivenOption given[MAX_GIVEN];    /* all in order, for an option that may be repeated */
    size_t given_count;
    char **operands;
    size_t operand_count;
} Arguments;

/* Gives CARRY_ON, or the exit code once it has printed the help, the version or a complaint.
 * Moves the operands to the front of argv. */
int options_parse(const Usage *usage, int argc, char **argv, Arguments *arguments);

/* Each prints one safe line on stderr, and gives its exit code. */
int complain_of_usage(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);
int complain(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reads plain decimal digits within a range. */
bool parse_uint(const char *text, uint32_t least, uint32_t most, uint32_t *number);
