/* Turns the scene that a client asks for, by id or by upload, into a Scene. */
#pragma once

#include "common/catalog/catalog.h"
#include "server/session/session.h"

/* A scene that was loaded on another thread, or the error if `scene` is NULL. */
typedef struct LoadedScene {
    Scene *scene;
    Error err;
} LoadedScene;

bool error_upload_too_large(Error *err);
bool error_no_uploads(Error *err);

/* Parses the file and gives it a trial. This is thread-safe. The caller releases the scene. */
Scene *scene_from_upload(Bytes file, Error *err);

/* An empty id means the session's upload, or else the default scene. The caller releases it. */
Scene *scene_resolve(const Catalog *catalog, const Session *session, Bytes id, Error *err);
