/* A deadline for one answer. The uplink notices a server that falls silent; this notices one that
 * keeps the link alive and never comes to the point. A plain value: all zeroes begins a wait. */
#pragma once

#include "client/core/net/server_connection.h"

typedef struct {
    uint64_t started_ms; /* 0 until a link has been open */
} Timeout;

/* Call after each update, for as long as the answer is awaited. Gives false once the uplink's
 * patience has run out. `awaited` ends the sentence "The server is there, but has not ...". */
bool timeout_check(Timeout *timeout, const ServerConnection *connection, const char *awaited,
                   Error *err);
