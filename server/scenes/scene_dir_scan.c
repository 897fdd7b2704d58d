#include "server/scenes/scene_dir_scan.h"

#include "common/base/file.h"
#include "common/catalog/scene_open.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

enum { MAX_FAULTS_LOGGED = 5, MAX_SKIPS_LOGGED = 20 };

static bool ends_with(const char *name, const char *ending) {
    size_t size = strlen(name), ending_size = strlen(ending);
    return size >= ending_size && strcasecmp(name + size - ending_size, ending) == 0;
}

/* What editors leave beside a file, or are given to complete its keys with. */
static bool is_clutter(const char *name) {
    return strchr(".#~", name[0]) || ends_with(name, "~") || ends_with(name, ".bak") ||
           ends_with(name, ".schema.json");
}

static bool list_files(const Folder *folder, SceneDirFiles *files, Error *err) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder->path, 0, NULL);
    bool is_listed =
        count >= 0 || error_set(err, REASON_SYSTEM, "The folder of scenes %s cannot be read: %s.",
                                folder->path, uv_strerror(count));
    size_t skipped = 0, surplus = 0;
    for (uv_dirent_t entry; is_listed && uv_fs_scandir_next(&request, &entry) == 0;) {
        if (is_clutter(entry.name)) continue;
        SceneDirFile file = {0};
        snprintf(file.name, sizeof file.name, "%s", entry.name);
        if (!ends_with(entry.name, ".json")) {
            if (skipped++ < MAX_SKIPS_LOGGED)
                log_line(LOG_INFO, "%s/%s: skipped, as its name does not end in .json",
                         folder->path, entry.name);
        } else if (files->count == MAX_SCENE_DIR_FILES) {
            surplus++;
        } else {
            is_listed = LIST_PUSH(*files, file) || error_out_of_memory(err);
        }
    }
    uv_fs_req_cleanup(&request);
    if (surplus > 0)
        log_line(LOG_WARNING,
                 "%s: has more than the limit of %d scene files; the last %zu are not read",
                 folder->path, MAX_SCENE_DIR_FILES, surplus);
    return is_listed;
}

static void log_faults(const ErrorList *errors) {
    const char *line = buffer_text(&errors->lines);
    for (size_t i = 0; *line && i < MAX_FAULTS_LOGGED; i++) {
        int size = (int)strcspn(line, "\n");
        log_line(LOG_WARNING, "%.*s", size, line);
        line += size + (line[size] != 0);
    }
    if (*line) log_line(LOG_WARNING, "%s: ferryctl check shows more faults", errors->source);
}

static Scene *read_scene(const char *path, size_t *bytes_left) {
    Error err;
    Buffer text = {0};
    ErrorList errors = {.source = path};
    FILE *file = system_open_regular_file(path, &err);
    bool is_read = file && file_read_stream(file, path, MAX_SCENE, &text, &err);
    if (file) fclose(file);
    if (!is_read) log_line(LOG_WARNING, "%s", err.message);
    Scene *scene = is_read ? scene_parse(buffer_bytes(&text), SCENE_FROM_AUTHOR, &errors) : NULL;
    if (scene &&
        (!scene->kind->check_playable(scene->spec, &err) || !catalog_check_scene_id(scene, &err)))
        error_list_add(&errors, NULL, "%s", err.message);
    else if (scene && scene->canonical.size > *bytes_left)
        error_list_add(&errors, NULL, "would take the folder's scenes over the limit of %d MiB",
                       MAX_SCENE_DIR_BYTES >> 20);
    if (errors.count > 0) {
        log_faults(&errors);
        scene_release(scene);
        scene = NULL;
    }
    if (scene) *bytes_left -= scene->canonical.size;
    buffer_free(&errors.lines);
    buffer_free(&text);
    return scene;
}

static void read_file(const Folder *folder, SceneDirFile *file, size_t *bytes_left) {
    for (size_t i = 0; i < folder->before->count; i++)
        if (strcmp(folder->before->items[i].name, file->name) == 0)
            file->former = folder->before->items[i].served;
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder->path, file->name);
    file->fresh = read_scene(buffer_text(&path), bytes_left);
    file->is_faulty = !file->fresh;
    buffer_free(&path);
    if (!file->former) return;

    if (file->fresh && bytes_equal(buffer_bytes(&file->fresh->canonical),
                                   buffer_bytes(&file->former->canonical))) {
        scene_release(file->fresh);
        file->fresh = NULL;
    }
    /* A file keeps the id that it had, whichever newcomers want it. */
    if (!file->fresh)
        file->served = file->former;
    else if (strcmp(file->fresh->id, file->former->id) == 0)
        file->served = file->fresh;
}

/* Who has the id already, or NULL. */
static const char *owner_of(const Folder *folder, const SceneDirFiles *files, const char *id) {
    for (size_t i = 0; i < folder->catalog->shipped_count; i++)
        if (strcmp(folder->catalog->scenes.items[i]->id, id) == 0) return "a shipped scene";
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].served && strcmp(files->items[i].served->id, id) == 0)
            return files->items[i].name;
    return NULL;
}

static void claim_id(const Folder *folder, const SceneDirFiles *files, SceneDirFile *file) {
    const char *owner = owner_of(folder, files, file->fresh->id);
    if (!owner) {
        file->served = file->fresh;
        return;
    }
    log_line(LOG_WARNING, "%s/%s: id: found \"%s\", expected one that %s does not have",
             folder->path, file->name, file->fresh->id, owner);
    file->is_faulty = true;
    if (file->former && !owner_of(folder, files, file->former->id)) file->served = file->former;
}

static void log_outcome(const Folder *folder, const SceneDirFile *file) {
    if (!file->served) return;
    const char *id = file->served->id;
    if (file->is_faulty)
        log_line(LOG_WARNING, "%s/%s: still serving \"%s\" as it was", folder->path, file->name,
                 id);
    if (file->served != file->fresh) return;
    log_line(LOG_INFO, "%s/%s: loaded \"%s\"", folder->path, file->name, id);
    if (strpbrk(id, PATH_CHARACTERS))
        log_line(LOG_WARNING, "%s/%s: id: --scene would take \"%s\" for the path of a file",
                 folder->path, file->name, id);
}

bool folder_read(const Folder *folder, SceneDirFiles *files, Error *err) {
    if (!list_files(folder, files, err)) return false;
    size_t bytes_left = MAX_SCENE_DIR_BYTES;
    for (size_t i = 0; i < files->count; i++) {
        if (folder->cancelled) return error_set(err, REASON_CANCELLED, "The server is stopping.");
        read_file(folder, &files->items[i], &bytes_left);
    }
    for (size_t i = 0; i < files->count; i++) {
        SceneDirFile *file = &files->items[i];
        if (file->fresh && !file->served) claim_id(folder, files, file);
        log_outcome(folder, file);
    }
    return true;
}

void hosted_files_free(SceneDirFiles *files) {
    for (size_t i = 0; i < files->count; i++) scene_release(files->items[i].fresh);
    free(files->items);
    *files = (SceneDirFiles){0};
}
