/* Makes up river crossings: it draws blueprints until the solver finds one of the difficulty asked
 * for. The same seed gives the same puzzle on every machine. Any thread may call it. */
#pragma once

#include "common/base/error.h"
#include "common/kinds/crossing/generator/blueprint.h"

typedef enum { DIFFICULTY_EASY, DIFFICULTY_MEDIUM, DIFFICULTY_HARD, DIFFICULTY_COUNT } Difficulty;

/* NULL-ended. */
extern const char *const difficulty_names[];

/* In any letter case. Gives DIFFICULTY_COUNT for any other word. */
Difficulty difficulty_named(const char *word);

/* Fails only when memory has run out. */
bool generate(uint64_t seed, Difficulty difficulty, Blueprint *blueprint, Error *err);
