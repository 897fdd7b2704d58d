/* Pushes and their results, in plain words and in JSON. */
#pragma once

#include "common/kinds/forces/state.h"
#include "common/scene/kind.h"

extern const SceneText forces_text;

/* Reads "amount" and "ticks" from a file's object or a command. */
Push push_read(const JsonValue *object, Push fallback);

/* Such as "impulse-heavy". */
void lane_name(size_t lane, char name[MAX_ID + 1]);
