#include "client/window/config/settings.h"

#include "common/base/file.h"
#include "common/json/reader.h"
#include "common/json/values.h"
#include "common/json/writer.h"
#include "common/os/files.h"
#include "common/text/unicode.h"

#include <stddef.h>
#include <string.h>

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

static const char *const device_keys[DEVICE_COUNT] = {"keys", "buttons"};

static const struct {
    const char *key;
    size_t offset;
} flags[] = {
    {"invert_mouse", offsetof(Preferences, comfort.inverts_mouse)},
    {"reduced_motion", offsetof(Preferences, comfort.reduces_motion)},
    {"full_screen", offsetof(Preferences, is_full_screen)},
    {"tips", offsetof(Preferences, shows_tips)},
};

static const struct {
    const char *key;
    size_t offset;
    double least, most;
} numbers[] = {
    {"mouse_speed", offsetof(Preferences, comfort.mouse_speed), SLOWEST_MOUSE, FASTEST_MOUSE},
    {"field_of_view", offsetof(Preferences, comfort.field_of_view), NARROWEST_VIEW, WIDEST_VIEW},
    {"volume", offsetof(Preferences, comfort.volume), 0, 100},
    {"scale", offsetof(Preferences, scale), 0, 4},
};

static void *field_at(const Preferences *preferences, size_t offset) {
    return (char *)preferences + offset;
}

static size_t index_in(const Remembered *list, size_t most, const char *text) {
    size_t at = 0;
    while (at + 1 < most && list[at].text[0] && strcmp(list[at].text, text) != 0) at++;
    return at;
}

bool remembers(const Remembered *list, size_t most, const char *text) {
    return strcmp(list[index_in(list, most, text)].text, text) == 0;
}

void remember(Remembered *list, size_t most, const char *text) {
    memmove(list + 1, list, index_in(list, most, text) * sizeof *list);
    text_copy(list->text, sizeof list->text, text);
}

static void read_list(Remembered *list, size_t most, JsonValue value) {
    if (!json_present(&value) || !json_list(&value, 0, most)) return;
    for (JsonValue item = {0}; json_next(&value, &item);)
        list += json_text(&item, list->text, sizeof list->text) && list->text[0];
}

static void write_list(const Remembered *list, size_t most, cJSON *array) {
    for (size_t i = 0; i < most && list[i].text[0]; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(list[i].text));
}

static cJSON *tree_of(const Preferences *preferences) {
    cJSON *tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(tree, "format", SETTINGS_FORMAT);
    cJSON_AddStringToObject(tree, "name", preferences->name);
    cJSON_AddStringToObject(tree, "address", preferences->address);
    cJSON_AddStringToObject(tree, "language", tongue_names[preferences->tongue]);
    cJSON_AddStringToObject(tree, "quality", quality_names[preferences->quality]);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_add_real(tree, numbers[i].key, *(double *)field_at(preferences, numbers[i].offset));
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        cJSON_AddBoolToObject(tree, flags[i].key, *(bool *)field_at(preferences, flags[i].offset));
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        cJSON_AddBoolToObject(tree, effect_keys[effect], preferences->comfort.has[effect]);
    for (Device device = 0; device < DEVICE_COUNT; device++)
        bindings_write(&preferences->bindings, device,
                       cJSON_AddObjectToObject(tree, device_keys[device]));
    write_list(preferences->servers, MOST_RECENT_SERVERS, cJSON_AddArrayToObject(tree, "servers"));
    write_list(preferences->learned, MOST_LESSONS, cJSON_AddArrayToObject(tree, "learned"));
    return tree;
}

/* Those that are known are those that would be written. */
static void check_keys(const Preferences *preferences, const JsonValue *root) {
    enum { MOST_KEYS = 40 };
    const char *keys[MOST_KEYS + 1] = {0};
    cJSON *model = tree_of(preferences);
    size_t count = 0;
    for (const cJSON *item = model ? model->child : NULL; item && count < MOST_KEYS;
         item = item->next)
        keys[count++] = item->string;
    json_object(root, keys);
    cJSON_Delete(model);
}

static void read_tree(Preferences *preferences, const JsonValue *root) {
    JsonValue value = json_field(root, "format");
    if (json_uint(&value, 1, 1000, SETTINGS_FORMAT) > SETTINGS_FORMAT)
        json_unexpected(&value, "%d; a later format needs a newer Ferry", SETTINGS_FORMAT);
    check_keys(preferences, root);
    value = json_field(root, "name");
    json_text(&value, preferences->name, sizeof preferences->name);
    value = json_field(root, "address");
    json_text(&value, preferences->address, sizeof preferences->address);
    value = json_field(root, "language");
    preferences->tongue = json_choice(&value, tongue_names, TONGUE_AUTOMATIC);
    value = json_field(root, "quality");
    preferences->quality = json_choice(&value, quality_names, QUALITY_AUTOMATIC);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double *number = field_at(preferences, numbers[i].offset);
        value = json_field(root, numbers[i].key);
        *number = json_number(&value, numbers[i].least, numbers[i].most, *number);
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        bool *flag = field_at(preferences, flags[i].offset);
        value = json_field(root, flags[i].key);
        *flag = json_flag(&value, *flag);
    }
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        value = json_field(root, effect_keys[effect]);
        preferences->comfort.has[effect] = json_flag(&value, true);
    }
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        value = json_field(root, device_keys[device]);
        bindings_read(&preferences->bindings, device, &value);
    }
    read_list(preferences->servers, MOST_RECENT_SERVERS, json_field(root, "servers"));
    read_list(preferences->learned, MOST_LESSONS, json_field(root, "learned"));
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
    *preferences =
        (Preferences){.comfort = {.mouse_speed = 1, .field_of_view = USUAL_VIEW, .volume = 100},
                      .bindings = bindings_usual(),
                      .shows_tips = true};
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++)
        preferences->comfort.has[effect] = true;
    Buffer path = path_of(profile);
    preferences->is_unreadable =
        file_exists(buffer_text(&path)) && !read_file(preferences, buffer_text(&path), why);
    buffer_free(&path);
    return !preferences->is_unreadable;
}

static cJSON *merged(const Preferences *ours, const Preferences *before,
                     const Preferences *theirs) {
    cJSON *tree = tree_of(theirs), *old = tree_of(before), *changed = tree_of(ours);
    for (const cJSON *item = changed ? changed->child : NULL; item; item = item->next)
        if (!cJSON_Compare(item, cJSON_GetObjectItemCaseSensitive(old, item->string), true))
            cJSON_ReplaceItemInObjectCaseSensitive(tree, item->string, cJSON_Duplicate(item, true));
    cJSON_Delete(old);
    cJSON_Delete(changed);
    return tree;
}

bool preferences_save(const Preferences *preferences, const Preferences *stored,
                      const Profile *profile, Refusal *why) {
    if (preferences->is_unreadable) return true;
    Preferences in_file;
    if (!preferences_load(&in_file, profile, why)) return false;
    cJSON *tree = merged(preferences, stored, &in_file);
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
