/* The rows of a kind's table that many kinds share: most of all, sandboxes whose moves take no
 * time. */
#pragma once

#include "common/scene/kind.h"

bool kind_always_playable(const void *spec, Error *err);
Status sandbox_status(const void *spec, const void *state);
bool sandbox_busy(const void *state);
bool sandbox_has_goal(const void *spec);
