/* A native client's Transport over a WebSocket. It owns one socket, on which it first asks for the
 * upgrade and then has one peer. */
#include "common/net/websocket/handshake.h"
#include "common/net/websocket/websocket_peer.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef enum { CLIENT_UPGRADING, CLIENT_OPEN, CLIENT_FAILED } ClientPhase;

typedef struct {
    Transport base;
    ClientPhase phase;
    NetAddress server;
    Buffer request, response; /* what is still to be sent, and what has arrived */
    WebSocketAccept expected;
    Refusal refusal;
    WebSocketPeer peer;
} WebSocketClient;

/* Returns false if the connection has failed. While it is being made, the socket takes nothing. */
static bool send_request(WebSocketClient *self) {
    if (self->request.size == 0) return true;
    ssize_t sent = send(self->base.socket, self->request.data, self->request.size, MSG_NOSIGNAL);
    if (sent > 0) buffer_drop_front(&self->request, (size_t)sent);
    return sent > 0 || errno == EAGAIN;
}

/* Returns false if no more will arrive. */
static bool receive_response(WebSocketClient *self) {
    uint8_t block[MAX_UPGRADE_RESPONSE];
    ssize_t size = recv(self->base.socket, block, sizeof block, 0);
    if (size > 0) buffer_append(&self->response, (Bytes){block, (size_t)size});
    return size > 0 || (size < 0 && errno == EAGAIN);
}

static ClientPhase continue_upgrade(WebSocketClient *self) {
    if (!send_request(self)) return CLIENT_FAILED;
    if (self->request.size > 0) return CLIENT_UPGRADING;
    bool is_at_end = !receive_response(self);
    Bytes input = buffer_bytes(&self->response);
    if (is_at_end && input.size == 0) return CLIENT_FAILED;
    switch (upgrade_read_response(&input, is_at_end, &self->expected, &self->refusal)) {
    case UPGRADE_INCOMPLETE:
        return CLIENT_UPGRADING;
    case UPGRADE_REFUSED:
        self->base.refusal = &self->refusal;
        return CLIENT_FAILED;
    case UPGRADE_ACCEPTED:
        break;
    }
    if (!websocket_peer_init(&self->peer, &self->base, self->base.socket, true, input))
        return CLIENT_FAILED;
    self->peer.base.address = self->server;
    return CLIENT_OPEN;
}

static void client_poll(Transport *transport, const TransportListener *listener) {
    WebSocketClient *self = (WebSocketClient *)transport;
    if (self->phase == CLIENT_UPGRADING) {
        self->phase = continue_upgrade(self);
        if (self->phase == CLIENT_OPEN) listener->on_connect(listener->context, &self->peer.base);
        if (self->phase == CLIENT_FAILED)
            listener->on_disconnect(listener->context, &self->peer.base, 0);
    }
    if (self->phase != CLIENT_OPEN) return;
    self->peer.is_readable = true;
    websocket_peer_poll(&self->peer, listener, MAX_FRAMES_PER_POLL, websocket_now_ms());
    /* Frames that Ferry never sends are a response that makes no sense. */
    if (self->peer.problem && !self->peer.reason) transport->refusal = &self->refusal;
}

static void client_flush(Transport *transport) {
    WebSocketClient *self = (WebSocketClient *)transport;
    /* If this fails, so does the next poll. */
    if (self->phase == CLIENT_UPGRADING) send_request(self);
    if (self->phase == CLIENT_OPEN) websocket_peer_flush(&self->peer, websocket_now_ms());
}

static void client_destroy(Transport *transport) {
    WebSocketClient *self = (WebSocketClient *)transport;
    if (transport->socket >= 0) close(transport->socket);
    websocket_peer_free(&self->peer);
    buffer_free(&self->request);
    buffer_free(&self->response);
    free(self);
}

/* Returns a socket that has begun to connect, or -1. */
static int open_socket(NetAddress server) {
    struct sockaddr_in ipv4 = {AF_INET, htons(server.port), .sin_addr = {server.ipv4}};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(server.port)};
    memcpy(&ipv6.sin6_addr, server.ipv6, sizeof server.ipv6);
    int opened =
        socket(server.is_ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0) return -1;
    int result = server.is_ipv6 ? connect(opened, (struct sockaddr *)&ipv6, sizeof ipv6)
                                : connect(opened, (struct sockaddr *)&ipv4, sizeof ipv4);
    if (result == 0 || errno == EINPROGRESS) return opened;
    close(opened);
    return -1;
}

Transport *websocket_connect(NetAddress server, const char *host, const char *path) {
    WebSocketClient *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->base = websocket_transport_base();
    self->base.poll = client_poll;
    self->base.flush = client_flush;
    self->base.destroy = client_destroy;
    self->base.socket = open_socket(server);
    self->server = server;
    self->expected = upgrade_write_request(&self->request, host, path);
    if (self->base.socket >= 0 && !self->request.failed) return &self->base;
    client_destroy(&self->base);
    return NULL;
}
