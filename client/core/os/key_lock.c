#include "client/core/os/key_lock.h"

#include "common/os/permissions.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

/* If `is_shared` is set, this also takes a shared lock on the whole file. */
static LockResult open_file(const Profile *profile, unsigned number, const char *suffix,
                            bool is_shared, int *file, Error *err) {
    Buffer path = {0};
    buffer_printf(&path, "%s/keys/%u.%s", buffer_text(&profile->folder), number, suffix);
    *file = os_open_lock_file(buffer_text(&path));
    LockResult result = *file < 0 ? LOCK_FAILED : LOCK_TAKEN;
    if (result == LOCK_TAKEN && is_shared) result = os_share_lock_file(*file);
    if (result == LOCK_FAILED)
        error_set(err, REASON_SYSTEM, "%s cannot be locked: %s. Choose another --profile.",
                  buffer_text(&path), strerror(errno));
    /* If permissions are the cause, this replaces the message with one that names the owner. */
    if (*file < 0) permissions_check(buffer_text(&path), TO_WRITE, err);
    if (result != LOCK_TAKEN && *file >= 0) os_close_lock_file(*file);
    buffer_free(&path);
    return result;
}

/* The uses have a file of their own, because on NFS a lock on a file covers all of its bytes. */
LockResult key_lock_open(KeyLock *lock, const Profile *profile, unsigned number, Error *err) {
    *lock = (KeyLock){0};
    LockResult result = open_file(profile, number, "lock", true, &lock->key_file, err);
    if (result != LOCK_TAKEN) return result;
    result = open_file(profile, number, "uses.lock", false, &lock->uses_file, err);
    if (result == LOCK_TAKEN)
        lock->number = number;
    else
        os_close_lock_file(lock->key_file);
    return result;
}

void key_lock_close(KeyLock *lock) {
    if (lock->number == 0) return;
    os_close_lock_file(lock->uses_file);
    os_close_lock_file(lock->key_file);
    *lock = (KeyLock){0};
}

bool key_lock_open_first(KeyLock *lock, const Profile *profile,
                         LockResult (*take)(const KeyLock *lock, Error *err), Error *err) {
    for (unsigned number = FIRST_KEY; number <= MAX_PROFILE_KEYS; number++) {
        LockResult result = key_lock_open(lock, profile, number, err);
        if (result == LOCK_TAKEN) result = take(lock, err);
        if (result == LOCK_TAKEN) return true;
        key_lock_close(lock);
        if (result == LOCK_FAILED) return false;
    }
    return error_no_free_key(err);
}

LockResult key_lock_take(const KeyLock *lock, uint64_t use, LockMode mode, Error *err) {
    LockResult result = os_lock_byte(lock->uses_file, use, mode);
    if (result == LOCK_FAILED)
        error_set(err, REASON_SYSTEM,
                  "The profile's key %u cannot be locked: %s. Choose another --profile.",
                  lock->number, strerror(errno));
    return result;
}

void key_lock_release(const KeyLock *lock, uint64_t use) {
    os_unlock_byte(lock->uses_file, use);
}

bool key_lock_is_taken(const KeyLock *lock, uint64_t use) {
    return os_byte_is_locked(lock->uses_file, use);
}

uint64_t key_use(const char *purpose, const char *server, uint64_t subject) {
    char text[128];
    snprintf(text, sizeof text, "%s %s %" PRIx64, purpose, server, subject);
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)text, strlen(text));
    uint64_t use = 0;
    for (size_t i = 0; i < sizeof use; i++) use = use << 8 | hash[i];
    return use >> 2; /* It is an offset in a file, which is signed. */
}

bool error_no_free_key(Error *err) {
    return error_set(err, REASON_SYSTEM,
                     "Every key of this profile is in use. Close some programs.");
}
