/* Describes pushes and their results in sentences and in JSON, and parses the `push` command. */
#pragma once

#include "common/kinds/forces/state.h"
#include "common/scene/kind.h"

extern const SceneText forces_text;

/* Reads "amount" and "ticks" from an object in a scene file, or from a command. */
Push push_read(const JsonValue *object, Push fallback);

/* Writes a name such as "impulse-heavy". */
void lane_name(size_t lane, char name[MAX_ID + 1]);
