/* Describes a range in sentences and in JSON, and parses its `launch` command. */
#pragma once

#include "common/scene/kind.h"

extern const SceneText range_text;
