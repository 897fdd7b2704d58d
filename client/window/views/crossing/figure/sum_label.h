/* Finds the number that a role wears because of the puzzle's sums, such as the gold in a bag. A
 * SumLabel is a plain value. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

typedef struct {
    char text[16];
} SumLabel;

/* Returns what the role adds to a sum, or else the limit of a sum that applies to it alone, as in
 * "≤800". The text is empty if the sums only count heads, if they give the role different numbers,
 * or if its badge shows the number already. */
SumLabel sum_label(const CrossingSpec *puzzle, uint32_t role);

bool cast_has_sum_labels(const CrossingSpec *puzzle);

/* Whether no figure adds or takes away more than 1. */
bool sum_counts_heads(const Sum *sum);
