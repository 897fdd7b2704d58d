/* Transforms, as a kind of scene. Its spec is a Hierarchy and its state is an Arrangement. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind transforms_kind;
