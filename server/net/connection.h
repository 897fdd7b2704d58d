/* One client's connection, from ENet's connect event to its end. The gateway owns connections. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/enet/udp_transport.h"
#include "server/net/deferred.h"

typedef struct {
    Session *session; /* from its login until it begins to close */
    DeferredQueue deferred;
    Buffer early_packets; /* packets that wait while others shake hands */
    TokenBucket packet_tokens;
    uint64_t received_ms;
    bool charged; /* for a packet of the datagram in hand */
    bool closing;
    DisconnectReason disconnect_reason;
    Wire wire;
    Server *server;
    uint64_t deadline_ms; /* for logging in or for closing */
    uint32_t address;
    char host[16];  /* that address in words */
    char label[24]; /* address and port, for the log */
} Connection;

/* NULL if the peer has none. */
static inline Connection *connection_of(const ENetPeer *peer) {
    return peer->data ? (Connection *)((char *)peer->data - offsetof(Connection, wire)) : NULL;
}

typedef LIST_OF(Connection *) Connections;

/* Gives NULL when memory has run out. */
Connection *connection_create(ENetPeer *peer, Server *server, const KeyPair *keys);

/* Parts it from its session, says why if there is a refusal, and hangs up. */
void connection_close(Connection *connection, const Error *err);

/* The same for a peer that would not hear: its slot and its queue go at the next sweep. */
void connection_drop(Connection *connection);

/* Drops it for too many handshakes or for not reading, which ENet's disconnect will tell it. */
void connection_reject(Connection *connection, Reason reason);

void connection_destroy(Connection *connection);

Sender connection_sender(Connection *connection);
