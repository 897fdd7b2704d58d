/* The SceneKind table for the force modes. Its spec is a ForcesSpec and its state is a
 * ForcesState. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind forces_kind;
