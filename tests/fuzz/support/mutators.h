/* Changes to an input that keep its structure, so that they get past the first check of a reader.
 * Each appends the changed input, or gives false if it found no such structure. */
#pragma once

#include "common/base/buffer.h"
#include "common/math/random.h"

/* Changes, drops, repeats or adds one value. */
bool mutate_json(Bytes input, Rng *rng, Buffer *out);

/* The same in one line. The first line is left alone. */
bool mutate_lines(Bytes input, Rng *rng, Buffer *out);

/* Changes a field within its range, or drops, repeats or adds a message. */
bool mutate_frames(Bytes input, Rng *rng, Buffer *out);
