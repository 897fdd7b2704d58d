#include "common/math/random.h"

/* SplitMix64. */
static uint64_t next_bits(Dice *dice) {
    uint64_t bits = dice->seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t dice_roll(Dice *dice, uint32_t sides) {
    return (uint32_t)((next_bits(dice) >> 32) * sides >> 32);
}

double dice_between(Dice *dice, double least, double most) {
    return least + (most - least) * ((double)(next_bits(dice) >> 11) * 0x1p-53);
}
