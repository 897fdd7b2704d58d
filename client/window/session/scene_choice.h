/* A scene that the player has named, by an id or by the path of a file. It is a plain value. */
#pragma once

#include "common/base/date.h"
#include "common/scene/scene.h"

typedef struct {
    char name[MAX_CHAT + 1]; /* an id or a path; empty for none */
    bool is_file;
    bool is_made; /* The file is a copy of the maker's draft, whose name means nothing to people. */
} SceneChoice;

/* Whether playing the choice would give this scene. It reads the file, if the choice is one.
 * The choice must not be a difficulty, which gives a new puzzle each time. */
bool scene_choice_is(const SceneChoice *choice, const Scene *scene, Date today);

/* Whether the scene is exactly the built-in or generated one that its id names. */
bool scene_opens_by_id(const Scene *scene);
