#include "server/scenes/scene_dir.h"

#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>

static bool serve_arrivals(SceneDir *scene_dir, Error *err) {
    SceneList scenes = {0};
    size_t faulty = 0;
    bool is_served = true;
    for (size_t i = 0; i < scene_dir->arriving.count && is_served; i++) {
        const SceneDirFile *file = &scene_dir->arriving.items[i];
        faulty += file->is_faulty;
        is_served = !file->served || LIST_PUSH(scenes, file->served);
    }
    is_served = is_served && catalog_set_hosted(scene_dir->catalog, &scenes);
    free(scenes.items);
    if (!is_served) return error_out_of_memory(err);
    hosted_files_free(&scene_dir->served);
    scene_dir->served = scene_dir->arriving;
    scene_dir->arriving = (SceneDirFiles){0};
    log_line(LOG_INFO, "%s: serving %zu scene%s; %zu file%s at fault", scene_dir->folder.path,
             scenes.count, scenes.count == 1 ? "" : "s", faulty, faulty == 1 ? " is" : "s are");
    return true;
}

bool scene_dir_open(SceneDir *scene_dir, const char *path, Catalog *catalog, Error *err) {
    *scene_dir =
        (SceneDir){catalog, {path, catalog, &scene_dir->served, false}, .request.data = scene_dir};
    if (!*path) return true;
    bool is_open = folder_read(&scene_dir->folder, &scene_dir->arriving, err) &&
                   serve_arrivals(scene_dir, err);
    hosted_files_free(&scene_dir->arriving);
    return is_open;
}

static void read_again(uv_work_t *request) {
    SceneDir *scene_dir = request->data;
    system_lower_thread_priority();
    scene_dir->is_read = folder_read(&scene_dir->folder, &scene_dir->arriving, &scene_dir->err);
}

static void finish_reload(uv_work_t *request, int status) {
    (void)status;
    SceneDir *scene_dir = request->data;
    if (!scene_dir->is_read || !serve_arrivals(scene_dir, &scene_dir->err))
        log_line(LOG_WARNING, "%s The scenes stay as they were.", scene_dir->err.message);
    hosted_files_free(&scene_dir->arriving);
    scene_dir->is_reloading = false;
    if (scene_dir->is_asked_again) scene_dir_reload(scene_dir, request->loop);
}

void scene_dir_reload(SceneDir *scene_dir, uv_loop_t *uv) {
    if (!*scene_dir->folder.path) {
        log_line(LOG_WARNING, "SIGHUP: there is nothing to reload without --scenes");
        return;
    }
    /* The reload under way may have passed the file that this one is about. */
    scene_dir->is_asked_again = scene_dir->is_reloading;
    if (scene_dir->is_reloading || scene_dir->folder.cancelled) return;
    scene_dir->is_reloading =
        uv_queue_work(uv, &scene_dir->request, read_again, finish_reload) == 0;
}

void scene_dir_stop(SceneDir *scene_dir) {
    scene_dir->folder.cancelled = true;
}

void scene_dir_close(SceneDir *scene_dir) {
    hosted_files_free(&scene_dir->served);
}
