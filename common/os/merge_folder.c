#include "common/os/merge_folder.h"

#include "common/os/private_value.h"

#include <sodium.h>
#include <string.h>
#include <uv.h>

#define FOLDER_PREFIX "merge-"
#define KEYS_FILE "merge.keys"

static const char KEYS_HEADING[] = "ferry-merge 1";

static bool write_keys(const char *folder, const KeyChange *change, Error *err) {
    char hex[2 * sizeof *change + 1];
    sodium_bin2hex(hex, sizeof hex, (const uint8_t *)change, sizeof *change);
    return private_value_write(path_join(folder, KEYS_FILE).text, KEYS_HEADING, hex, REPLACE_OLD,
                               err);
}

bool merge_folder_is_waiting(const char *data_folder, const char *name) {
    return strncmp(name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) == 0 &&
           file_exists(path_join(path_join(data_folder, name).text, KEYS_FILE).text);
}

bool merge_folder_read_keys(const char *folder, KeyChange *change, Error *err) {
    Path path = path_join(folder, KEYS_FILE);
    char hex[2 * sizeof *change + 1];
    size_t size = 0;
    if (!private_value_read(path.text, KEYS_HEADING, hex, sizeof hex, err)) return false;
    sodium_hex2bin((uint8_t *)change, sizeof *change, hex, strlen(hex), NULL, &size, NULL);
    return size == sizeof *change || error_damaged(err, path.text);
}

bool merge_folder_submit(const char *folder, const char *data_folder, const KeyChange *change,
                         Error *err) {
    if (!write_keys(folder, change, err)) return false;
    int error = file_publish(folder, path_unused(data_folder, FOLDER_PREFIX).text, REPLACE_OLD);
    return !error ||
           error_set(err, REASON_SYSTEM, "%s cannot be moved: %s.", folder, uv_strerror(error));
}
