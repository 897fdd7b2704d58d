/* The words for scenes that need a clock or chance, which common/ does not have. */
#pragma once

#include "common/kinds/crossing/generator/id.h"

/* If the word is easy, medium or hard, gives the id of a new puzzle, kept in `id`; otherwise the
 * word itself. Gives NULL when memory has run out. */
const char *scene_alias_resolve(const char *word, PuzzleId *id, Error *err);

/* scene_open, which also takes those words, and `daily` by this computer's clock. */
Scene *scene_alias_open(const char *given, ErrorList *errors);

uint32_t random_puzzle_seed(void);
