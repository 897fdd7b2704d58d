#include "common/math/random.h"

/* SplitMix64. */
static uint64_t next_bits(Rng *rng) {
    uint64_t bits = rng->seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)((next_bits(rng) >> 32) * bound >> 32);
}

double rng_between(Rng *rng, double min, double max) {
    return min + (max - min) * ((double)(next_bits(rng) >> 11) * 0x1p-53);
}
