/* The orrery, as a kind of scene. Its spec is a System and its state is an Orrery. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind orrery_kind;
