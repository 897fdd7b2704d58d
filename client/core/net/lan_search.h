/* A search for servers on the local networks, which broadcasts a few requests over 1.5 seconds.
 * A LanSearch starts as all zeroes, and owns its socket and its results. */
#pragma once

#include "common/base/error.h"
#include "common/net/address.h"

typedef struct {
    AddressText address;
    char name[MAX_NAME + 1];
    uint32_t instance; /* a random number that is the same at all of a server's addresses */
    uint32_t clients, rooms;
    bool has_password;
    bool is_compatible;
    bool is_loopback;
} FoundServer;

typedef struct {
    LIST_OF(FoundServer) found;
    bool is_running;
    int socket;
    uint16_t port;
    uint32_t token, rounds;
    uint64_t started_ms;
} LanSearch;

/* Discards any earlier search. */
bool lan_search_start(LanSearch *search, uint16_t port, Error *err);

/* Sends requests and reads replies, without blocking. Call it until `is_running` is false. */
void lan_search_update(LanSearch *search);
void lan_search_free(LanSearch *search);

/* Appends a text such as "3 connected, 1 room, with a password". */
void lan_search_describe(const FoundServer *server, Buffer *out);
