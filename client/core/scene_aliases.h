/* The scene names easy, medium, hard and daily. They need randomness or a clock, which the
 * deterministic code in common/ does not have. */
#pragma once

#include "common/base/date.h"
#include "common/kinds/crossing/generator/id.h"

/* For easy, medium or hard, generates a puzzle and returns its id, which is stored in `id`. Returns
 * any other word unchanged, or NULL when out of memory. */
const char *scene_alias_resolve(const char *word, PuzzleId *id, Error *err);

/* For daily, returns the id of that day's puzzle, which is stored in `id`. Returns any other word
 * unchanged. */
const char *scene_alias_add_date(const char *word, Date today, PuzzleId *id);

/* Works as scene_open does, and also accepts those words, and `daily` by this computer's clock. */
Scene *scene_alias_open(const char *given, ErrorList *errors);
