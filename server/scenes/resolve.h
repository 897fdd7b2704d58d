/* Finds the scene that a client asks for, when it makes a room or changes one. */
#pragma once

#include "common/catalog/catalog.h"
#include "server/session/session.h"

/* A scene that was made on another thread, or else why not. */
typedef struct LoadedScene {
    Scene *scene;
    Error err;
} LoadedScene;

bool error_upload_too_large(Error *err);

/* Any thread may call it. The caller releases the scene. */
Scene *scene_from_upload(Bytes file, Error *err);

/* An empty id means the file that the session uploaded, or the default scene if there is none.
 * The caller releases the scene. */
Scene *scene_resolve(const Catalog *catalog, const Session *session, Bytes id, Error *err);
