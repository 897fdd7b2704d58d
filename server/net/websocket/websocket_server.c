#include "server/net/websocket/websocket_server.h"

#include "common/net/websocket/websocket_peer.h"
#include "server/base/log.h"
#include "server/session/connect_rate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    SPARE_SOCKETS = 160,    /* beyond the slots, for those that have just arrived or are closing */
    LINGER_MS = 1000,       /* how long a closed peer has to read its close frame */
    FRAMES_PER_POLL = 8192, /* shared among the sockets that are readable */
    MIN_FRAMES_PER_POLL = 8,
};

typedef struct {
    WebSocketPeer peer;
    bool is_new; /* no poll has seen it yet */
    size_t address_group;
    uint64_t release_ms; /* 0 until a poll has found it closed */
    void (*release)(void *context);
    void *context;
} ServerPeer;

typedef struct {
    Transport base;
    Server *server;
    int epoll;
    struct epoll_event *events;  /* one for each socket that there may be */
    LIST_OF(ServerPeer *) peers; /* the oldest first */
    ConnectRate rate;
} WebSocketServer;

uint32_t websocket_server_max_sockets(const Settings *settings) {
    return connect_slot_count(settings) + SPARE_SOCKETS;
}

static void destroy_peer(WebSocketServer *self, ServerPeer *peer) {
    epoll_ctl(self->epoll, EPOLL_CTL_DEL, peer->peer.socket, NULL);
    websocket_peer_free(&peer->peer);
    peer->release(peer->context);
    free(peer);
}

static void remove_peer(WebSocketServer *self, size_t index) {
    ServerPeer *peer = self->peers.items[index];
    LIST_REMOVE(self->peers, index);
    destroy_peer(self, peer);
}

/* ---- Admitting peers ---- */

static void refuse_as_busy(WebSocketServer *self, ServerPeer *peer) {
    self->server->metrics.errors[REASON_TOO_MANY_HANDSHAKES]++;
    self->base.close(&peer->peer.base, DISCONNECT_TOO_MANY_HANDSHAKES);
}

/* Returns whether one more socket fits, after releasing a closed one if that is needed. */
static bool make_space(WebSocketServer *self) {
    if (self->peers.count < websocket_server_max_sockets(self->server->settings)) return true;
    for (size_t i = 0; i < self->peers.count; i++) {
        if (!self->peers.items[i]->peer.is_closed) continue;
        remove_peer(self, i);
        return true;
    }
    return false;
}

void websocket_server_adopt(Transport *transport, const UpgradedSocket *upgraded) {
    WebSocketServer *self = (WebSocketServer *)transport;
    ServerPeer *peer = malloc(sizeof *peer);
    if (!peer) {
        upgraded->release(upgraded->context);
        return;
    }
    NetAddress address = upgraded->address;
    if (address.is_ipv6) address = address_from_ipv6(address.ipv6, address.port);
    *peer = (ServerPeer){.is_new = true,
                         .address_group = connect_rate_group(&self->rate, address),
                         .release = upgraded->release,
                         .context = upgraded->context};
    if (websocket_peer_init(&peer->peer, transport, upgraded->socket, false, upgraded->early)) {
        peer->peer.base.address = address;
        struct epoll_event event = {EPOLLIN, {.ptr = peer}};
        if (make_space(self) &&
            epoll_ctl(self->epoll, EPOLL_CTL_ADD, upgraded->socket, &event) == 0 &&
            LIST_PUSH(self->peers, peer))
            return;
        refuse_as_busy(self, peer);
    }
    destroy_peer(self, peer);
}

static bool is_evictable(const ServerPeer *peer) {
    return peer->peer.base.owner && !peer->peer.base.is_logged_in;
}

/* When the slots run out, the address with the most peers not yet logged in loses its oldest. */
static void evict_if_full(WebSocketServer *self, const TransportListener *listener) {
    uint32_t slots = connect_slot_count(self->server->settings);
    if (self->peers.count <= slots) return;
    uint16_t counts[ADDRESS_GROUPS] = {0};
    size_t taken = 0, largest = 0;
    for (size_t i = 0; i < self->peers.count; i++) {
        const ServerPeer *peer = self->peers.items[i];
        taken += peer->peer.base.owner != NULL;
        if (is_evictable(peer) && ++counts[peer->address_group] > counts[largest])
            largest = peer->address_group;
    }
    for (size_t i = 0; i < self->peers.count && taken > slots; i++) {
        ServerPeer *peer = self->peers.items[i];
        if (peer->address_group != largest || !is_evictable(peer)) continue;
        listener->on_evict(listener->context, &peer->peer.base);
        return;
    }
}

static void admit(WebSocketServer *self, ServerPeer *peer, const TransportListener *listener) {
    peer->is_new = false;
    if (!connect_rate_take(&self->rate, peer->address_group, self->server->now_ms)) {
        refuse_as_busy(self, peer);
        return;
    }
    listener->on_connect(listener->context, &peer->peer.base);
    if (peer->peer.base.owner) evict_if_full(self, listener);
}

/* ---- The transport ---- */

static void report_problem(WebSocketServer *self, const WebSocketPeer *peer) {
    Reason reason = peer->reason == DISCONNECT_NOT_READING ? REASON_NOT_READING : REASON_MALFORMED;
    self->server->metrics.errors[reason]++;
    log_rate_limited(LOG_INFO, "%s: dropped, as its WebSocket sent %s (%s)",
                     address_with_port(peer->base.address).text, peer->problem,
                     reason_name(reason));
}

/* Returns whether a closed peer's socket can be released. */
static bool has_lingered(ServerPeer *peer, uint64_t now_ms) {
    if (!peer->release_ms) peer->release_ms = now_ms + LINGER_MS;
    return websocket_peer_drain(&peer->peer) || now_ms >= peer->release_ms;
}

/* One system call finds the sockets that are readable. Returns how many frames each may deliver. */
static uint32_t mark_readable(WebSocketServer *self) {
    int count = epoll_wait(self->epoll, self->events, (int)self->peers.count, 0);
    for (int i = 0; i < count; i++)
        ((ServerPeer *)self->events[i].data.ptr)->peer.is_readable = true;
    uint32_t share = FRAMES_PER_POLL / (uint32_t)(count > 0 ? count : 1);
    if (share < MIN_FRAMES_PER_POLL) return MIN_FRAMES_PER_POLL;
    return share < MAX_FRAMES_PER_POLL ? share : MAX_FRAMES_PER_POLL;
}

static void server_poll(Transport *transport, const TransportListener *listener) {
    WebSocketServer *self = (WebSocketServer *)transport;
    if (self->peers.count == 0) return;
    uint32_t max_frames = mark_readable(self);
    uint64_t now_ms = websocket_now_ms();
    for (size_t i = 0; i < self->peers.count;) {
        ServerPeer *peer = self->peers.items[i];
        if (peer->is_new) admit(self, peer, listener);
        if (!peer->peer.is_closed) {
            websocket_peer_poll(&peer->peer, listener, max_frames, now_ms);
            if (peer->peer.problem) report_problem(self, &peer->peer);
        }
        if (peer->peer.is_closed && has_lingered(peer, now_ms))
            remove_peer(self, i);
        else
            i++;
    }
}

static void server_flush(Transport *transport) {
    WebSocketServer *self = (WebSocketServer *)transport;
    uint64_t now_ms = websocket_now_ms();
    for (size_t i = 0; i < self->peers.count; i++)
        if (!self->peers.items[i]->is_new)
            websocket_peer_flush(&self->peers.items[i]->peer, now_ms);
}

static bool server_has_no_peers(const Transport *transport) {
    return ((const WebSocketServer *)transport)->peers.count == 0;
}

static void server_destroy(Transport *transport) {
    WebSocketServer *self = (WebSocketServer *)transport;
    while (self->peers.count > 0) remove_peer(self, self->peers.count - 1);
    if (self->epoll >= 0) close(self->epoll);
    free(self->peers.items);
    free(self->events);
    free(self);
}

Transport *websocket_server_create(Server *server, Error *err) {
    WebSocketServer *self = calloc(1, sizeof *self);
    if (!self) {
        error_out_of_memory(err);
        return NULL;
    }
    self->base = websocket_transport_base();
    self->base.poll = server_poll;
    self->base.flush = server_flush;
    self->base.is_idle = server_has_no_peers;
    self->base.destroy = server_destroy;
    self->server = server;
    connect_rate_init(&self->rate, server->settings);
    self->events = calloc(websocket_server_max_sockets(server->settings), sizeof *self->events);
    self->epoll = self->events ? epoll_create1(EPOLL_CLOEXEC) : -1;
    if (self->epoll >= 0) return &self->base;
    error_set(err, REASON_SYSTEM, "The server cannot start: %s.", strerror(errno));
    server_destroy(&self->base);
    return NULL;
}
