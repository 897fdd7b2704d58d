/* Random numbers that are the same for the same seed on every machine. They keep no secrets. */
#pragma once

#include <stdint.h>

/* Any seed will do. */
typedef struct {
    uint64_t seed;
} Rng;

/* From 0 up to, but not including, `sides`. */
uint32_t rng_below(Rng *rng, uint32_t bound);
double rng_between(Rng *rng, double min, double max);
