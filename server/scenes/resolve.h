/* Finds the scene that a client asks for, when it makes a room or changes one. */
#pragma once

#include "common/scene/catalog.h"
#include "server/session/session.h"

/* A scene that was made on another thread, or else why not. */
typedef struct MadeScene {
    Scene *scene;
    Refusal why;
} MadeScene;

bool refuse_large_upload(Refusal *why);

/* Any thread may call it. The caller releases the scene. */
Scene *scene_from_upload(Bytes file, Refusal *why);

/* An empty id means the file that the session uploaded, or the default scene if there is none.
 * The caller releases the scene. */
Scene *scene_choose(const Catalog *catalog, const Session *session, Bytes id, Refusal *why);
