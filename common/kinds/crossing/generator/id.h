/* Reads and writes the id of a generated puzzle, such as "x1-7k2m-q9cd-4h". An id encodes the whole
 * blueprint, so reading one needs no search. docs/developing.md has the frozen format. */
#pragma once

#include "common/kinds/crossing/generator/blueprint.h"
#include "common/scene/scene.h"

typedef struct {
    char text[MAX_ID + 1];
} PuzzleId;

/* Requires a blueprint with no error. */
PuzzleId puzzle_id_of(const Blueprint *blueprint);

/* Both take text from text_fold. The first returns true if the text is meant as a puzzle id of any
 * version. The second decodes it, or says what is wrong with it. */
bool looks_like_puzzle_id(const char *text);
bool puzzle_id_read(const char *text, Blueprint *blueprint, Error *err);

/* The caller releases the scene. */
Scene *scene_of_blueprint(const Blueprint *blueprint, Error *err);
