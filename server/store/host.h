/* The keys that the host has named as their own or a teacher's, as plain values, which is how the
 * database stores them. server/lobby/hosts.h applies them. */
#pragma once

#include "common/net/keys.h"

typedef struct {
    Fingerprint fingerprint;
    char name[MAX_NAME + 1]; /* the name that the key had when it was added, or empty */
    char since[32];
    bool is_teacher; /* It may make rooms and classes, but not close rooms. */
} Host;

typedef LIST_OF(Host) HostList;
