/* Keeps the host's own scenes in the catalog, after the shipped ones. A reload reads on one of
 * libuv's threads, and then swaps them all at once; rooms keep the scenes that they hold.
 * A Hosted must stay at one address, and the path and the catalog must outlive it. */
#pragma once

#include "server/scenes/scene_dir_scan.h"

#include <uv.h>

typedef struct {
    Catalog *catalog;
    Folder folder;
    HostedFiles served, arriving;
    uv_work_t request;
    bool is_reloading, is_asked_again, is_read;
    Refusal why;
} Hosted;

/* Reads the folder on this thread. An empty path means that there is none. */
bool hosted_open(Hosted *hosted, const char *path, Catalog *catalog, Refusal *why);
void hosted_reload(Hosted *hosted, uv_loop_t *uv);

/* Cuts a reload short, so that the loop can end. Close only once it has. */
void hosted_stop(Hosted *hosted);
void hosted_close(Hosted *hosted);
