/* Describes a tree of transforms in sentences and in JSON, and parses its commands. */
#pragma once

#include "common/scene/kind.h"

/* A shear of fewer degrees than this is not mentioned. */
#define NOTICEABLE_SHEAR 0.5

extern const SceneText transforms_text;
