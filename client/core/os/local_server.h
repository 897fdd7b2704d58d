/* Runs ferryd as a child process, with a data folder inside the profile. A LocalServer owns the
 * child, which stops at local_server_stop or when this program ends in any way. */
#pragma once

#include "client/core/os/key_lock.h"
#include "common/net/address.h"

typedef enum {
    SERVE_PRIVATELY, /* on loopback and a free port */
    SERVE_RECORDS,   /* the same, but only to read the records; see solo_lock.h */
    SERVE_FRIENDS,   /* with ferryd's defaults, config file and environment */
} LocalServerMode;

typedef struct {
    struct ChildProcess *child; /* NULL unless it is running */
    NetAddress address;         /* where this program connects */
    Fingerprint fingerprint;    /* reported by the child, so it needs no pin */
    LocalAddresses lan_addresses;
    KeyLock lock;        /* on its folder, or when hosting on its log */
    unsigned player_key; /* the key that the records of a private folder belong to, or 0 */
} LocalServer;

/* Blocks until the server is listening, which takes a few milliseconds. */
bool local_server_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                        const char *password, Error *err);

bool local_server_has_private_data(const Profile *profile, unsigned key);

/* Does nothing if the server is not running. */
void local_server_stop(LocalServer *server);
