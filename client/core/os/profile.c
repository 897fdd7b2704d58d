#include "client/core/os/profile.h"

#include "common/os/private_value.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char PIN_HEADER[] = "ferry-pin 1";

static const char *path_in(const Profile *profile, Buffer *path, const char *name) {
    buffer_clear(path);
    buffer_printf(path, "%s/%s", buffer_text(&profile->folder), name);
    return buffer_text(path);
}

static Buffer key_path(const Profile *profile, size_t number) {
    Buffer path = {0};
    buffer_printf(&path, "%s/keys/%zu.key", buffer_text(&profile->folder), number);
    return path;
}

bool profile_read_key(const Profile *profile, unsigned number, KeyPair *keys, Error *err) {
    Buffer path = key_path(profile, number);
    bool is_read = key_pair_from_file(buffer_text(&path), keys, err);
    buffer_free(&path);
    return is_read;
}

bool profile_list_folder(const Profile *profile, const char *folder, Buffer *names, Error *err) {
    Buffer path = {0};
    bool is_listed = folder_list(path_in(profile, &path, folder), names, err);
    buffer_free(&path);
    return is_listed;
}

static int compare_numbers(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

bool profile_list_keys(const Profile *profile, KeyNumbers *numbers, Error *err) {
    Buffer names = {0};
    bool is_listed = profile_list_folder(profile, "keys", &names, err);
    for (size_t at = 0; is_listed && at < names.size; at += strlen(buffer_text(&names) + at) + 1) {
        const char *name = buffer_text(&names) + at;
        char *suffix;
        unsigned long number = strtoul(name, &suffix, 10);
        if (name[0] >= '1' && number <= MAX_PROFILE_KEYS && number >= FIRST_KEY &&
            strcmp(suffix, ".key") == 0)
            is_listed = LIST_PUSH(*numbers, (unsigned)number) || error_out_of_memory(err);
    }
    buffer_free(&names);
    if (numbers->count > 0)
        qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    return is_listed;
}

static bool write_keys(const Profile *profile, const KeyPair *keys, size_t count, size_t first,
                       Error *err) {
    bool is_written = true;
    for (size_t i = 0; is_written && i < count; i++) {
        Buffer path = key_path(profile, first + i);
        file_delete(buffer_text(&path));
        is_written = key_file_create(buffer_text(&path), keys[i].secret, err);
        buffer_free(&path);
    }
    return is_written;
}

/* The keys are first written beyond all the others, so that each has a copy at every moment. */
bool profile_replace_keys(const Profile *profile, const KeyPair *keys, size_t count, Error *err) {
    KeyNumbers old = {0};
    bool is_listed = profile_list_keys(profile, &old, err);
    size_t last =
        old.count > 0 && old.items[old.count - 1] > count ? old.items[old.count - 1] : count;
    free(old.items);
    if (!is_listed) return false;
    if (last + count > MAX_PROFILE_KEYS)
        return error_set(err, REASON_SYSTEM, "That would be more keys than a profile can hold.");
    if (!write_keys(profile, keys, count, last + 1, err) ||
        !write_keys(profile, keys, count, FIRST_KEY, err))
        return false;
    for (size_t number = count + 1; number <= last + count; number++) {
        Buffer path = key_path(profile, number);
        file_delete(buffer_text(&path));
        buffer_free(&path);
    }
    Buffer visits = {0};
    folder_delete(path_in(profile, &visits, "visits"));
    bool is_made = folder_make(buffer_text(&visits), err);
    buffer_free(&visits);
    return is_made;
}

bool profile_open(Profile *profile, const char *folder, Error *err) {
    *profile = (Profile){0};
    buffer_append_text(&profile->folder, folder);
    buffer_append_text(&profile->settings_folder, folder);
    bool found = profile->folder.size > 0 ||
                 (xdg_folder("XDG_DATA_HOME", ".local/share", &profile->folder, err) &&
                  xdg_folder("XDG_CONFIG_HOME", ".config", &profile->settings_folder, err));
    Buffer path = {0};
    KeyPair keys;
    bool opened = found && folder_make(path_in(profile, &path, "keys"), err) &&
                  folder_make(path_in(profile, &path, "servers"), err) &&
                  folder_make(path_in(profile, &path, "visits"), err) &&
                  profile_read_key(profile, FIRST_KEY, &keys, err);
    sodium_memzero(&keys, sizeof keys);
    buffer_free(&path);
    if (!opened) profile_close(profile);
    return opened;
}

void profile_close(Profile *profile) {
    buffer_free(&profile->folder);
    buffer_free(&profile->settings_folder);
    *profile = (Profile){0};
}

/* Each server has its own file, so programs that share a profile never undo each other's pins. */
static Buffer pin_path(const Profile *profile, const char *host, uint16_t port) {
    Buffer path = {0};
    buffer_printf(&path, "%s/servers/%s_%u.pin", buffer_text(&profile->folder), host, port);
    return path;
}

bool profile_read_pin(const Profile *profile, const char *host, uint16_t port, Fingerprint *pin,
                      Error *err) {
    *pin = (Fingerprint){0};
    Buffer path = pin_path(profile, host, port);
    /* The first release kept the dot at the end of a name that was typed with one. */
    if (!file_exists(buffer_text(&path))) {
        buffer_clear(&path);
        buffer_printf(&path, "%s/servers/%s._%u.pin", buffer_text(&profile->folder), host, port);
    }
    char text[128];
    bool read = !file_exists(buffer_text(&path)) ||
                (private_value_read(buffer_text(&path), PIN_HEADER, text, sizeof text, err) &&
                 (fingerprint_parse(text, pin) || error_damaged(err, buffer_text(&path))));
    buffer_free(&path);
    return read;
}

bool profile_write_pin(const Profile *profile, const char *host, uint16_t port,
                       const Fingerprint *pin, Error *err) {
    Buffer path = pin_path(profile, host, port);
    bool written = private_value_write(buffer_text(&path), PIN_HEADER, pin->text, REPLACE_OLD, err);
    buffer_free(&path);
    return written;
}
