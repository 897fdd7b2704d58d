#include "client/window/config/progress_file.h"

#include "client/window/config/json_file.h"
#include "client/window/config/shipped_order.h"
#include "client/window/platform/files.h"
#include "client/window/ui/labels.h"
#include "common/json/writer.h"
#include "common/text/unicode.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_FORMAT = 1, MAX_FILE_SIZE = 1024 * 1024 };

/* The list of solved puzzles. */

static SolvedPuzzle *find(const SolvedList *list, const char *scene) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].scene, scene) == 0) return &list->items[i];
    return NULL;
}

int solved_list_stars(const SolvedList *list, const char *scene) {
    const SolvedPuzzle *puzzle = find(list, scene);
    return puzzle ? puzzle->stars : 0;
}

bool solved_list_add(SolvedList *list, const char *scene, int stars) {
    SolvedPuzzle *known = find(list, scene);
    if (known) {
        if (stars > known->stars) known->stars = stars;
        return true;
    }
    for (size_t i = 0; list->count >= MAX_SOLVED && i < list->count; i++)
        if (!shipped_order_has(list->items[i].scene)) LIST_REMOVE(*list, i);
    SolvedPuzzle puzzle = {.stars = stars};
    text_copy(puzzle.scene, sizeof puzzle.scene, scene);
    return LIST_PUSH(*list, puzzle);
}

bool solved_list_merge(SolvedList *list, const SolvedList *other) {
    for (size_t i = 0; i < other->count; i++)
        if (!solved_list_add(list, other->items[i].scene, other->items[i].stars)) return false;
    return true;
}

void solved_list_free(SolvedList *list) {
    free(list->items);
    *list = (SolvedList){0};
}

cJSON *solved_list_to_json(const SolvedList *list) {
    cJSON *rows = cJSON_CreateArray();
    for (size_t i = 0; i < list->count; i++) {
        cJSON *row = json_add_object(rows);
        if (cJSON_AddStringToObject(row, "scene", list->items[i].scene) &&
            cJSON_AddNumberToObject(row, "stars", list->items[i].stars))
            continue;
        cJSON_Delete(rows);
        return NULL;
    }
    return rows;
}

void solved_list_from_json(SolvedList *list, const JsonValue *value) {
    if (!json_list(value, 0, MAX_SOLVED)) return;
    for (JsonValue row = {0}; json_next(value, &row);) {
        if (!json_object(&row, (const char *const[]){"scene", "stars", NULL})) continue;
        JsonValue scene = json_field(&row, "scene"), stars = json_field(&row, "stars");
        char id[MAX_ID + 1];
        if (json_require(&scene, "a scene's id") && json_name(&scene, id, sizeof id) &&
            json_require(&stars, "a number of stars") &&
            !solved_list_add(list, id, (int)json_uint(&stars, 1, MAX_STARS, 1)))
            error_list_add(row.errors, row.path, "out of memory");
    }
}

/* The file. */

static Buffer path_of(const Profile *profile, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", buffer_text(&profile->folder), name);
    return path;
}

static void read_unfinished(UnfinishedGame *game, const JsonValue *value) {
    if (!json_present(value) || !json_object(value, (const char *const[]){"scene", "title", NULL}))
        return;
    JsonValue scene = json_field(value, "scene"), title = json_field(value, "title");
    json_name(&scene, game->scene, sizeof game->scene);
    json_text(&title, game->title, sizeof game->title);
}

static void read_tree(void *context, const JsonValue *root) {
    SavedProgress *saved = context;
    JsonValue format = json_field(root, "ferry_progress"), solved = json_field(root, "solved"),
              unfinished = json_field(root, "unfinished");
    if (!json_require(&format, "the number of the file's format")) return;
    if (json_uint(&format, 1, UINT32_MAX, PROGRESS_FORMAT) > PROGRESS_FORMAT) {
        json_unexpected(&format, "%d; a later format needs a newer Ferry", PROGRESS_FORMAT);
        return;
    }
    json_object(root, (const char *const[]){"ferry_progress", "solved", "unfinished", NULL});
    solved_list_from_json(&saved->solved, &solved);
    read_unfinished(&saved->unfinished, &unfinished);
}

static bool read_file(SavedProgress *saved, const char *path, Error *err) {
    return json_file_read((JsonFileDef){path, path, MAX_FILE_SIZE, read_tree, saved}, err);
}

bool progress_file_load(SavedProgress *saved, const Profile *profile, Error *err) {
    *saved = (SavedProgress){0};
    Buffer path = path_of(profile, "progress.json");
    bool is_read = !file_exists(buffer_text(&path)) || read_file(saved, buffer_text(&path), err);
    buffer_free(&path);
    if (is_read) return true;
    solved_list_free(&saved->solved);
    saved->unfinished = (UnfinishedGame){0};
    return false;
}

static bool write_file(const SavedProgress *saved, const Profile *profile, Error *err) {
    cJSON *tree = cJSON_CreateObject();
    bool is_whole = cJSON_AddNumberToObject(tree, "ferry_progress", PROGRESS_FORMAT) &&
                    cJSON_AddItemToObjectCS(tree, "solved", solved_list_to_json(&saved->solved));
    if (saved->unfinished.title[0]) {
        cJSON *game = cJSON_AddObjectToObject(tree, "unfinished");
        json_add_text_or_null(game, "scene", saved->unfinished.scene);
        cJSON_AddStringToObject(game, "title", saved->unfinished.title);
    }
    Buffer file = {0}, path = path_of(profile, "progress.json");
    json_write_file(&file, tree);
    bool is_written = ((is_whole && !file.failed) || error_out_of_memory(err)) &&
                      private_file_write(buffer_text(&path), buffer_bytes(&file), REPLACE_OLD, err);
    cJSON_Delete(tree);
    buffer_free(&file);
    buffer_free(&path);
    return is_written;
}

/* The lock is on a file of its own, because writing replaces progress.json. Returns the open file,
 * or -1. */
static int take_lock(const Profile *profile, Error *err) {
    Buffer path = path_of(profile, "progress.lock");
    int file = os_open_lock_file(buffer_text(&path));
    LockResult result = file < 0 ? LOCK_FAILED : os_lock_byte(file, 0, LOCK_EXCLUSIVE);
    if (result == LOCK_BUSY)
        error_set(err, REASON_BUSY, N_("Another window is saving your stars. Try again."));
    if (result == LOCK_FAILED)
        error_set(err, REASON_SYSTEM, "Cannot lock %s: %s.", buffer_text(&path), strerror(errno));
    buffer_free(&path);
    if (result == LOCK_TAKEN) return file;
    if (file >= 0) os_close_lock_file(file);
    return -1;
}

bool progress_file_update(const Profile *profile, const SolvedList *solved,
                          const UnfinishedGame *unfinished, Error *err) {
    int lock = take_lock(profile, err);
    if (lock < 0) return false;
    SavedProgress saved;
    bool is_read = progress_file_load(&saved, profile, err);
    if (unfinished) saved.unfinished = *unfinished;
    bool is_updated = is_read &&
                      (solved_list_merge(&saved.solved, solved) || error_out_of_memory(err)) &&
                      write_file(&saved, profile, err);
    solved_list_free(&saved.solved);
    os_close_lock_file(lock);
    return is_updated;
}
