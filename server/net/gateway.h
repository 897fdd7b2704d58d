/* Connects the transport to the rest of the server. A packet takes one path:
 *
 *   Transport -> gateway.c (packet rate limit, decryption, pings) -> login.c, until the client has
 *   a session, and then deferred.c -> lobby/dispatch.c (the message switch) -> a handler
 *
 * The gateway owns the connections and the transport, and borrows the Server and the keys. */
#pragma once

#include "server/net/connection.h"

typedef struct {
    Transport *transport;
    uv_loop_t *uv; /* for loading scenes in the background; the event loop sets it */
    Server *server;
    const KeyPair *keys;
    Connections connections; /* the oldest first */
    uint64_t handshake_ns;   /* spent in this tick */
    uint64_t swept_ms;
    bool stopping;
} Gateway;

void gateway_free(Gateway *gateway);

/* Call these at the start and at the end of each tick. Neither blocks. */
void gateway_poll(Gateway *gateway);
void gateway_flush(Gateway *gateway);

/* Tells every client that the server is stopping, and accepts no more. */
void gateway_stop(Gateway *gateway);

/* Whether nobody is connected or connecting, so that nothing happens until a datagram arrives. */
bool gateway_is_idle(const Gateway *gateway);
