/* Adds the scenes of the host's --scenes folder to the catalog, and logs the errors in each file.
 * A reload reads the folder on a libuv thread, and then replaces all its scenes at once. Rooms keep
 * the scenes that they retain.
 *
 * A SceneDir must stay at one address, and the path and the catalog must outlive it. */
#pragma once

#include "common/catalog/catalog.h"

#include <stdatomic.h>
#include <uv.h>

typedef LIST_OF(struct SceneDirFile) SceneDirFiles; /* sorted by name */

typedef struct {
    const char *path;
    Catalog *catalog;
    SceneDirFiles served, scanned;
    uv_work_t request;
    bool is_reloading, reload_again, scan_succeeded;
    atomic_bool cancelled;
    Error err;
} SceneDir;

/* Reads the folder on the calling thread. An empty path means that there is no folder. */
bool scene_dir_open(SceneDir *dir, const char *path, Catalog *catalog, Error *err);
void scene_dir_reload(SceneDir *dir, uv_loop_t *uv);

/* Cancels a reload, so that the event loop can end. Close the SceneDir only after that. */
void scene_dir_stop(SceneDir *dir);
void scene_dir_close(SceneDir *dir);
