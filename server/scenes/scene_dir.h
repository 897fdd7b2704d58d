/* Keeps the host's own scenes in the catalog, after the shipped ones. A reload reads on one of
 * libuv's threads, and then swaps them all at once; rooms keep the scenes that they hold.
 * A Hosted must stay at one address, and the path and the catalog must outlive it. */
#pragma once

#include "server/scenes/scene_dir_scan.h"

#include <uv.h>

typedef struct {
    Catalog *catalog;
    Folder folder;
    SceneDirFiles served, arriving;
    uv_work_t request;
    bool is_reloading, is_asked_again, is_read;
    Error err;
} SceneDir;

/* Reads the folder on this thread. An empty path means that there is none. */
bool scene_dir_open(SceneDir *scene_dir, const char *path, Catalog *catalog, Error *err);
void scene_dir_reload(SceneDir *scene_dir, uv_loop_t *uv);

/* Cuts a reload short, so that the loop can end. Close only once it has. */
void scene_dir_stop(SceneDir *scene_dir);
void scene_dir_close(SceneDir *scene_dir);
