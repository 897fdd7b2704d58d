/* Mutations that keep the structure of an input, so that it gets past a reader's first checks. Each
 * appends the changed input, or returns false if the input lacks that structure. */
#pragma once

#include "common/base/buffer.h"
#include "common/math/random.h"

/* Changes, drops, repeats or adds one value. */
bool mutate_json(Bytes input, Rng *rng, Buffer *out);

/* Does the same within one line, but never the first. */
bool mutate_lines(Bytes input, Rng *rng, Buffer *out);

/* Changes a field within its range, or drops, repeats or adds a message. */
bool mutate_frames(Bytes input, Rng *rng, Buffer *out);
