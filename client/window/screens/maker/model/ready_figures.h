/* The figures that the maker offers ready-made: the characters of the generator's themes, and the
 * priest and the devil of the classic. It keeps no state. */
#pragma once

#include "common/kinds/crossing/generator/themes.h"

enum { CLASSIC_ROLES = 2 };
enum { MAX_READY_FIGURES = CAST_GROUP_KINDS * THEMES * MAX_CHARACTERS + CLASSIC_ROLES };

/* Fills in one figure of each, with the farmer first, and returns their number. They have labels
 * but no names. People can row, and animals and goods cannot. */
size_t ready_figures_list(const CrossingSpec *classic, Role figures[MAX_READY_FIGURES]);
