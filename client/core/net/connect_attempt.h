/* One attempt to connect to a server, and the connection that results. Each attempt has a socket of
 * its own, so that it works even if this computer's address has changed since the last one.
 * It owns its transport and its link, and borrows the keys. */
#pragma once

#include "common/net/secure_link.h"

typedef struct {
    Transport *transport;
    const KeyPair *keys;
    SecureLink link;      /* its `peer` is NULL until the transport has connected */
    bool server_was_busy; /* the server had too many handshakes in progress */
    bool ended;           /* the transport timed out, or the server disconnected */
    bool has_received;    /* an authentic packet has arrived; the owner clears this */
    uint64_t last_event_ms;
} ConnectAttempt;

/* Returns NULL if no socket can be opened. */
ConnectAttempt *connect_attempt_create(NetAddress server, const KeyPair *keys);
void connect_attempt_destroy(ConnectAttempt *attempt);

/* Neither blocks. Read the received messages from `link`. */
void connect_attempt_receive(ConnectAttempt *attempt);
void connect_attempt_flush(ConnectAttempt *attempt);

bool connect_attempt_has_failed(const ConnectAttempt *attempt);
