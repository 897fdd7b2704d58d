/* Opens what a user gives as a scene, which is an id or the path of a file. It keeps nothing. */
#pragma once

#include "common/scene/scene.h"

/* What a user gives as a scene is a path if it has one of these. */
#define PATH_CHARACTERS "./\\"

/* Whether what a user gave as a scene is the path of a file rather than an id. */
bool scene_is_path(const char *given);

/* Loads a shipped id, a generated one, a dated daily puzzle or a file. The caller releases it. */
Scene *scene_open(const char *given, ErrorList *errors);
