#include "server/net/enet/udp_server.h"

#include "common/net/discovery.h"
#include "common/net/enet/packet_filter.h"
#include "common/text/unicode.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/net/enet/connect_limiter.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

enum {
    NETWORKS_KEPT_MS = 10000, /* then they are read again, as a laptop may change networks */
    RECEIVE_BUFFER = 4 << 20,
    RECEIVE_BUFFER_PER_CLIENT = 1024, /* what Linux counts for one small datagram */
};

typedef struct {
    UdpTransport udp;
    const Server *server;
    ConnectLimiter limiter;
    /* For LAN discovery. */
    char name[MAX_NAME + 1];
    uint32_t instance; /* random; tells a client that two addresses are the same server */
    LocalNetworks networks;
    uint64_t networks_read_ms;
    TokenBucket replies;
} UdpServer;

static bool resolve_bind(const Settings *settings, NetAddress *address, Error *err) {
    const char *colon = strchr(settings->bind, ':');
    if (colon && strchr(colon + 1, ':'))
        return error_set(err, REASON_BAD_ADDRESS,
                         "%s is an IPv6 address, and Ferry speaks only IPv4. Bind an IPv4 address, "
                         "such as 0.0.0.0.",
                         settings->bind);
    if (colon)
        return error_set(err, REASON_BAD_ADDRESS,
                         "--bind takes an address alone. Give the port with --port.");
    return transport_resolve(settings->bind, address) ||
           error_set(err, REASON_BAD_ADDRESS,
                     "\"%s\" is not an address. Bind an IPv4 address, such as 0.0.0.0.",
                     settings->bind);
}

static bool explain_bind_failure(const Settings *settings, int error, Error *err) {
    if (error == EADDRINUSE)
        return error_set(
            err, REASON_SYSTEM,
            "UDP port %u is already in use, perhaps by another Ferry server. Stop that, "
            "or choose another port with --port.",
            settings->port);
    if (error == EADDRNOTAVAIL)
        return error_set(
            err, REASON_SYSTEM,
            "%s is not an address of this computer. Bind one that is, or 0.0.0.0 for all.",
            settings->bind);
    return error_set(err, REASON_SYSTEM,
                     "UDP port %u cannot be opened: %s. Choose another with --port.",
                     settings->port, strerror(error));
}

static void tune_socket(int socket, uint32_t clients) {
    size_t granted = os_set_receive_buffer(socket, RECEIVE_BUFFER);
    if (granted / RECEIVE_BUFFER_PER_CLIENT < clients)
        log_line(LOG_WARNING,
                 "the system's UDP buffer is enough for about %zu clients that steer; for more, "
                 "raise net.core.rmem_max to %d",
                 granted / RECEIVE_BUFFER_PER_CLIENT, RECEIVE_BUFFER);
    /* ENet stops reading at an empty datagram, and fails at an oversized one. */
    if (!os_filter_datagrams(socket, sizeof(ENetProtocolHeader), ENET_PROTOCOL_MAXIMUM_MTU))
        log_line(LOG_WARNING, "this system does not filter datagrams, so junk can delay players");
}

static bool is_on_lan(UdpServer *self, NetAddress address, uint64_t now_ms) {
    if (!self->networks_read_ms || now_ms - self->networks_read_ms > NETWORKS_KEPT_MS) {
        self->networks = local_networks();
        self->networks_read_ms = now_ms;
    }
    return address_is_local(&self->networks, address);
}

/* Replies if the datagram is a discovery request, but never to an internet address. */
static void reply_to_discovery(UdpServer *self, const ENetHost *host, Bytes datagram) {
    static const Rate reply_rate = {.per_second = 500, .burst = 500};
    const Server *server = self->server;
    Message request;
    if (!discovery_read(datagram, MSG_DISCOVER, &request) ||
        !is_on_lan(self, address_from_enet(host->receivedAddress), server->now_ms) ||
        !token_bucket_take(&self->replies, reply_rate, 1, server->now_ms))
        return;
    Message answer = {MSG_DISCOVER_REPLY,
                      .here = {.token = request.discover.token,
                               .instance = self->instance,
                               .name = self->name,
                               .oldest = PROTOCOL_OLDEST,
                               .newest = PROTOCOL_NEWEST,
                               .clients = server->connected,
                               .rooms = (uint32_t)server->rooms.count,
                               .has_password = server->settings->password[0] != 0}};
    Buffer reply = {0};
    if (discovery_write_reply(&reply, &answer, datagram.size))
        enet_socket_send(host->socket, &host->receivedAddress,
                         &(ENetBuffer){.data = reply.data, .dataLength = reply.size}, 1);
    buffer_free(&reply);
}

static bool on_unknown_sender(UdpTransport *udp, Bytes datagram) {
    UdpServer *self = (UdpServer *)udp;
    if (packet_filter_is_connect(datagram))
        return connect_limiter_reserve_slot(&self->limiter, udp->host->receivedAddress,
                                            self->server->now_ms);
    if (udp->base.is_discoverable) reply_to_discovery(self, udp->host, datagram);
    return false;
}

static void poll_and_sweep(Transport *transport, const TransportListener *listener) {
    UdpServer *self = (UdpServer *)transport;
    udp_transport_poll(transport, listener);
    connect_limiter_sweep(&self->limiter, self->server->now_ms);
}

static void destroy(Transport *transport) {
    UdpServer *self = (UdpServer *)transport;
    connect_limiter_free(&self->limiter);
    udp_transport_free(&self->udp);
    free(self);
}

static bool bind_port(UdpServer *self, const Settings *settings, Error *err) {
    NetAddress address = {.port = (uint16_t)settings->port};
    if (!resolve_bind(settings, &address, err)) return false;
    if (!udp_transport_init(&self->udp, &address, connect_limiter_slot_count(settings)))
        return explain_bind_failure(settings, errno, err);
    tune_socket(self->udp.base.socket, settings->max_clients);
    return connect_limiter_init(&self->limiter, &self->udp, settings) || error_out_of_memory(err);
}

Transport *udp_server_create(const Server *server, Error *err) {
    UdpServer *self = calloc(1, sizeof *self);
    if (!self) {
        error_out_of_memory(err);
        return NULL;
    }
    Transport *transport = &self->udp.base;
    if (!bind_port(self, server->settings, err)) {
        destroy(transport);
        return NULL;
    }
    self->server = server;
    const char *given = server->settings->server_name;
    char hostname[UV_MAXHOSTNAMESIZE] = "Ferry";
    if (!given[0]) uv_os_gethostname(hostname, &(size_t){sizeof hostname});
    text_copy(self->name, sizeof self->name, given[0] ? given : hostname);
    self->instance = randombytes_random();
    self->udp.on_unknown_sender = on_unknown_sender;
    transport->poll = poll_and_sweep;
    transport->destroy = destroy;
    transport->is_discoverable = server->settings->discovery;
    return transport;
}
