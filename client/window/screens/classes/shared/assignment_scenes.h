/* Fetches the scenes of a class's assignments for a teacher, and keeps those that were used last.
 * An AssignmentScenes starts as all zeroes, and owns its scenes. */
#pragma once

#include "client/window/session/class_session.h"

enum { KEPT_ASSIGNMENT_SCENES = 16 };

typedef struct {
    uint32_t assignment; /* 0 for an unused entry */
    Scene *scene;        /* NULL until it has arrived, and if it could not be read */
    uint64_t used_ms;
} AssignmentScene;

typedef struct {
    AssignmentScene entries[KEPT_ASSIGNMENT_SCENES];
    AssignmentScene *awaited; /* One is fetched at a time. */
    uint32_t request;
} AssignmentScenes;

/* Call this in each pass that needs the scene. It returns NULL until the scene has arrived. The
 * scene lasts for the pass; retain it to keep it. A failure sets the session's error, once. */
Scene *assignment_scenes_get(AssignmentScenes *scenes, ClientSession *session, uint32_t assignment);

void assignment_scenes_free(AssignmentScenes *scenes);
