/* A player's folder, which holds their keys and the pinned keys of the servers they have visited.
 * Several programs may have it open at once. An open Profile owns its buffers. */
#pragma once

#include "common/net/keys.h"

/* Keys are numbered from 1. The first is the usual one, and the others are for programs that play
 * beside it. */
enum { FIRST_KEY = 1, MAX_PROFILE_KEYS = 4096 };

typedef struct {
    Buffer folder;
    Buffer settings_folder;
} Profile;

typedef LIST_OF(unsigned) KeyNumbers;

/* `folder` is NULL for the XDG folders. Missing folders are created, and so is the first key. */
bool profile_open(Profile *profile, const char *folder, Error *err);
void profile_close(Profile *profile);

/* Creates the key if it is missing. */
bool profile_read_key(const Profile *profile, unsigned number, KeyPair *keys, Error *err);

/* Appends the numbers of the keys that exist, in order. The caller frees the items. */
bool profile_list_keys(const Profile *profile, KeyNumbers *numbers, Error *err);

/* Makes these the profile's keys, in order, and forgets which rooms it has visited with which key.
 * They must include all the keys that it has. If this fails part of the way, it still has them. */
bool profile_replace_keys(const Profile *profile, const KeyPair *keys, size_t count, Error *err);

/* Appends the names in one of the profile's folders, each with its terminating zero. */
bool profile_list_folder(const Profile *profile, const char *folder, Buffer *names, Error *err);

/* Sets `pin` to an empty fingerprint if the server has not been visited. */
bool profile_read_pin(const Profile *profile, const char *host, uint16_t port, Fingerprint *pin,
                      Error *err);
bool profile_write_pin(const Profile *profile, const char *host, uint16_t port,
                       const Fingerprint *pin, Error *err);
