/* One client's connection to the server, from the transport's `on_connect` to its end. It owns its
 * link and its deferred messages, and borrows its session. The gateway owns all connections. */
#pragma once

#include "common/net/secure_link.h"
#include "server/net/deferred.h"

typedef struct {
    Session *session; /* from its login until it begins to close */
    DeferredQueue deferred;
    Buffer postponed_packets; /* The tick had no time left for their handshake. */
    TokenBucket packet_tokens;
    uint64_t received_ms; /* when its last authentic packet arrived */
    bool is_packet_paid;  /* tokens were taken for the first packet of the current datagram */
    bool closing;
    DisconnectReason disconnect_reason;
    SecureLink link;
    Server *server;
    uint64_t deadline_ms; /* for logging in, or for closing */
    AddressText label;    /* its address and port, for the log */
} Connection;

typedef LIST_OF(Connection *) Connections;

/* Becomes the peer's owner, and begins the handshake. Returns NULL when memory has run out. */
Connection *connection_create(Peer *peer, Server *server, const KeyPair *keys);
void connection_destroy(Connection *connection);

/* Detaches the session, sends `err` as a goodbye unless it is NULL, and begins to disconnect. */
void connection_close(Connection *connection, const Error *err);

/* Closes the connection of a peer that is not listening. The next sweep destroys it. */
void connection_drop(Connection *connection);

/* Drops it, counts an error, and has the transport tell the peer the reason. */
void connection_reject(Connection *connection, DisconnectReason reason);

Sender connection_sender(Connection *connection);
