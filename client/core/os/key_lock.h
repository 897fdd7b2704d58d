/* File locks by which the programs that share a profile tell each other what they use a key for.
 * A use is a number, such as the hash of a server and a room. A KeyLock starts as all zeroes, and
 * owns two open files. Its locks last until it is closed or the program ends. */
#pragma once

#include "client/core/os/os_posix.h"
#include "client/core/os/profile.h"

typedef struct {
    unsigned number; /* of the key, or 0 while this is closed */
    int key_file, uses_file;
} KeyLock;

/* Returns LOCK_BUSY if a program has locked the whole key, as earlier versions of Ferry do. While
 * the KeyLock is open, no program can do that. */
LockResult key_lock_open(KeyLock *lock, const Profile *profile, unsigned number, Error *err);
void key_lock_close(KeyLock *lock);

/* Opens each key in turn, until `take` returns something other than LOCK_BUSY. */
bool key_lock_open_first(KeyLock *lock, const Profile *profile,
                         LockResult (*take)(const KeyLock *lock, Error *err), Error *err);

/* Taking a use again changes its mode. */
LockResult key_lock_take(const KeyLock *lock, uint64_t use, LockMode mode, Error *err);
void key_lock_release(const KeyLock *lock, uint64_t use);

/* Returns whether another KeyLock has taken the use, in either mode. */
bool key_lock_is_taken(const KeyLock *lock, uint64_t use);

/* Returns the number of a use. It is a cryptographic hash, since servers choose the subjects. */
uint64_t key_use(const char *purpose, const char *server, uint64_t subject);

/* Sets the error for when no key is left. Returns false. */
bool error_no_free_key(Error *err);
