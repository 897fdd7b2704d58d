/* One client's connection, from ENet's connect event to its end. The gateway owns connections. */
#pragma once

#include "common/link/wire.h"
#include "server/errand.h"

typedef struct {
    Wire wire;
    Lobby *lobby;
    Session *session; /* from its login until it begins to close */
    Errands errands;
    uint32_t address;
    char host[16];  /* that address in words */
    char label[24]; /* address and port, for the log */
    bool closing;
    uint64_t deadline_ms; /* for logging in or for closing */
    uint64_t heard_ms;
} Connection;

typedef LIST_OF(Connection *) Connections;

/* Gives NULL when memory has run out. */
Connection *connection_open(ENetPeer *peer, Lobby *lobby, const KeyPair *keys);

/* Parts it from its session, says why if there is a refusal, and hangs up. */
void connection_close(Connection *connection, const Refusal *why);

/* The same for a peer that would not hear: its slot and its queue go at the next sweep. */
void connection_drop(Connection *connection);
void connection_destroy(Connection *connection);

Outlet connection_outlet(Connection *connection);
