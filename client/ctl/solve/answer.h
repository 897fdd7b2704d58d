/* The solver's answer, as whole lines appended to the caller's buffer. */
#pragma once

#include "common/kinds/crossing/solver/solver.h"

void write_solution_json(const CrossingSpec *puzzle, const Solution *solution, Buffer *out);
void write_solution_text(const CrossingSpec *puzzle, const Solution *solution, Buffer *out);
