/* A ferryd run as a child of this program, with a data folder inside the profile. It stops when it
 * is told to, or when this program ends in any way. */
#pragma once

#include "client/core/os/profile.h"
#include "common/net/address.h"

typedef enum {
    SERVE_PRIVATELY, /* on loopback and a free port */
    SERVE_FRIENDS,   /* as ferryd would by default, or as the environment says */
} LocalServerMode;

typedef struct {
    struct ChildProcess *child; /* NULL unless it is running */
    NetAddress address;         /* for this program to dial */
    Fingerprint fingerprint;    /* handed over by the child, so it needs no pin */
    LocalAddresses lan_addresses;
} LocalServer;

/* Waits until it is listening, which takes a few milliseconds. */
bool local_server_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                        const char *password, Error *err);

bool local_server_has_private_data(const Profile *profile);

/* Does nothing if it is not running. */
void local_server_stop(LocalServer *server);
