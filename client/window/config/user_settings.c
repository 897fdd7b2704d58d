#include "client/window/config/user_settings.h"

#include "client/window/config/json_file.h"
#include "client/window/platform/files.h"
#include "common/base/utf8.h"
#include "common/json/reader.h"
#include "common/json/values.h"
#include "common/json/writer.h"

#include <stddef.h>
#include <string.h>

enum { SETTINGS_FORMAT = 1, MAX_FILE_SIZE = 64 * 1024 };

const char *const effect_keys[EFFECT_COUNT] = {
    [EFFECT_HEAD_BOB] = "head_bob",       [EFFECT_LANDING_DIP] = "landing_dip",
    [EFFECT_FOV_KICK] = "fov_kick",       [EFFECT_FOOTSTEPS] = "footsteps",
    [EFFECT_JUMP_SOUNDS] = "jump_sounds", [EFFECT_OTHER_SOUNDS] = "other_sounds",
};

static Buffer settings_path(const Profile *profile) {
    Buffer path = {0};
    buffer_printf(&path, "%s/settings.json", buffer_text(&profile->settings_folder));
    return path;
}

static const char *const device_keys[DEVICES_WITH_KEYS] = {"keys", "buttons"};

static const struct {
    const char *key;
    size_t offset;
} flags[] = {
    {"invert_mouse", offsetof(UserSettings, view.inverts_mouse)},
    {"reduced_motion", offsetof(UserSettings, view.reduces_motion)},
    {"full_screen", offsetof(UserSettings, is_full_screen)},
    {"tips", offsetof(UserSettings, shows_tips)},
    {"only_host_makes_rooms", offsetof(UserSettings, only_host_makes_rooms)},
};

static const struct {
    const char *key;
    size_t offset;
    double min, max;
} numbers[] = {
    {"mouse_speed", offsetof(UserSettings, view.mouse_speed), MIN_MOUSE_SPEED, MAX_MOUSE_SPEED},
    {"field_of_view", offsetof(UserSettings, view.field_of_view), MIN_FOV, MAX_FOV},
    {"volume", offsetof(UserSettings, view.volume), 0, 100},
    {"scale", offsetof(UserSettings, scale), 0, 4},
};

static void *field_at(const UserSettings *settings, size_t offset) {
    return (char *)settings + offset;
}

/* Returns the index of the text, or else of the first free entry, or else of the last entry. */
static size_t index_in(const RecentItem *list, size_t capacity, const char *text) {
    size_t at = 0;
    while (at + 1 < capacity && list[at].text[0] && strcmp(list[at].text, text) != 0) at++;
    return at;
}

bool recent_list_contains(const RecentItem *list, size_t capacity, const char *text) {
    return strcmp(list[index_in(list, capacity, text)].text, text) == 0;
}

void recent_list_add(RecentItem *list, size_t capacity, const char *text) {
    memmove(list + 1, list, index_in(list, capacity, text) * sizeof *list);
    text_copy(list->text, sizeof list->text, text);
}

static void read_list(RecentItem *list, size_t capacity, JsonValue value) {
    if (!json_present(&value) || !json_list(&value, 0, capacity)) return;
    for (JsonValue item = {0}; json_next(&value, &item);)
        list += json_text(&item, list->text, sizeof list->text) && list->text[0];
}

static void write_list(const RecentItem *list, size_t capacity, cJSON *array) {
    for (size_t i = 0; i < capacity && list[i].text[0]; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(list[i].text));
}

cJSON *user_settings_to_json(const UserSettings *settings) {
    cJSON *tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(tree, "format", SETTINGS_FORMAT);
    cJSON_AddStringToObject(tree, "name", settings->name);
    cJSON_AddStringToObject(tree, "address", settings->address);
    cJSON_AddStringToObject(tree, "language", language_names[settings->language]);
    cJSON_AddStringToObject(tree, "quality", quality_names[settings->quality]);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_add_real(tree, numbers[i].key, *(double *)field_at(settings, numbers[i].offset));
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        cJSON_AddBoolToObject(tree, flags[i].key, *(bool *)field_at(settings, flags[i].offset));
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        cJSON_AddBoolToObject(tree, effect_keys[effect], settings->view.effects[effect]);
    for (InputDevice device = 0; device < DEVICE_TOUCH; device++)
        bindings_write(&settings->bindings, device,
                       cJSON_AddObjectToObject(tree, device_keys[device]));
    write_list(settings->recent_servers, MAX_RECENT_SERVERS,
               cJSON_AddArrayToObject(tree, "servers"));
    write_list(settings->learned_tips, MAX_LEARNED_TIPS, cJSON_AddArrayToObject(tree, "learned"));
    return tree;
}

/* The known keys are exactly those that would be written. */
static void check_keys(const UserSettings *settings, const JsonValue *root) {
    enum { MAX_KEYS = 40 };
    const char *keys[MAX_KEYS + 1] = {0};
    cJSON *model = user_settings_to_json(settings);
    size_t count = 0;
    for (const cJSON *item = model ? model->child : NULL; item && count < MAX_KEYS;
         item = item->next)
        keys[count++] = item->string;
    json_object(root, keys);
    cJSON_Delete(model);
}

void user_settings_from_json(UserSettings *settings, const JsonValue *root) {
    JsonValue value = json_field(root, "format");
    if (json_uint(&value, 1, 1000, SETTINGS_FORMAT) > SETTINGS_FORMAT)
        json_unexpected(&value, "%d; a later format needs a newer Ferry", SETTINGS_FORMAT);
    check_keys(settings, root);
    value = json_field(root, "name");
    json_text(&value, settings->name, sizeof settings->name);
    value = json_field(root, "address");
    json_text(&value, settings->address, sizeof settings->address);
    value = json_field(root, "language");
    settings->language = json_choice(&value, language_names, LANGUAGE_AUTOMATIC);
    value = json_field(root, "quality");
    settings->quality = json_choice(&value, quality_names, QUALITY_AUTOMATIC);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double *number = field_at(settings, numbers[i].offset);
        value = json_field(root, numbers[i].key);
        *number = json_number(&value, numbers[i].min, numbers[i].max, *number);
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        bool *flag = field_at(settings, flags[i].offset);
        value = json_field(root, flags[i].key);
        *flag = json_bool(&value, *flag);
    }
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        value = json_field(root, effect_keys[effect]);
        settings->view.effects[effect] = json_bool(&value, true);
    }
    for (InputDevice device = 0; device < DEVICE_TOUCH; device++) {
        value = json_field(root, device_keys[device]);
        bindings_read(&settings->bindings, device, &value);
    }
    read_list(settings->recent_servers, MAX_RECENT_SERVERS, json_field(root, "servers"));
    read_list(settings->learned_tips, MAX_LEARNED_TIPS, json_field(root, "learned"));
}

static void read_tree(void *settings, const JsonValue *root) {
    user_settings_from_json(settings, root);
}

static bool read_file(UserSettings *settings, const char *path, Error *err) {
    return json_file_read((JsonFileDef){path, path, MAX_FILE_SIZE, read_tree, settings}, err);
}

bool user_settings_load(UserSettings *settings, const Profile *profile, Error *err) {
    *settings =
        (UserSettings){.view = {.mouse_speed = 1, .field_of_view = DEFAULT_FOV, .volume = 100},
                       .bindings = bindings_default(),
                       .shows_tips = true};
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) settings->view.effects[effect] = true;
    Buffer path = settings_path(profile);
    settings->is_unreadable =
        file_exists(buffer_text(&path)) && !read_file(settings, buffer_text(&path), err);
    buffer_free(&path);
    return !settings->is_unreadable;
}

/* A three-way merge: `theirs`, with every value in which `ours` differs from `before`. */
static cJSON *merged(const UserSettings *ours, const UserSettings *before,
                     const UserSettings *theirs) {
    cJSON *tree = user_settings_to_json(theirs), *old = user_settings_to_json(before),
          *changed = user_settings_to_json(ours);
    for (const cJSON *item = changed ? changed->child : NULL; item; item = item->next)
        if (!cJSON_Compare(item, cJSON_GetObjectItemCaseSensitive(old, item->string), true))
            cJSON_ReplaceItemInObjectCaseSensitive(tree, item->string, cJSON_Duplicate(item, true));
    cJSON_Delete(old);
    cJSON_Delete(changed);
    return tree;
}

/* Deletes the tree. */
static bool write_file(cJSON *tree, const Profile *profile, Error *err) {
    Buffer file = {0}, path = settings_path(profile);
    json_write_file(&file, tree);
    bool saved = (!file.failed || error_out_of_memory(err)) &&
                 folder_make(buffer_text(&profile->settings_folder), err) &&
                 private_file_write(buffer_text(&path), buffer_bytes(&file), REPLACE_OLD, err);
    cJSON_Delete(tree);
    buffer_free(&file);
    buffer_free(&path);
    return saved;
}

bool user_settings_save(const UserSettings *settings, const UserSettings *stored,
                        const Profile *profile, Error *err) {
    if (settings->is_unreadable) return true;
    UserSettings in_file;
    return user_settings_load(&in_file, profile, err) &&
           write_file(merged(settings, stored, &in_file), profile, err);
}

bool user_settings_replace(const UserSettings *settings, const Profile *profile, Error *err) {
    return write_file(user_settings_to_json(settings), profile, err);
}

Quality user_settings_quality(const UserSettings *settings) {
    return settings->forced_quality ? settings->forced_quality : settings->quality;
}
