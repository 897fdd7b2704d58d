/* Finds which of a puzzle's roles are interchangeable. It guesses swaps of roles by colour
 * refinement, and checks each guess against the rules. So it may miss a symmetry, but never reports
 * a false one. It does not allocate. */
#pragma once

#include "common/kinds/crossing/solver/symmetry.h"

typedef enum {
    SYMMETRY_IF_FASTER, /* sorting the blocks of each state costs more than a slight one saves */
    SYMMETRY_ALWAYS,
    SYMMETRY_NEVER,
} SymmetryUse;

void symmetry_find(Symmetry *symmetry, const CrossingSpec *puzzle, SymmetryUse use);
