/* The SceneKind table for projectiles. Its spec is a RangeSpec and its state is a RangeState. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind range_kind;
