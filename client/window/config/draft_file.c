#include "client/window/config/draft_file.h"

#include "client/core/client_scenes.h"
#include "client/window/platform/files.h"
#include "common/kinds/crossing/kind.h"
#include "common/math/hash.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum { COPIES_KEPT_S = 7 * 24 * 3600 };

static const char DRAFT[] = "draft.json", EARLIER_DRAFT[] = "earlier-draft.json", COPIES[] = "made";

/* The caller frees the result. */
static Buffer path_of(const Profile *profile, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", buffer_text(&profile->folder), name);
    return path;
}

static Buffer own_path(const DraftFile *file) {
    return path_of(file->profile, file->is_earlier ? EARLIER_DRAFT : DRAFT);
}

void draft_file_close(DraftFile *file) {
    buffer_free(&file->damaged_copy);
}

bool draft_file_exists(const Profile *profile) {
    Buffer path = path_of(profile, DRAFT);
    bool exists = file_exists(buffer_text(&path));
    buffer_free(&path);
    return exists;
}

/* The name depends on the content, so that no other damaged draft is replaced. */
static bool keep_damaged(DraftFile *file, Bytes content) {
    Buffer path = path_of(file->profile, "damaged-draft-");
    buffer_printf(&path, "%016" PRIx64 ".json", hash_bytes(content));
    bool is_kept = private_file_write(buffer_text(&path), content, REPLACE_OLD, &file->read_error);
    buffer_clear(&file->damaged_copy);
    if (is_kept) buffer_append(&file->damaged_copy, buffer_bytes(&path));
    buffer_free(&path);
    return is_kept;
}

static Scene *parse_or_keep(DraftFile *file, Bytes content) {
    ErrorList errors = {0};
    Scene *scene = scene_parse(content, SCENE_FROM_AUTHOR, &errors);
    buffer_free(&errors.lines);
    bool is_good = scene && scene->kind == &crossing_kind;
    if (is_good || keep_damaged(file, content)) file->known_hash = hash_bytes(content);
    if (is_good) return scene;
    scene_release(scene);
    return NULL;
}

Scene *draft_file_read_if_changed(DraftFile *file) {
    Buffer path = own_path(file), content = {0};
    const char *name = buffer_text(&path);
    Scene *scene = NULL;
    file->read_error = (Error){0};
    FileKind kind = files_get_kind(name);
    if (kind == FILE_OTHER)
        error_set(&file->read_error, REASON_SYSTEM, "%s: is not a file", name);
    else if (kind == FILE_REGULAR && file_read(name, MAX_SCENE, &content, &file->read_error) &&
             hash_bytes(buffer_bytes(&content)) != file->known_hash)
        scene = parse_or_keep(file, buffer_bytes(&content));
    buffer_free(&content);
    buffer_free(&path);
    return scene;
}

/* Sets `hash` to that of the file, if it has been written. */
static bool write_scene(const Buffer *path, const Scene *scene, uint64_t *hash, Error *err) {
    Buffer content = {0};
    scene_write_file(scene, &content);
    bool is_written = content.failed ? error_out_of_memory(err)
                                     : private_file_write(buffer_text(path), buffer_bytes(&content),
                                                          REPLACE_OLD, err);
    if (is_written) *hash = hash_bytes(buffer_bytes(&content));
    buffer_free(&content);
    return is_written;
}

bool draft_file_write(DraftFile *file, const Scene *scene, Error *err) {
    if (file->read_error.reason[0]) {
        *err = file->read_error;
        return false;
    }
    Buffer path = own_path(file);
    bool is_written = write_scene(&path, scene, &file->known_hash, err);
    buffer_free(&path);
    return is_written;
}

static void delete_old_copies(const char *folder) {
    Buffer names = {0}, path = {0};
    folder_list(folder, &names, &(Error){0});
    for (size_t at = 0; at < names.size; at += strlen(buffer_text(&names) + at) + 1) {
        buffer_clear(&path);
        buffer_printf(&path, "%s/%s", folder, buffer_text(&names) + at);
        if (time(NULL) - file_changed_at(buffer_text(&path)) > COPIES_KEPT_S)
            file_delete(buffer_text(&path));
    }
    buffer_free(&path);
    buffer_free(&names);
}

bool draft_file_write_copy(const Profile *profile, const Scene *scene, Buffer *path, Error *err) {
    *path = path_of(profile, COPIES);
    if (!folder_make(buffer_text(path), err)) return false;
    delete_old_copies(buffer_text(path));
    buffer_printf(path, "/%016" PRIx64 ".json", hash_bytes(buffer_bytes(&scene->canonical)));
    return write_scene(path, scene, &(uint64_t){0}, err);
}

bool draft_file_copy_stored(const Profile *profile, Buffer *path, Error *err) {
    Buffer stored = path_of(profile, DRAFT);
    Scene *scene = client_open_scene_file(buffer_text(&stored), err);
    bool is_copied = scene && scene->kind->check_playable(scene->spec, err) &&
                     draft_file_write_copy(profile, scene, path, err);
    scene_release(scene);
    buffer_free(&stored);
    return is_copied;
}
