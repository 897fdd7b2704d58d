/* A hierarchy of transforms in words and in JSON. */
#pragma once

#include "common/scene/kind.h"

/* In degrees. Less than this is not worth a word. */
#define NOTICEABLE_SHEAR 0.5

extern const SceneText transforms_text;
