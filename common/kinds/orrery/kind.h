/* The SceneKind table for the orrery. Its spec is an OrrerySpec and its state is an OrreryState. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind orrery_kind;
