/* Makes small random crossings that use the whole file format. The caller frees the buffer. */
#pragma once

#include "tests/unit/support/check.h"

/* The result is in the form that scene_from_keys takes. */
Buffer random_crossing_keys(uint64_t *seed);
