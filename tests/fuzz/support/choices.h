/* Reads an input as a series of choices. Each takes from its front, and any input will do: one that
 * has run out gives zeroes. What is chosen points into the input or at constants. */
#pragma once

#include "common/codec/message.h"

/* Below `count`, which is not 0. */
uint32_t choose(Bytes *input, uint32_t count);
Bytes choose_bytes(Bytes *input, size_t max);

/* These favour the ends of the range, and what is small. */
uint32_t choose_uint(Bytes *input, uint32_t min, uint32_t max);
double choose_real(Bytes *input, double min, double max);

/* A name that means something somewhere: of a room, a scene, a parameter or a reason. */
const char *choose_word(Bytes *input);

/* One that can be written, and travels by that route. */
Message choose_message(Bytes *input, Route route);
