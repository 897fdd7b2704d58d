/* An orrery in words and in JSON. */
#pragma once

#include "common/scene/kind.h"

extern const SceneText orrery_text;
