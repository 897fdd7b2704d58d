/* Makes small random crossings. The caller frees the buffer. */
#pragma once

#include "tests/unit/support/check.h"

typedef enum {
    PUZZLE_USUAL,     /* everyone goes from the near bank to the far one, and there are no sums */
    PUZZLE_WIDE,      /* it may use any key of the format */
    PUZZLE_SYMMETRIC, /* the same, and some roles and their rules are copies, as couples are */
    PUZZLE_NEARLY_SYMMETRIC, /* one copy of a role or of a rule is made afresh */
} PuzzleShape;

/* The result is in the form that scene_from_keys takes. */
Buffer random_crossing_keys(uint64_t *seed, PuzzleShape shape);
