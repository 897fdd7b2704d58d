/* The keys that the host has named as their own, as plain values, which is how the database stores
 * them. server/lobby/hosts.h applies them. */
#pragma once

#include "common/net/keys.h"

typedef struct {
    Fingerprint fingerprint;
    char name[MAX_NAME + 1]; /* the name that the key had when it was added, or empty */
    char since[32];
} Host;

typedef LIST_OF(Host) HostList;
