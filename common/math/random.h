/* Random numbers that depend only on the seed, on every machine. They are not cryptographic. */
#pragma once

#include <stdint.h>

/* Any seed is valid. */
typedef struct {
    uint64_t seed;
} Rng;

/* Returns a number in the range [0, bound). */
uint32_t rng_below(Rng *rng, uint32_t bound);
double rng_between(Rng *rng, double min, double max);
