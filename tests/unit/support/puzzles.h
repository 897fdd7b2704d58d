/* Small random crossings that use the whole format. The caller frees the buffer. */
#pragma once

#include "tests/unit/support/check.h"

/* As scene_from_keys takes them. */
Buffer random_crossing_keys(uint64_t *seed);
