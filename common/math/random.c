#include "common/math/random.h"

#include "common/math/hash.h"

/* SplitMix64. */
static uint64_t next_bits(Rng *rng) {
    return hash_scramble(rng->seed += 0x9E3779B97F4A7C15U);
}

uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)((next_bits(rng) >> 32) * bound >> 32);
}

double rng_between(Rng *rng, double min, double max) {
    return min + (max - min) * ((double)(next_bits(rng) >> 11) * 0x1p-53);
}
