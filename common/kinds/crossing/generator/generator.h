/* Generates river crossings. It draws random blueprints until the solver rates one at the requested
 * difficulty. A seed gives the same puzzle on every machine. Any thread may call it. */
#pragma once

#include "common/base/error.h"
#include "common/kinds/crossing/generator/blueprint.h"

typedef enum { DIFFICULTY_EASY, DIFFICULTY_MEDIUM, DIFFICULTY_HARD, DIFFICULTY_COUNT } Difficulty;

/* This list ends with NULL. */
extern const char *const difficulty_names[];

/* Ignores letter case. Returns DIFFICULTY_COUNT for an unknown word. */
Difficulty difficulty_named(const char *word);

/* Fails only when memory runs out. */
bool generate(uint64_t seed, Difficulty difficulty, Blueprint *blueprint, Error *err);

/* Returns the difficulty whose band of scores is nearest to a Rating's score. */
Difficulty difficulty_of_score(uint32_t score);
