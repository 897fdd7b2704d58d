/* An orrery in words and in JSON. */
#pragma once

#include "common/scene/kind.h"

extern const SceneVoice orrery_voice;

/* Appends "Time stands still", "Time runs backwards at 2 times its usual speed" or the like. */
void words_for_time_scale(double time_scale, Buffer *out);
