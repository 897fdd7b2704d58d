/* The SceneKind table for arenas. Its spec is an ArenaSpec and its state is an ArenaState. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind arena_kind;
