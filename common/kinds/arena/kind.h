/* Arenas, as a kind of scene. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind arena_kind;
