#include "client/window/preferences.h"

#include "common/base/file.h"
#include "common/json/reader.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/link/private_file.h"

enum { SETTINGS_FORMAT = 1, LARGEST_FILE = 64 * 1024 };

const char *const effect_keys[EFFECT_COUNT] = {
    [EFFECT_HEAD_BOB] = "head_bob",       [EFFECT_LANDING_DIP] = "landing_dip",
    [EFFECT_FOV_KICK] = "fov_kick",       [EFFECT_FOOTSTEPS] = "footsteps",
    [EFFECT_JUMP_SOUNDS] = "jump_sounds", [EFFECT_OTHER_SOUNDS] = "other_sounds",
};

static Buffer path_of(const Profile *profile) {
    Buffer path = {0};
    buffer_printf(&path, "%s/settings.json", buffer_text(&profile->settings_folder));
    return path;
}

static void read_comfort(Comfort *comfort, const JsonValue *root) {
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        JsonValue value = json_field(root, effect_keys[effect]);
        comfort->has[effect] = json_flag(&value, comfort->has[effect]);
    }
    JsonValue value = json_field(root, "mouse_speed");
    comfort->mouse_speed = json_number(&value, SLOWEST_MOUSE, FASTEST_MOUSE, comfort->mouse_speed);
    value = json_field(root, "invert_mouse");
    comfort->inverts_mouse = json_flag(&value, comfort->inverts_mouse);
}

static void write_comfort(const Comfort *comfort, cJSON *tree) {
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        cJSON_AddBoolToObject(tree, effect_keys[effect], comfort->has[effect]);
    json_add_real(tree, "mouse_speed", comfort->mouse_speed);
    cJSON_AddBoolToObject(tree, "invert_mouse", comfort->inverts_mouse);
}

static void read_tree(Preferences *preferences, const JsonValue *root) {
    enum { OTHER_KEYS = 5 };
    const char *keys[OTHER_KEYS + EFFECT_COUNT + 1] = {"format", "name", "address", "mouse_speed",
                                                       "invert_mouse"};
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        keys[OTHER_KEYS + effect] = effect_keys[effect];
    JsonValue value = json_field(root, "format");
    if (json_uint(&value, 1, 1000, SETTINGS_FORMAT) > SETTINGS_FORMAT)
        json_unexpected(&value, "%d; a later format needs a newer Ferry", SETTINGS_FORMAT);
    json_object(root, keys);
    value = json_field(root, "name");
    json_text(&value, preferences->name, sizeof preferences->name);
    value = json_field(root, "address");
    json_text(&value, preferences->address, sizeof preferences->address);
    read_comfort(&preferences->comfort, root);
}

static bool read_file(Preferences *preferences, const char *path, Refusal *why) {
    Buffer file = {0};
    Faults faults = {.source = path};
    bool read = file_read(path, LARGEST_FILE, &file, why);
    cJSON *tree = read ? json_parse(buffer_bytes(&file), &faults) : NULL;
    JsonValue root = json_root(tree, &faults);
    if (tree) read_tree(preferences, &root);
    char fault[MAX_SENTENCE];
    faults_first(&faults, fault, sizeof fault);
    cJSON_Delete(tree);
    buffer_free(&faults.lines);
    buffer_free(&file);
    return read && (faults.count == 0 || refuse(why, REASON_SYSTEM, "%s", fault));
}

bool preferences_load(Preferences *preferences, const Profile *profile, Refusal *why) {
    *preferences = (Preferences){.comfort.mouse_speed = 1};
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        preferences->comfort.has[effect] = true;
    Buffer path = path_of(profile);
    preferences->is_unreadable =
        file_exists(buffer_text(&path)) && !read_file(preferences, buffer_text(&path), why);
    buffer_free(&path);
    return !preferences->is_unreadable;
}

bool preferences_save(const Preferences *preferences, const Profile *profile, Refusal *why) {
    if (preferences->is_unreadable) return true;
    cJSON *tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(tree, "format", SETTINGS_FORMAT);
    cJSON_AddStringToObject(tree, "name", preferences->name);
    cJSON_AddStringToObject(tree, "address", preferences->address);
    write_comfort(&preferences->comfort, tree);
    Buffer file = {0}, path = path_of(profile);
    json_write_file(&file, tree);
    bool saved = (!file.failed || refuse_for_memory(why)) &&
                 folder_make(buffer_text(&profile->settings_folder), why) &&
                 private_file_write(buffer_text(&path), buffer_bytes(&file), REPLACE_OLD, why);
    cJSON_Delete(tree);
    buffer_free(&file);
    buffer_free(&path);
    return saved;
}
