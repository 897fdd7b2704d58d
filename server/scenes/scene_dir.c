#include "server/scenes/scene_dir.h"

#include "common/base/file.h"
#include "common/catalog/scene_open.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FILES = 1000, MAX_BYTES = 32 << 20, MAX_ERRORS_LOGGED = 5, MAX_SKIPS_LOGGED = 20 };

typedef struct SceneDirFile {
    char name[256];
    Scene *loaded;   /* the file's scene, if it is valid and has changed; owned by the list */
    Scene *previous; /* the scene that was served from this file before */
    Scene *served;   /* one of those two, or NULL */
    bool is_faulty;
} SceneDirFile;

static bool ends_with(const char *name, const char *ending) {
    size_t size = strlen(name), ending_size = strlen(ending);
    return size >= ending_size && strcasecmp(name + size - ending_size, ending) == 0;
}

/* True for hidden files, editors' backups and JSON schemas. */
static bool is_ignored(const char *name) {
    return strchr(".#~", name[0]) || ends_with(name, "~") || ends_with(name, ".bak") ||
           ends_with(name, ".schema.json");
}

static bool list_files(const SceneDir *dir, SceneDirFiles *files, Error *err) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, dir->path, 0, NULL);
    bool is_listed =
        count >= 0 || error_set(err, REASON_SYSTEM, "The folder of scenes %s cannot be read: %s.",
                                dir->path, uv_strerror(count));
    size_t skipped = 0, excess = 0;
    for (uv_dirent_t entry; is_listed && uv_fs_scandir_next(&request, &entry) == 0;) {
        if (is_ignored(entry.name)) continue;
        SceneDirFile file = {0};
        snprintf(file.name, sizeof file.name, "%s", entry.name);
        if (!ends_with(entry.name, ".json")) {
            if (skipped++ < MAX_SKIPS_LOGGED)
                log_line(LOG_INFO, "%s/%s: skipped, as its name does not end in .json", dir->path,
                         entry.name);
        } else if (files->count == MAX_FILES) {
            excess++;
        } else {
            is_listed = LIST_PUSH(*files, file) || error_out_of_memory(err);
        }
    }
    uv_fs_req_cleanup(&request);
    if (excess > 0)
        log_line(LOG_WARNING,
                 "%s: has more than the limit of %d scene files; the last %zu are not read",
                 dir->path, MAX_FILES, excess);
    return is_listed;
}

static void log_errors(const ErrorList *errors) {
    const char *line = buffer_text(&errors->lines);
    for (size_t i = 0; *line && i < MAX_ERRORS_LOGGED; i++) {
        int size = (int)strcspn(line, "\n");
        log_verbatim(LOG_WARNING, (Bytes){(const uint8_t *)line, (size_t)size});
        line += size + (line[size] != 0);
    }
    if (*line) log_line(LOG_WARNING, "%s: ferryctl check shows more faults", errors->source);
}

static Scene *read_scene(const char *path, size_t *bytes_left) {
    Error err;
    Buffer text = {0};
    ErrorList errors = {.source = path};
    FILE *file = os_open_regular_file(path, &err);
    bool is_read = file && file_read_stream(file, path, MAX_SCENE, &text, &err);
    if (file) fclose(file);
    if (!is_read) log_line(LOG_WARNING, "%s", err.message);
    Scene *scene = is_read ? scene_parse(buffer_bytes(&text), SCENE_FROM_AUTHOR, &errors) : NULL;
    if (scene &&
        (!scene->kind->check_playable(scene->spec, &err) || !catalog_check_scene_id(scene, &err)))
        error_list_add(&errors, NULL, "%s", err.message);
    else if (scene && scene->canonical.size > *bytes_left)
        error_list_add(&errors, NULL, "would take the folder's scenes over the limit of %d MiB",
                       MAX_BYTES >> 20);
    if (errors.count > 0) {
        log_errors(&errors);
        scene_release(scene);
        scene = NULL;
    }
    if (scene) *bytes_left -= scene->canonical.size;
    buffer_free(&errors.lines);
    buffer_free(&text);
    return scene;
}

static void read_file(const SceneDir *dir, SceneDirFile *file, size_t *bytes_left) {
    for (size_t i = 0; i < dir->served.count; i++)
        if (strcmp(dir->served.items[i].name, file->name) == 0)
            file->previous = dir->served.items[i].served;
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", dir->path, file->name);
    file->loaded = read_scene(buffer_text(&path), bytes_left);
    file->is_faulty = !file->loaded;
    buffer_free(&path);
    if (!file->previous) return;

    if (file->loaded && bytes_equal(buffer_bytes(&file->loaded->canonical),
                                    buffer_bytes(&file->previous->canonical))) {
        scene_release(file->loaded);
        file->loaded = NULL;
    }
    /* A file keeps its id, even if a new file has the same one. */
    if (!file->loaded)
        file->served = file->previous;
    else if (strcmp(file->loaded->id, file->previous->id) == 0)
        file->served = file->loaded;
}

/* Returns the name of whatever already has the id, or NULL. */
static const char *owner_of(const SceneDir *dir, const SceneDirFiles *files, const char *id) {
    for (size_t i = 0; i < dir->catalog->shipped_count; i++)
        if (strcmp(dir->catalog->scenes.items[i]->id, id) == 0) return "a shipped scene";
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].served && strcmp(files->items[i].served->id, id) == 0)
            return files->items[i].name;
    return NULL;
}

static void claim_id(const SceneDir *dir, const SceneDirFiles *files, SceneDirFile *file) {
    const char *owner = owner_of(dir, files, file->loaded->id);
    if (!owner) {
        file->served = file->loaded;
        return;
    }
    log_line(LOG_WARNING, "%s/%s: id: found \"%s\", expected one that %s does not have", dir->path,
             file->name, file->loaded->id, owner);
    file->is_faulty = true;
    if (file->previous && !owner_of(dir, files, file->previous->id)) file->served = file->previous;
}

static void log_outcome(const SceneDir *dir, const SceneDirFile *file) {
    if (!file->served) return;
    const char *id = file->served->id;
    if (file->is_faulty)
        log_line(LOG_WARNING, "%s/%s: still serving \"%s\" as it was", dir->path, file->name, id);
    if (file->served != file->loaded) return;
    log_line(LOG_INFO, "%s/%s: loaded \"%s\"", dir->path, file->name, id);
    if (strpbrk(id, PATH_CHARACTERS))
        log_line(LOG_WARNING, "%s/%s: id: --scene would take \"%s\" for the path of a file",
                 dir->path, file->name, id);
}

/* Fills in `scanned`. It can run on any thread, because it neither retains nor releases the scenes
 * being served. It fails only if the folder itself cannot be read, or if it is cancelled. */
static bool scan_folder(SceneDir *dir, Error *err) {
    SceneDirFiles *files = &dir->scanned;
    if (!list_files(dir, files, err)) return false;
    size_t bytes_left = MAX_BYTES;
    for (size_t i = 0; i < files->count; i++) {
        if (dir->cancelled) return error_set(err, REASON_CANCELLED, "The server is stopping.");
        read_file(dir, &files->items[i], &bytes_left);
    }
    for (size_t i = 0; i < files->count; i++) {
        SceneDirFile *file = &files->items[i];
        if (file->loaded && !file->served) claim_id(dir, files, file);
        log_outcome(dir, file);
    }
    return true;
}

static void free_files(SceneDirFiles *files) {
    for (size_t i = 0; i < files->count; i++) scene_release(files->items[i].loaded);
    free(files->items);
    *files = (SceneDirFiles){0};
}

static bool serve_scanned(SceneDir *dir, Error *err) {
    SceneList scenes = {0};
    size_t faulty = 0;
    bool is_served = true;
    for (size_t i = 0; i < dir->scanned.count && is_served; i++) {
        const SceneDirFile *file = &dir->scanned.items[i];
        faulty += file->is_faulty;
        is_served = !file->served || LIST_PUSH(scenes, file->served);
    }
    is_served = is_served && catalog_set_hosted(dir->catalog, &scenes);
    free(scenes.items);
    if (!is_served) return error_out_of_memory(err);
    free_files(&dir->served);
    dir->served = dir->scanned;
    dir->scanned = (SceneDirFiles){0};
    log_line(LOG_INFO, "%s: serving %zu scene%s; %zu file%s at fault", dir->path, scenes.count,
             scenes.count == 1 ? "" : "s", faulty, faulty == 1 ? " is" : "s are");
    return true;
}

bool scene_dir_open(SceneDir *dir, const char *path, Catalog *catalog, Error *err) {
    *dir = (SceneDir){path, catalog, .request.data = dir};
    if (!*path) return true;
    bool is_open = scan_folder(dir, err) && serve_scanned(dir, err);
    free_files(&dir->scanned);
    return is_open;
}

static void run_reload(uv_work_t *request) {
    SceneDir *dir = request->data;
    os_lower_thread_priority();
    dir->scan_succeeded = scan_folder(dir, &dir->err);
}

static void finish_reload(uv_work_t *request, int status) {
    (void)status;
    SceneDir *dir = request->data;
    if (!dir->scan_succeeded || !serve_scanned(dir, &dir->err))
        log_line(LOG_WARNING, "%s The scenes stay as they were.", dir->err.message);
    free_files(&dir->scanned);
    dir->is_reloading = false;
    if (dir->reload_again) scene_dir_reload(dir, request->loop);
}

void scene_dir_reload(SceneDir *dir, uv_loop_t *uv) {
    if (!*dir->path) {
        log_line(LOG_WARNING, "SIGHUP: there is nothing to reload without --scenes");
        return;
    }
    /* A reload in progress may already have read the file that has just changed. */
    dir->reload_again = dir->is_reloading;
    if (dir->is_reloading || dir->cancelled) return;
    dir->is_reloading = uv_queue_work(uv, &dir->request, run_reload, finish_reload) == 0;
}

void scene_dir_stop(SceneDir *dir) {
    dir->cancelled = true;
}

void scene_dir_close(SceneDir *dir) {
    free_files(&dir->served);
}
