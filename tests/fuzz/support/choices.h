/* Reads fuzzer input as a series of choices, each of which consumes bytes from the front. Any input
 * is valid, and an empty one gives zeroes. Results point into the input or at constants. */
#pragma once

#include "common/codec/message.h"

/* Returns a number below `count`, which must not be 0. */
uint32_t choose(Bytes *input, uint32_t count);
Bytes choose_bytes(Bytes *input, size_t max);

/* These favour small numbers and the ends of the range. */
uint32_t choose_uint(Bytes *input, uint32_t min, uint32_t max);
double choose_real(Bytes *input, double min, double max);

/* Returns a plausible name of a room, a scene, a parameter or a reason. */
const char *choose_word(Bytes *input);

/* Returns a valid message that has this route. */
Message choose_message(Bytes *input, Route route);
