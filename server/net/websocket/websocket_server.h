/* The server's Transport over WebSockets. It listens nowhere itself: server/web answers the HTTP
 * upgrade and then lends it the socket. protocol/WEBSOCKET.md describes what travels on it.
 * The caller destroys the transport, which borrows the Server. */
#pragma once

#include "common/net/transport.h"
#include "server/lobby/server.h"

/* A TCP socket on which the response "101 Switching Protocols" has been sent. */
typedef struct {
    int socket;
    NetAddress address; /* the client's, which is not the socket's if a trusted proxy forwards it */
    Bytes early;        /* what was read after the request; it is copied */
    /* Gives the socket back to be closed. It is called exactly once: from websocket_server_adopt,
     * or when the transport polls, flushes, closes a peer or is destroyed. */
    void (*release)(void *context);
    void *context;
} UpgradedSocket;

Transport *websocket_server_create(Server *server, Error *err);

/* Takes the socket in every case, and releases it at once if there is no space for it. The
 * transport is not idle while it has a socket, so the caller must see that the server ticks. */
void websocket_server_adopt(Transport *transport, const UpgradedSocket *upgraded);

/* The most sockets that the transport holds at one time. */
uint32_t websocket_server_max_sockets(const Settings *settings);
