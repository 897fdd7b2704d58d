/* Connects the transports to the rest of the server. A packet takes one path:
 *
 *   Transport -> gateway.c (packet rate limit, decryption, pings) -> login.c, until the client has
 *   a session, and then deferred.c -> lobby/dispatch.c (the message switch) -> a handler
 *
 * The gateway owns the connections and the transports, and borrows the Server and the keys. */
#pragma once

#include "server/net/connection.h"

typedef struct {
    Transport *udp; /* NULL if the server listens at an IPv6 address other than :: */
    Transport *websocket;
    NetAddress address; /* where the server listens; without UDP, its port may still be 0 */
    uv_loop_t *uv;      /* for loading scenes in the background; the event loop sets it */
    Server *server;
    const KeyPair *keys;
    Connections connections; /* the oldest first */
    uint64_t handshake_ns;   /* spent in this tick */
    uint64_t swept_ms;
    bool stopping;
} Gateway;

/* Binds the UDP port, and makes the transports. Set `server` and `keys` first. A gateway that has
 * been freed may be opened again. */
bool gateway_open(Gateway *gateway, Error *err);
void gateway_free(Gateway *gateway);

/* Call these at the start and at the end of each tick. Neither blocks. */
void gateway_poll(Gateway *gateway);
void gateway_flush(Gateway *gateway);

/* Call when the database has answered between ticks. It handles the class requests that were
 * waiting for a code to be checked, which saves them a tick. */
void gateway_resume_classes(Gateway *gateway);

/* Tells every client that the server is stopping, and accepts no more. */
void gateway_stop(Gateway *gateway);

/* Whether nobody is connected or connecting, so that nothing happens until a datagram arrives or
 * a WebSocket is adopted. */
bool gateway_is_idle(const Gateway *gateway);
