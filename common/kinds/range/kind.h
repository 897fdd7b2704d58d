/* Projectiles as a kind of scene. Its spec is a Range and its state is a Round. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind range_kind;
