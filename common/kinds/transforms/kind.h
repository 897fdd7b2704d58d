/* The SceneKind table for transforms. Its spec is a TransformsSpec and its state a
 * TransformsState. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind transforms_kind;
