/* The server's UDP port: ENet's host and the connections on it, both of which the gateway owns.
 * porter.h says who gets a connection, and intake.h reads what comes on one. */
#pragma once

#include "server/net/enet/connect_limiter.h"
#include "server/net/enet/lan_discovery.h"

typedef struct {
    ENetHost *host;
    uv_loop_t *uv; /* for errands; the loop sets it */
    Server *server;
    const KeyPair *keys;
    Connections connections;
    ConnectLimiter limiter;
    LanDiscovery discovery;
    uint64_t handshake_ns; /* spent in this tick */
    uint64_t swept_ms;
    bool stopping;
} Gateway;

/* The lobby and the keys must outlive the gateway. */
bool gateway_open(Gateway *gateway, Server *server, const KeyPair *keys, Error *err);
void gateway_close(Gateway *gateway);

/* Neither waits. */
void gateway_poll(Gateway *gateway);
void gateway_flush(Gateway *gateway);

/* Tells every client that the server is stopping, and takes no more. */
void gateway_stop(Gateway *gateway);

/* Nobody is connected or connecting, so nothing will happen until a datagram arrives. */
bool gateway_is_idle(const Gateway *gateway);
