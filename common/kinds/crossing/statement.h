/* The statement of a river crossing: all that a reader needs to solve it, in exact English. It is
 * made only from what bears on play. The title, the description and the rules' own sentences are
 * left out, because they may be vague or give the answer away. */
#pragma once

#include "common/kinds/crossing/model/rules.h"
#include "common/scene/scene.h"

/* Appends whole lines to the caller's buffer. The scene must be a crossing. */
void crossing_write_statement(const Scene *scene, Buffer *out);

/* Appends text such as "2 priests and the goat", with the statement's names. Those tell all the
 * roles apart, so the text can be read back as a move. */
void crossing_write_load(const CrossingSpec *puzzle, const Group *load, Buffer *out);
