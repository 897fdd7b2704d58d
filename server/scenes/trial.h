/* Plays the start of an uploaded scene before any room does, to learn what its steps cost. */
#pragma once

#include "common/scene/scene.h"

/* Sets the scene's step_work. It takes some tens of milliseconds at most, so call it on a worker,
 * before the scene is shared. */
void scene_run_trial(Scene *scene);
