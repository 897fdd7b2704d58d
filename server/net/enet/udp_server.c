#include "server/net/enet/udp_server.h"

#include "common/net/discovery.h"
#include "common/net/enet/packet_filter.h"
#include "common/text/unicode.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/lobby/room_list.h"
#include "server/net/enet/connect_limiter.h"
#include "server/net/enet/wildcard_socket.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

enum {
    NETWORKS_KEPT_MS = 10000, /* then they are read again, as a laptop may change networks */
    RECEIVE_BUFFER = 4 << 20,
    SEND_BUFFER = 4 << 20, /* a tick's snapshots are sent faster than a network takes them */
    RECEIVE_BUFFER_PER_CLIENT = 1024, /* what Linux counts for one small datagram */
    MAX_WILDCARD_READS = 2048,        /* in one poll */
    /* Addresses in use at once. Loopback has millions, so it may not take every place. */
    MAX_HOSTS = 64,
    MAX_LOOPBACK_HOSTS = 16,
};

typedef struct {
    UdpTransport udp;
    const Server *server;
    ConnectLimiter limiter;
    int wildcard; /* the socket that is bound to 0.0.0.0, or -1 */
    /* For LAN discovery. */
    char name[MAX_NAME + 1];
    uint32_t instance; /* random; tells a client that two addresses are the same server */
    LocalNetworks networks;
    uint64_t networks_read_ms;
    TokenBucket replies;
} UdpServer;

/* ---- Sockets ---- */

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

static void tune_socket(int socket, uint32_t clients, bool should_warn) {
    size_t granted = os_set_receive_buffer(socket, RECEIVE_BUFFER);
    if (should_warn && granted / RECEIVE_BUFFER_PER_CLIENT < clients)
        log_line(LOG_WARNING,
                 "the system's UDP buffer is enough for about %zu clients that steer; for more, "
                 "raise net.core.rmem_max to %d",
                 granted / RECEIVE_BUFFER_PER_CLIENT, RECEIVE_BUFFER);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SEND_BUFFER);
    /* ENet stops reading at an empty datagram, and fails at an oversized one. */
    if (!os_filter_datagrams(socket, sizeof(ENetProtocolHeader), ENET_PROTOCOL_MAXIMUM_MTU) &&
        should_warn)
        log_line(LOG_WARNING, "this system does not filter datagrams, so junk can delay players");
}

/* Returns NULL, with errno set, on failure. */
static UdpHost *open_host(UdpServer *self, NetAddress address) {
    const Settings *settings = self->server->settings;
    UdpHost *host = udp_transport_add_host(&self->udp, connect_limiter_slot_count(settings));
    if (!host) return NULL;
    host->enet->address = (ENetAddress){address.ipv4, address.port};
    if ((self->wildcard < 0 || wildcard_socket_share_port(host->socket)) &&
        enet_socket_bind(host->socket, &host->enet->address) == 0) {
        tune_socket(host->socket, settings->max_clients, false);
        return host;
    }
    int error = errno;
    udp_transport_remove_host(&self->udp, self->udp.hosts.count - 1);
    errno = error;
    return NULL;
}

static UdpHost *find_or_open_host(UdpServer *self, NetAddress address) {
    size_t on_loopback = 0;
    for (size_t i = 0; i < self->udp.hosts.count; i++) {
        NetAddress bound = address_from_enet(self->udp.hosts.items[i]->enet->address);
        if (address_same_host(bound, address)) return self->udp.hosts.items[i];
        on_loopback += address_is_loopback(bound);
    }
    bool is_full = self->udp.hosts.count == MAX_HOSTS ||
                   (address_is_loopback(address) && on_loopback == MAX_LOOPBACK_HOSTS);
    UdpHost *host = is_full ? NULL : open_host(self, address);
    if (!host)
        log_rate_limited(
            LOG_WARNING, "a client cannot be served at %s: %s", address_host(address).text,
            is_full ? "too many of this computer's addresses are in use" : strerror(errno));
    return host;
}

/* Without its hosts, an idle server has only the wildcard socket to wait for. */
static void close_unused_hosts(UdpServer *self) {
    for (size_t i = self->udp.hosts.count; i-- > 0;) {
        UdpHost *host = self->udp.hosts.items[i];
        if (!host->has_received && udp_host_is_idle(host))
            udp_transport_remove_host(&self->udp, i);
        else
            host->has_received = false;
    }
}

static bool bind_port(UdpServer *self, const AddressList *choices, Error *err) {
    const Settings *settings = self->server->settings;
    Transport *transport = &self->udp.base;
    if (!udp_transport_read_in_batches(&self->udp))
        return explain_bind_failure(settings, errno, err);
    for (size_t i = 0; i < choices->count; i++) {
        if (address_is_any(choices->items[i]))
            transport->socket = self->wildcard = wildcard_socket_open(choices->items[i].port);
        else if (!choices->items[i].is_ipv6 && open_host(self, choices->items[i]))
            transport->socket = self->udp.hosts.items[0]->socket;
        if (transport->socket >= 0 || errno != EADDRNOTAVAIL) break;
    }
    ENetAddress bound;
    if (transport->socket < 0 || enet_socket_get_address(transport->socket, &bound) != 0)
        return explain_bind_failure(settings, errno, err);
    transport->address = address_from_enet(bound);
    tune_socket(transport->socket, settings->max_clients, true);
    return true;
}

/* ---- Discovery ---- */

static bool is_on_lan(UdpServer *self, NetAddress address, uint64_t now_ms) {
    if (!self->networks_read_ms || now_ms - self->networks_read_ms > NETWORKS_KEPT_MS) {
        self->networks = local_networks();
        self->networks_read_ms = now_ms;
    }
    return address_is_local(&self->networks, address);
}

/* Replies if the datagram is a discovery request, but never to an internet address. */
static void reply_to_discovery(UdpServer *self, int socket, const Datagram *datagram) {
    static const Rate reply_rate = {.per_second = 500, .burst = 500};
    const Server *server = self->server;
    Message request;
    if (!self->udp.base.is_discoverable ||
        !discovery_read(datagram->bytes, MSG_DISCOVER, &request) ||
        !is_on_lan(self, datagram->sender, server->now_ms) ||
        !token_bucket_take(&self->replies, reply_rate, 1, server->now_ms))
        return;
    size_t rooms = rooms_count(server);
    Message answer = {MSG_DISCOVER_REPLY,
                      .here = {.token = request.discover.token,
                               .instance = self->instance,
                               .name = self->name,
                               .oldest = PROTOCOL_OLDEST,
                               .newest = PROTOCOL_NEWEST,
                               .clients = server->connected,
                               .rooms = rooms < UINT16_MAX ? (uint32_t)rooms : UINT16_MAX,
                               .has_password = server->settings->password[0] != 0}};
    Buffer reply = {0};
    if (discovery_write_reply(&reply, &answer, datagram->bytes.size))
        datagram_reply(socket, datagram, buffer_bytes(&reply));
    buffer_free(&reply);
}

/* ---- The transport ---- */

static bool on_unknown_sender(UdpHost *host, Bytes bytes, ENetAddress from) {
    UdpServer *self = (UdpServer *)host->udp;
    if (packet_filter_is_connect(bytes))
        return connect_limiter_reserve_slot(&self->limiter, host, from, self->server->now_ms);
    Datagram datagram = {bytes, address_from_enet(from),
                         .local = address_from_enet(host->enet->address)};
    reply_to_discovery(self, host->socket, &datagram);
    return false;
}

/* The wildcard socket gets broadcasts, and whatever is sent to an address that has no host yet. */
static void read_wildcard(UdpServer *self) {
    Transport *transport = &self->udp.base;
    uint8_t space[ENET_PROTOCOL_MAXIMUM_MTU];
    Datagram datagram;
    for (int reads = 0; reads < MAX_WILDCARD_READS; reads++) {
        if (!wildcard_socket_read(self->wildcard, space, sizeof space, &datagram)) return;
        datagram.local.port = transport->address.port;
        bool is_connect = !datagram.is_broadcast && packet_filter_is_connect(datagram.bytes);
        UdpHost *host = is_connect ? find_or_open_host(self, datagram.local) : NULL;
        if (host) {
            ENetAddress from = {datagram.sender.ipv4, datagram.sender.port};
            udp_host_take_datagram(host, (ReceivedDatagram){space, datagram.bytes.size, from});
            continue;
        }
        transport->received.datagrams++;
        transport->received.bytes += datagram.bytes.size;
        reply_to_discovery(self, self->wildcard, &datagram);
    }
}

static void poll_and_sweep(Transport *transport, const TransportListener *listener) {
    UdpServer *self = (UdpServer *)transport;
    udp_transport_poll(transport, listener);
    if (self->wildcard >= 0) {
        close_unused_hosts(self);
        read_wildcard(self);
    }
    connect_limiter_sweep(&self->limiter, self->server->now_ms);
}

static void destroy(Transport *transport) {
    UdpServer *self = (UdpServer *)transport;
    if (self->wildcard >= 0) enet_socket_destroy(self->wildcard);
    udp_transport_free(&self->udp);
    free(self);
}

Transport *udp_server_create(const Server *server, const AddressList *choices, Error *err) {
    UdpServer *self = calloc(1, sizeof *self);
    if (!self) {
        error_out_of_memory(err);
        return NULL;
    }
    udp_transport_init(&self->udp);
    connect_limiter_init(&self->limiter, &self->udp, server->settings);
    self->server = server;
    self->wildcard = -1;
    Transport *transport = &self->udp.base;
    if (!bind_port(self, choices, err)) {
        destroy(transport);
        return NULL;
    }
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
