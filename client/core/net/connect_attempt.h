/* One attempt to reach a server, on a socket of its own, so that it works whatever has become of
 * the last one's address. Whoever starts a dial ends it. */
#pragma once

#include "common/net/enet/udp_transport.h"

typedef struct {
    ENetHost *host;
    const KeyPair *keys;
    Wire wire;
    bool server_was_busy; /* the server had too many handshakes under way */
    bool connected;       /* the wire is attached */
    bool ended;           /* ENet has given up, or the server hung up */
    bool has_received;    /* something authentic has arrived; the owner clears this */
    uint64_t last_event_ms;
} ConnectAttempt;

/* Gives NULL if no socket can be had. */
ConnectAttempt *connect_attempt_create(ENetAddress server, const KeyPair *keys);
void connect_attempt_destroy(ConnectAttempt *attempt);

/* Neither waits. Messages are then taken from `wire.link`. */
void connect_attempt_receive(ConnectAttempt *attempt);
void connect_attempt_flush(ConnectAttempt *attempt);

bool connect_attempt_has_failed(const ConnectAttempt *attempt);
