/* The Transport over the browser's WebSocket. A page connects only to its own server and to the
 * other nodes of its fleet. The browser looks up their names, so the addresses that the client core
 * passes around mean nothing here. */
#include "client/web/platform/socket.h"

#include "client/core/os/os_posix.h"
#include "client/web/platform/linkage.h"

#include <stdlib.h>

/* `root` is the link of a node's page, or empty for the page's own server. Returns 0 on failure. */
WEB_IMPORT(socket, open) int socket_open(const char *root);
WEB_IMPORT(socket, has_opened) bool socket_has_opened(int socket);
/* Returns 0 until the socket has closed and its last message has been received. */
WEB_IMPORT(socket, close_code) int socket_close_code(int socket);
WEB_IMPORT(socket, receive) bool socket_receive(int socket, Buffer *message);
WEB_IMPORT(socket, send) void socket_send(int socket, int channel, const void *data, size_t size);
WEB_IMPORT(socket, queued_bytes) size_t socket_queued_bytes(int socket);
WEB_IMPORT(socket, round_trip_ms) uint32_t socket_round_trip_ms(int socket);
WEB_IMPORT(socket, close) void socket_close(int socket, int code);
WEB_IMPORT(socket, release) void socket_release(int socket);

/* Behind this much, an input would arrive too late to be of use. */
enum { MAX_QUEUED_FOR_FAST = 16 << 10 };

/* The secure link holds only so much between two reads. */
enum { MAX_MESSAGES_PER_POLL = 128 };

typedef struct {
    Transport base;
    Peer peer;
    bool has_connected, has_ended;
    uint64_t active_ms;
} PageTransport;

static void poll_socket(Transport *transport, const TransportListener *listener) {
    PageTransport *page = (PageTransport *)transport;
    if (page->has_ended) return;
    if (!page->has_connected && socket_has_opened(transport->socket)) {
        page->has_connected = true;
        listener->on_connect(listener->context, &page->peer);
    }
    Buffer message = {0};
    for (size_t i = 0; i < MAX_MESSAGES_PER_POLL && !page->has_ended; i++) {
        buffer_clear(&message);
        if (!socket_receive(transport->socket, &message)) break;
        transport->received.bytes += message.size;
        if (message.size > 0 && message.data[0] < CHANNEL_COUNT)
            listener->on_packet(listener->context, &page->peer, (Channel)message.data[0],
                                bytes_after(buffer_bytes(&message), 1));
    }
    buffer_free(&message);
    int code = socket_close_code(transport->socket), reason = code - CLOSE_CODE_BASE;
    if (code == 0 || page->has_ended) return;
    page->has_ended = true;
    bool is_known = reason >= DISCONNECT_NORMAL && reason <= DISCONNECT_NOT_READING;
    listener->on_disconnect(listener->context, &page->peer,
                            is_known ? (DisconnectReason)reason : 0);
}

static bool send_packet(Peer *peer, Channel channel, Bytes packet) {
    Transport *transport = peer->transport;
    size_t queued = socket_queued_bytes(transport->socket);
    if (channel == CHANNEL_FAST && queued > MAX_QUEUED_FOR_FAST) return true;
    if (queued > MAX_QUEUED_BYTES) return false;
    socket_send(transport->socket, (int)channel, packet.data, packet.size);
    transport->sent.bytes += packet.size + 1;
    return true;
}

/* The browser transmits each message as soon as it can. */
static void flush(Transport *transport) {
    (void)transport;
}

static void disconnect(Peer *peer) {
    socket_close(peer->transport->socket, CLOSE_CODE_BASE + DISCONNECT_NORMAL);
}

static void close_peer(Peer *peer, DisconnectReason reason) {
    socket_close(peer->transport->socket, CLOSE_CODE_BASE + (int)reason);
    ((PageTransport *)peer->transport)->has_ended = true;
    peer->owner = NULL;
}

static void mark_active(Peer *peer) {
    ((PageTransport *)peer->transport)->active_ms = os_now_ms();
}

static PeerStats peer_stats(const Peer *peer) {
    const PageTransport *page = (const PageTransport *)peer->transport;
    return (PeerStats){socket_round_trip_ms(page->base.socket),
                       .silent_ms = (uint32_t)(os_now_ms() - page->active_ms)};
}

static void destroy(Transport *transport) {
    socket_close(transport->socket, CLOSE_CODE_BASE + DISCONNECT_NORMAL);
    socket_release(transport->socket);
    free(transport);
}

static Transport *open_transport(const char *root) {
    PageTransport *page = malloc(sizeof *page);
    if (!page) return NULL;
    *page = (PageTransport){{poll_socket, send_packet, flush, disconnect, close_peer, mark_active,
                             peer_stats, .destroy = destroy, .kind = TRANSPORT_WEBSOCKET,
                             .socket = socket_open(root)},
                            {&page->base, .is_compatible = true},
                            .active_ms = os_now_ms()};
    if (page->base.socket) return &page->base;
    free(page);
    return NULL;
}

Transport *websocket_connect(NetAddress server, const char *host, const char *path) {
    (void)server, (void)host, (void)path;
    return open_transport("");
}

Transport *websocket_connect_to_node(const ServerUrl *node) {
    return open_transport(node->text);
}

Transport *udp_connect(NetAddress server) {
    (void)server;
    return NULL;
}

/* libsodium's portable code, which is all that WebAssembly has, needs no setting up. */
bool net_init(Error *err) {
    (void)err;
    return true;
}

/* A page never sleeps, and has no standard input. */
bool os_poll(const int *sockets, size_t count, bool with_stdin, int timeout_ms) {
    (void)sockets, (void)count, (void)with_stdin, (void)timeout_ms;
    return false;
}

struct DnsLookup {
    AddressList found;
};

DnsLookup *dns_lookup_start(const char *host, uint16_t port) {
    (void)host;
    DnsLookup *lookup = malloc(sizeof *lookup);
    if (lookup) *lookup = (DnsLookup){{{{.port = port}}, .count = 1}};
    return lookup;
}

bool dns_lookup_poll(DnsLookup *lookup, AddressList *found) {
    *found = lookup->found;
    return true;
}

void dns_lookup_release(DnsLookup *lookup) {
    free(lookup);
}
