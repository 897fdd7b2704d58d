/* The id of a generated puzzle, such as "x1-7k2m-q9cd-4h", which spells out its whole blueprint.
 * Reading one takes no search. docs/generator.md has the format, which is frozen. */
#pragma once

#include "common/kinds/crossing/generator/blueprint.h"
#include "common/scene/scene.h"

typedef struct {
    char text[MAX_ID + 1];
} PuzzleId;

/* Only for a blueprint with no flaw. */
PuzzleId puzzle_id_of(const Blueprint *blueprint);

/* These take text as text_fold leaves it. The first says whether it is meant as such an id, of
 * whatever version, and the second says what is wrong with it. */
bool looks_like_puzzle_id(const char *text);
bool puzzle_id_read(const char *text, Blueprint *blueprint, Error *err);

/* The caller releases the scene. */
Scene *scene_of_blueprint(const Blueprint *blueprint, Error *err);
