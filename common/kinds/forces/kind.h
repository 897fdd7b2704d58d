/* The four force modes as a kind of scene. Its spec is a Bench and its state is a Trial. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind forces_kind;
