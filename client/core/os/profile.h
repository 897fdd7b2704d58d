/* A player's folder, which holds their keys and the pinned keys of the servers they have visited.
 * An open Profile owns its buffers and the lock on one key, so two programs that share a folder are
 * two players. */
#pragma once

#include "common/net/keys.h"

typedef struct {
    Buffer folder;
    Buffer settings_folder;
    unsigned key_number;
    int lock;
    KeyPair keys;
} Profile;

/* `folder` is NULL for the XDG folders. Missing folders and keys are created. */
bool profile_open(Profile *profile, const char *folder, Error *err);
void profile_close(Profile *profile);

/* Sets `pin` to an empty fingerprint if the server has not been visited. */
bool profile_read_pin(const Profile *profile, const char *host, uint16_t port, Fingerprint *pin,
                      Error *err);
bool profile_write_pin(const Profile *profile, const char *host, uint16_t port,
                       const Fingerprint *pin, Error *err);
