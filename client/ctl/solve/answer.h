/* The solver's answer, as whole lines appended to the caller's buffer. */
#pragma once

#include "common/kinds/crossing/solver/solver.h"

void answer_in_json(const Puzzle *puzzle, const Solution *solution, Buffer *out);
void answer_in_words(const Puzzle *puzzle, const Solution *solution, Buffer *out);
