/* Adds the scenes of the host's --scenes folder to the catalog, after the shipped scenes. A reload
 * reads the folder on a libuv thread, and then replaces all its scenes at once. Rooms keep the
 * scenes that they retain.
 *
 * A SceneDir must stay at one address, and the path and the catalog must outlive it. */
#pragma once

#include "server/scenes/scene_dir_scan.h"

#include <uv.h>

typedef struct {
    Catalog *catalog;
    SceneDirScan scan;
    SceneDirFiles served, scanned;
    uv_work_t request;
    bool is_reloading, reload_again, scan_succeeded;
    Error err;
} SceneDir;

/* Reads the folder on the calling thread. An empty path means that there is no folder. */
bool scene_dir_open(SceneDir *scene_dir, const char *path, Catalog *catalog, Error *err);
void scene_dir_reload(SceneDir *scene_dir, uv_loop_t *uv);

/* Cancels a reload, so that the event loop can end. Close the SceneDir only after the loop has
 * ended. */
void scene_dir_stop(SceneDir *scene_dir);
void scene_dir_close(SceneDir *scene_dir);
