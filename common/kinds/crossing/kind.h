/* River crossings as a kind of scene. Its spec is a Puzzle and its state is a Crossing. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind crossing_kind;
