#include "client/core/os/solo_folders.h"

#include "client/core/os/solo_lock.h"
#include "common/os/merge_folder.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRIVATE_FOLDER "private"

Path solo_folder(const Profile *profile, unsigned key) {
    char name[32];
    snprintf(name, sizeof name, PRIVATE_FOLDER "/%u", key);
    return path_join(buffer_text(&profile->folder), name);
}

bool solo_folder_has_data(const Profile *profile, unsigned key) {
    return file_exists(key == FIRST_KEY
                           ? path_join(buffer_text(&profile->folder), PRIVATE_FOLDER).text
                           : solo_folder(profile, key).text);
}

static bool read_public_key(const Profile *profile, unsigned number, uint8_t key[KEY_SIZE],
                            Error *err) {
    KeyPair keys = {0};
    bool is_read = profile_read_key(profile, number, &keys, err);
    memcpy(key, keys.public_key.bytes, KEY_SIZE);
    sodium_memzero(&keys, sizeof keys);
    return is_read;
}

static void submit(const Profile *profile, unsigned key) {
    Path folder = solo_folder(profile, key);
    KeyLock lock;
    if (!file_exists(folder.text) || !solo_lock_if_unused(&lock, profile, key)) return;
    KeyChange change;
    Error ignored;
    if (read_public_key(profile, key, change.from, &ignored) &&
        read_public_key(profile, FIRST_KEY, change.to, &ignored))
        merge_folder_submit(folder.text, solo_folder(profile, FIRST_KEY).text, &change, &ignored);
    key_lock_close(&lock);
}

void solo_folders_submit_for_merging(const Profile *profile) {
    KeyNumbers keys = {0};
    profile_list_keys(profile, &keys, &(Error){0});
    for (size_t i = 0; i < keys.count; i++)
        if (keys.items[i] != FIRST_KEY) submit(profile, keys.items[i]);
    free(keys.items);
}
