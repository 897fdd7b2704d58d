#include "client/window/config/profile_export.h"

#include "client/window/config/json_file.h"
#include "client/window/config/progress_file.h"
#include "client/window/platform/files.h"
#include "common/json/writer.h"
#include "common/text/i18n.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { EXPORT_FORMAT = 1, MAX_FILE_SIZE = 512 * 1024 };

typedef LIST_OF(KeyPair) KeyList;

typedef struct {
    KeyList keys;
    UserSettings settings;
    SolvedList solved;
} Imported;

static bool add_key(KeyList *list, KeyPair keys, Error *err) {
    for (size_t i = 0; i < list->count; i++)
        if (keys_equal(&list->items[i].public_key, &keys.public_key)) return true;
    return LIST_PUSH(*list, keys) || error_out_of_memory(err);
}

static void free_keys(KeyList *list) {
    if (list->items) sodium_memzero(list->items, list->count * sizeof *list->items);
    free(list->items);
}

static bool add_profile_keys(const Profile *profile, KeyList *list, Error *err) {
    KeyNumbers numbers = {0};
    bool is_read = profile_list_keys(profile, &numbers, err);
    for (size_t i = 0; is_read && i < numbers.count; i++) {
        KeyPair keys;
        is_read =
            profile_read_key(profile, numbers.items[i], &keys, err) && add_key(list, keys, err);
    }
    free(numbers.items);
    return is_read;
}

bool profile_export(const Profile *profile, const UserSettings *settings, Buffer *file,
                    Error *err) {
    KeyList list = {0};
    bool is_read = add_profile_keys(profile, &list, err);
    cJSON *tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(tree, "ferry_profile", EXPORT_FORMAT);
    cJSON *keys = cJSON_AddArrayToObject(tree, "keys");
    for (size_t i = 0; i < list.count; i++) {
        char hex[2 * KEY_SIZE + 1];
        sodium_bin2hex(hex, sizeof hex, list.items[i].secret, KEY_SIZE);
        cJSON_AddItemToArray(keys, cJSON_CreateString(hex));
    }
    cJSON_AddItemToObject(tree, "settings", user_settings_to_json(settings));
    /* The keys can still be exported if the stars cannot be read, which the player is told of. */
    SavedProgress progress;
    progress_file_load(&progress, profile, &(Error){0});
    cJSON_AddItemToObject(tree, "solved", solved_list_to_json(&progress.solved));
    solved_list_free(&progress.solved);
    json_write_file(file, tree);
    cJSON_Delete(tree);
    free_keys(&list);
    return is_read && (!file->failed || error_out_of_memory(err));
}

static void read_keys(JsonValue value, KeyList *list) {
    if (!json_require(&value, "a list of keys") || !json_list(&value, 1, MAX_PROFILE_KEYS)) return;
    for (JsonValue item = {0}; json_next(&value, &item);) {
        char hex[4 * KEY_SIZE];
        uint8_t secret[KEY_SIZE];
        size_t size = 0;
        Error err;
        if (!json_text(&item, hex, sizeof hex)) continue;
        if (sodium_hex2bin(secret, KEY_SIZE, hex, strlen(hex), " ", &size, NULL) != 0 ||
            size != KEY_SIZE)
            error_list_add(item.errors, item.path, "expected a key of %d hex digits", 2 * KEY_SIZE);
        else if (!add_key(list, key_pair_from_secret(secret), &err))
            error_list_add(item.errors, item.path, "%s", err.message);
    }
}

static void read_tree(void *context, const JsonValue *root) {
    Imported *imported = context;
    JsonValue format = json_field(root, "ferry_profile"), stored = json_field(root, "settings"),
              solved = json_field(root, "solved");
    if (!json_present(&format)) {
        error_list_add(root->errors, NULL, "%s", _("This is not a file that Ferry exported."));
        return;
    }
    if (json_uint(&format, 1, 1000, EXPORT_FORMAT) > EXPORT_FORMAT)
        json_unexpected(&format, "%d; a later format needs a newer Ferry", EXPORT_FORMAT);
    json_object(root, (const char *const[]){"ferry_profile", "keys", "settings", "solved", NULL});
    read_keys(json_field(root, "keys"), &imported->keys);
    if (json_present(&stored)) user_settings_from_json(&imported->settings, &stored);
    solved_list_from_json(&imported->solved, &solved);
}

static bool read_file(const char *path, Imported *imported, Error *err) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return json_file_read((JsonFileDef){path, name, MAX_FILE_SIZE, read_tree, imported}, err);
}

bool profile_import(const Profile *profile, const char *path, Error *err) {
    Imported imported = {0};
    KeyList *keys = &imported.keys;
    user_settings_load(&imported.settings, profile, &(Error){0});
    bool is_imported = read_file(path, &imported, err) && add_profile_keys(profile, keys, err) &&
                       (imported.solved.count == 0 ||
                        progress_file_update(profile, &imported.solved, NULL, err)) &&
                       profile_replace_keys(profile, keys->items, keys->count, err) &&
                       user_settings_replace(&imported.settings, profile, err);
    free_keys(keys);
    solved_list_free(&imported.solved);
    return is_imported;
}
