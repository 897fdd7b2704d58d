/* Which scenes a class can be given, for both the server and the client. It keeps no state. */
#pragma once

#include "common/scene/scene.h"

/* A scene must be playable, have a goal and need only one player. */
bool scene_check_assignable(const Scene *scene, Error *err);
