/* Describes an orrery in sentences and in JSON, and parses its `speed` command. */
#pragma once

#include "common/scene/kind.h"

extern const SceneText orrery_text;
