#include "server/scenes/scene_dir.h"

#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>

static bool serve_arrivals(Hosted *hosted, Refusal *why) {
    SceneList scenes = {0};
    size_t faulty = 0;
    bool is_served = true;
    for (size_t i = 0; i < hosted->arriving.count && is_served; i++) {
        const HostedFile *file = &hosted->arriving.items[i];
        faulty += file->is_faulty;
        is_served = !file->served || LIST_PUSH(scenes, file->served);
    }
    is_served = is_served && catalog_set_hosted(hosted->catalog, &scenes);
    free(scenes.items);
    if (!is_served) return refuse_for_memory(why);
    hosted_files_free(&hosted->served);
    hosted->served = hosted->arriving;
    hosted->arriving = (HostedFiles){0};
    log_line(LOG_INFO, "%s: serving %zu scene%s; %zu file%s at fault", hosted->folder.path,
             scenes.count, scenes.count == 1 ? "" : "s", faulty, faulty == 1 ? " is" : "s are");
    return true;
}

bool hosted_open(Hosted *hosted, const char *path, Catalog *catalog, Refusal *why) {
    *hosted = (Hosted){catalog, {path, catalog, &hosted->served, false}, .request.data = hosted};
    if (!*path) return true;
    bool is_open =
        folder_read(&hosted->folder, &hosted->arriving, why) && serve_arrivals(hosted, why);
    hosted_files_free(&hosted->arriving);
    return is_open;
}

static void read_again(uv_work_t *request) {
    Hosted *hosted = request->data;
    system_lower_thread_priority();
    hosted->is_read = folder_read(&hosted->folder, &hosted->arriving, &hosted->why);
}

static void finish_reload(uv_work_t *request, int status) {
    (void)status;
    Hosted *hosted = request->data;
    if (!hosted->is_read || !serve_arrivals(hosted, &hosted->why))
        log_line(LOG_WARNING, "%s The scenes stay as they were.", hosted->why.message);
    hosted_files_free(&hosted->arriving);
    hosted->is_reloading = false;
    if (hosted->is_asked_again) hosted_reload(hosted, request->loop);
}

void hosted_reload(Hosted *hosted, uv_loop_t *uv) {
    if (!*hosted->folder.path) {
        log_line(LOG_WARNING, "SIGHUP: there is nothing to reload without --scenes");
        return;
    }
    /* The reload under way may have passed the file that this one is about. */
    hosted->is_asked_again = hosted->is_reloading;
    if (hosted->is_reloading || hosted->folder.cancelled) return;
    hosted->is_reloading = uv_queue_work(uv, &hosted->request, read_again, finish_reload) == 0;
}

void hosted_stop(Hosted *hosted) {
    hosted->folder.cancelled = true;
}

void hosted_close(Hosted *hosted) {
    hosted_files_free(&hosted->served);
}
