#include "server/scenes/scene_dir.h"

#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>

static bool serve_scanned(SceneDir *scene_dir, Error *err) {
    SceneList scenes = {0};
    size_t faulty = 0;
    bool is_served = true;
    for (size_t i = 0; i < scene_dir->scanned.count && is_served; i++) {
        const SceneDirFile *file = &scene_dir->scanned.items[i];
        faulty += file->is_faulty;
        is_served = !file->served || LIST_PUSH(scenes, file->served);
    }
    is_served = is_served && catalog_set_hosted(scene_dir->catalog, &scenes);
    free(scenes.items);
    if (!is_served) return error_out_of_memory(err);
    scene_dir_files_free(&scene_dir->served);
    scene_dir->served = scene_dir->scanned;
    scene_dir->scanned = (SceneDirFiles){0};
    log_line(LOG_INFO, "%s: serving %zu scene%s; %zu file%s at fault", scene_dir->scan.path,
             scenes.count, scenes.count == 1 ? "" : "s", faulty, faulty == 1 ? " is" : "s are");
    return true;
}

bool scene_dir_open(SceneDir *scene_dir, const char *path, Catalog *catalog, Error *err) {
    *scene_dir =
        (SceneDir){catalog, {path, catalog, &scene_dir->served, false}, .request.data = scene_dir};
    if (!*path) return true;
    bool is_open =
        scene_dir_scan(&scene_dir->scan, &scene_dir->scanned, err) && serve_scanned(scene_dir, err);
    scene_dir_files_free(&scene_dir->scanned);
    return is_open;
}

static void run_reload(uv_work_t *request) {
    SceneDir *scene_dir = request->data;
    system_lower_thread_priority();
    scene_dir->scan_succeeded =
        scene_dir_scan(&scene_dir->scan, &scene_dir->scanned, &scene_dir->err);
}

static void finish_reload(uv_work_t *request, int status) {
    (void)status;
    SceneDir *scene_dir = request->data;
    if (!scene_dir->scan_succeeded || !serve_scanned(scene_dir, &scene_dir->err))
        log_line(LOG_WARNING, "%s The scenes stay as they were.", scene_dir->err.message);
    scene_dir_files_free(&scene_dir->scanned);
    scene_dir->is_reloading = false;
    if (scene_dir->reload_again) scene_dir_reload(scene_dir, request->loop);
}

void scene_dir_reload(SceneDir *scene_dir, uv_loop_t *uv) {
    if (!*scene_dir->scan.path) {
        log_line(LOG_WARNING, "SIGHUP: there is nothing to reload without --scenes");
        return;
    }
    /* A reload in progress may already have read the file that has just changed. */
    scene_dir->reload_again = scene_dir->is_reloading;
    if (scene_dir->is_reloading || scene_dir->scan.cancelled) return;
    scene_dir->is_reloading =
        uv_queue_work(uv, &scene_dir->request, run_reload, finish_reload) == 0;
}

void scene_dir_stop(SceneDir *scene_dir) {
    scene_dir->scan.cancelled = true;
}

void scene_dir_close(SceneDir *scene_dir) {
    scene_dir_files_free(&scene_dir->served);
}
