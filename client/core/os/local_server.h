/* Runs ferryd as a child process, with a data folder inside the profile. A LocalServer starts as
 * all zeroes and owns the child, which stops when it is told to or when this program ends in any
 * way. Only local_server_start and local_server_stop wait for the child. A program that must not
 * wait uses the `begin` functions, and polls. */
#pragma once

#include "client/core/os/key_lock.h"
#include "common/net/address.h"

typedef enum {
    SERVE_PRIVATELY, /* on loopback and a free UDP port, with no TCP port */
    SERVE_RECORDS,   /* the same, but only to read the records; see solo_lock.h */
    SERVE_FRIENDS,   /* with ferryd's defaults, config file and environment */
} LocalServerMode;

typedef enum {
    LOCAL_SERVER_STOPPED, /* its last child may still be exiting */
    LOCAL_SERVER_STARTING,
    LOCAL_SERVER_READY,
    LOCAL_SERVER_FAILED, /* it did not start */
} LocalServerState;

typedef struct {
    LocalServerState state;
    Error error; /* why it failed */

    /* Set this before a start for friends, to override the `new_rooms` setting with `host`. */
    bool only_host_makes_rooms;

    /* These are set once it is ready. */
    NetAddress address;      /* where this program connects */
    Fingerprint fingerprint; /* reported by the child, so it needs no pin */
    LocalAddresses lan_addresses;
    unsigned player_key; /* the key that the records of a private folder belong to, or 0 */

    /* These are private, and may be NULL. */
    struct ChildProcess *child, *exiting;
} LocalServer;

/* Stops any earlier child. The new one is run once that has exited and released its folder.
 * The profile is borrowed until then. */
void local_server_begin_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                              const char *password);
void local_server_begin_stop(LocalServer *server);
void local_server_poll(LocalServer *server);

/* Waits until the server is listening. */
bool local_server_start(LocalServer *server, const Profile *profile, LocalServerMode mode,
                        const char *password, Error *err);
/* Waits until no child is left, and so frees everything. */
void local_server_stop(LocalServer *server);

/* Whether it has no child at all, and so holds no folder. */
bool local_server_is_idle(const LocalServer *server);
/* For SERVE_RECORDS: whether another program waits to play in its folder. */
bool local_server_is_in_the_way(const LocalServer *server);
