/* Reads and writes the keys of a crossing's scene file. These are entries of the SceneKind table,
 * and scene/kind.h says who owns what.
 *
 * A key that release 1 lacked is left out at its default, so that a file which does not use it
 * keeps its canonical form, and with that its hashes and its leaderboard. */
#pragma once

#include "common/kinds/crossing/model/spec.h"

extern const char *const crossing_keys[];

void *crossing_spec_load(const JsonValue *file);
void crossing_spec_destroy(void *spec);
void crossing_spec_write(const void *spec, cJSON *file);
void crossing_schema(cJSON *file, cJSON *definitions);
