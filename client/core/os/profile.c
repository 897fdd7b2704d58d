#include "client/core/os/profile.h"

#include "client/core/os/os_posix.h"
#include "common/os/files.h"

#include <errno.h>
#include <string.h>

enum { MAX_KEYS = 4096 };

static const char PIN_HEADER[] = "ferry-pin 1";

static const char *path_in(const Profile *profile, Buffer *path, const char *name) {
    buffer_clear(path);
    buffer_printf(path, "%s/%s", buffer_text(&profile->folder), name);
    return buffer_text(path);
}

static bool take_free_key(Profile *profile, Buffer *path, Error *err) {
    for (unsigned number = 1; number <= MAX_KEYS; number++) {
        path_in(profile, path, "keys/");
        buffer_printf(path, "%u.lock", number);
        LockResult result = os_lock_file(buffer_text(path), &profile->lock);
        if (result == LOCK_BUSY) continue;
        if (result == LOCK_FAILED)
            return error_set(err, REASON_SYSTEM,
                             "%s cannot be locked: %s. Choose another --profile.",
                             buffer_text(path), strerror(errno));
        profile->key_number = number;
        path_in(profile, path, "keys/");
        buffer_printf(path, "%u.key", number);
        return key_pair_from_file(buffer_text(path), &profile->keys, err);
    }
    return error_set(err, REASON_SYSTEM,
                     "Every key of this profile is in use. Close some programs.");
}

bool profile_open(Profile *profile, const char *folder, Error *err) {
    *profile = (Profile){0};
    buffer_append_text(&profile->folder, folder);
    buffer_append_text(&profile->settings_folder, folder);
    bool found = profile->folder.size > 0 ||
                 (xdg_folder("XDG_DATA_HOME", ".local/share", &profile->folder, err) &&
                  xdg_folder("XDG_CONFIG_HOME", ".config", &profile->settings_folder, err));
    Buffer path = {0};
    bool opened = found && folder_make(path_in(profile, &path, "keys"), err) &&
                  folder_make(path_in(profile, &path, "servers"), err) &&
                  take_free_key(profile, &path, err);
    buffer_free(&path);
    if (!opened) profile_close(profile);
    return opened;
}

void profile_close(Profile *profile) {
    if (profile->key_number > 0) os_unlock_file(profile->lock);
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
