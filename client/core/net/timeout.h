/* A deadline for one answer. The uplink notices a server that falls silent; this notices one that
 * keeps the link alive and never comes to the point. A plain value: all zeroes begins a wait. */
#pragma once

#include "client/core/net/connection.h"

typedef struct {
    uint64_t began_ms; /* 0 until a link has been open */
} Vigil;

/* Call after each update, for as long as the answer is awaited. Gives false once the uplink's
 * patience has run out. `awaited` ends the sentence "The server is there, but has not ...". */
bool vigil_keep(Vigil *vigil, const Uplink *uplink, const char *awaited, Refusal *why);
