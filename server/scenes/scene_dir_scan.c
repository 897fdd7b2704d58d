#include "server/scenes/scene_dir_scan.h"

#include "common/base/file.h"
#include "common/scene/open.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

enum { MOST_FAULTS_LOGGED = 5, MOST_SKIPS_LOGGED = 20 };

static bool ends_with(const char *name, const char *ending) {
    size_t size = strlen(name), ending_size = strlen(ending);
    return size >= ending_size && strcasecmp(name + size - ending_size, ending) == 0;
}

/* What editors leave beside a file, or are given to complete its keys with. */
static bool is_clutter(const char *name) {
    return strchr(".#~", name[0]) || ends_with(name, "~") || ends_with(name, ".bak") ||
           ends_with(name, ".schema.json");
}

static bool list_files(const Folder *folder, HostedFiles *files, Refusal *why) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder->path, 0, NULL);
    bool is_listed =
        count >= 0 || refuse(why, REASON_SYSTEM, "The folder of scenes %s cannot be read: %s.",
                             folder->path, uv_strerror(count));
    size_t skipped = 0, surplus = 0;
    for (uv_dirent_t entry; is_listed && uv_fs_scandir_next(&request, &entry) == 0;) {
        if (is_clutter(entry.name)) continue;
        HostedFile file = {0};
        snprintf(file.name, sizeof file.name, "%s", entry.name);
        if (!ends_with(entry.name, ".json")) {
            if (skipped++ < MOST_SKIPS_LOGGED)
                log_line(LOG_INFO, "%s/%s: skipped, as its name does not end in .json",
                         folder->path, entry.name);
        } else if (files->count == MOST_HOSTED_FILES) {
            surplus++;
        } else {
            is_listed = LIST_PUSH(*files, file) || refuse_for_memory(why);
        }
    }
    uv_fs_req_cleanup(&request);
    if (surplus > 0)
        log_line(LOG_WARNING,
                 "%s: has more than the limit of %d scene files; the last %zu are not read",
                 folder->path, MOST_HOSTED_FILES, surplus);
    return is_listed;
}

static void log_faults(const Faults *faults) {
    const char *line = buffer_text(&faults->lines);
    for (size_t i = 0; *line && i < MOST_FAULTS_LOGGED; i++) {
        int size = (int)strcspn(line, "\n");
        log_line(LOG_WARNING, "%.*s", size, line);
        line += size + (line[size] != 0);
    }
    if (*line) log_line(LOG_WARNING, "%s: ferryctl check shows more faults", faults->source);
}

static Scene *read_scene(const char *path, size_t *bytes_left) {
    Refusal why;
    Buffer text = {0};
    Faults faults = {.source = path};
    FILE *file = system_open_regular_file(path, &why);
    bool is_read = file && file_read_rest(file, path, MAX_SCENE, &text, &why);
    if (file) fclose(file);
    if (!is_read) log_line(LOG_WARNING, "%s", why.message);
    Scene *scene = is_read ? scene_parse(buffer_bytes(&text), SCENE_FROM_AUTHOR, &faults) : NULL;
    if (scene && (!scene->kind->playable(scene->spec, &why) || !scene_may_have_its_id(scene, &why)))
        faults_add(&faults, NULL, "%s", why.message);
    else if (scene && scene->canonical.size > *bytes_left)
        faults_add(&faults, NULL, "would take the folder's scenes over the limit of %d MiB",
                   MOST_HOSTED_BYTES >> 20);
    if (faults.count > 0) {
        log_faults(&faults);
        scene_release(scene);
        scene = NULL;
    }
    if (scene) *bytes_left -= scene->canonical.size;
    buffer_free(&faults.lines);
    buffer_free(&text);
    return scene;
}

static void read_file(const Folder *folder, HostedFile *file, size_t *bytes_left) {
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
static const char *owner_of(const Folder *folder, const HostedFiles *files, const char *id) {
    for (size_t i = 0; i < folder->catalog->shipped_count; i++)
        if (strcmp(folder->catalog->scenes.items[i]->id, id) == 0) return "a shipped scene";
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].served && strcmp(files->items[i].served->id, id) == 0)
            return files->items[i].name;
    return NULL;
}

static void claim_id(const Folder *folder, const HostedFiles *files, HostedFile *file) {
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

static void log_outcome(const Folder *folder, const HostedFile *file) {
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

bool folder_read(const Folder *folder, HostedFiles *files, Refusal *why) {
    if (!list_files(folder, files, why)) return false;
    size_t bytes_left = MOST_HOSTED_BYTES;
    for (size_t i = 0; i < files->count; i++) {
        if (folder->cancelled) return refuse(why, REASON_CANCELLED, "The server is stopping.");
        read_file(folder, &files->items[i], &bytes_left);
    }
    for (size_t i = 0; i < files->count; i++) {
        HostedFile *file = &files->items[i];
        if (file->fresh && !file->served) claim_id(folder, files, file);
        log_outcome(folder, file);
    }
    return true;
}

void hosted_files_free(HostedFiles *files) {
    for (size_t i = 0; i < files->count; i++) scene_release(files->items[i].fresh);
    free(files->items);
    *files = (HostedFiles){0};
}
