/* Opens the scene that a user names, by its id or by the path of a file. It keeps no state. */
#pragma once

#include "common/scene/scene.h"

/* A name that contains any of these is a path. */
#define PATH_CHARACTERS "./\\"

/* Returns whether the name is the path of a file rather than an id. */
bool scene_is_path(const char *given);

/* Opens a shipped scene, a generated or dated daily puzzle, or a file. The caller releases it. */
Scene *scene_open(const char *given, ErrorList *errors);
