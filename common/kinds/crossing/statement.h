/* The statement of a river crossing: all that a reader needs to solve it, in exact English. It is
 * made only from what bears on play. The title, the description and the rules' own sentences are
 * left out, because they may be vague or give the answer away. */
#pragma once

#include "common/scene/scene.h"

/* Appends whole lines to the caller's buffer. The scene must be a crossing. */
void crossing_write_statement(const Scene *scene, Buffer *out);
