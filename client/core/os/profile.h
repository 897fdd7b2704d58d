/* A player's folder: their keys, and the keys of the servers that they have met. An open profile
 * holds the lock on one key, so two programs on one profile are two players. */
#pragma once

#include "common/net/keys.h"

typedef struct {
    Buffer folder;
    Buffer settings_folder;
    unsigned key_number;
    int lock;
    KeyPair keys;
} Profile;

/* `folder` is NULL for the XDG folders. Makes whatever is missing. */
bool profile_open(Profile *profile, const char *folder, Error *err);
void profile_close(Profile *profile);

/* Gives an empty fingerprint for a server that has not been met. */
bool profile_read_pin(const Profile *profile, const char *host, uint16_t port, Fingerprint *pin,
                      Error *err);
bool profile_write_pin(const Profile *profile, const char *host, uint16_t port,
                       const Fingerprint *pin, Error *err);
