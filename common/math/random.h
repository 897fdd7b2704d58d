/* Random numbers that are the same for the same seed on every machine. They keep no secrets. */
#pragma once

#include <stdint.h>

/* Any seed will do. */
typedef struct {
    uint64_t seed;
} Dice;

/* From 0 up to, but not including, `sides`. */
uint32_t dice_roll(Dice *dice, uint32_t sides);
double dice_between(Dice *dice, double least, double most);
