/* A scene that the player has named, by an id or by the path of a file. It is a plain value. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    char name[MAX_CHAT + 1]; /* an id or a path; empty for none */
    bool is_file;
} SceneChoice;

/* Whether playing the choice would give this scene. It reads the file, if the choice is one. */
bool scene_choice_is(const SceneChoice *choice, const Scene *scene);
