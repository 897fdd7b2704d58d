/* What scenes/order.txt says about a scene's id. These functions keep no state. */
#pragma once

#include "common/kinds/crossing/generator/generator.h"

bool shipped_order_has(const char *id);

/* Returns DIFFICULTY_COUNT for a sandbox, and for an id that is not in the file. */
Difficulty shipped_order_difficulty(const char *id);
