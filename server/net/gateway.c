#include "server/net/gateway.h"

#include "common/net/enet/packet_filter.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/net/overload.h"
#include "server/net/receive.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    SWEEP_EVERY_MS = 250,
    RECEIVE_BUFFER = 4 << 20,
    RECEIVE_BUFFER_PER_CLIENT = 1024, /* what Linux counts for one small datagram */
};

static bool resolve_bind(const Settings *settings, ENetAddress *address, Error *err) {
    address->port = (enet_uint16)settings->port;
    const char *colon = strchr(settings->bind, ':');
    if (colon && strchr(colon + 1, ':'))
        return error_set(err, REASON_BAD_ADDRESS,
                         "%s is an IPv6 address, and Ferry speaks only IPv4. Bind an IPv4 address, "
                         "such as 0.0.0.0.",
                         settings->bind);
    if (colon)
        return error_set(err, REASON_BAD_ADDRESS,
                         "--bind takes an address alone. Give the port with --port.");
    return enet_address_set_host(address, settings->bind) == 0 ||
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

static void tune_socket(ENetSocket socket, uint32_t clients) {
    size_t granted = system_set_receive_buffer(socket, RECEIVE_BUFFER);
    if (granted / RECEIVE_BUFFER_PER_CLIENT < clients)
        log_line(LOG_WARNING,
                 "the system's UDP buffer is enough for about %zu clients that steer; for more, "
                 "raise net.core.rmem_max to %d",
                 granted / RECEIVE_BUFFER_PER_CLIENT, RECEIVE_BUFFER);
    /* ENet takes an empty datagram for the end of what has come, and fails at an oversized one. */
    if (!system_filter_datagrams(socket, sizeof(ENetProtocolHeader), ENET_PROTOCOL_MAXIMUM_MTU))
        log_line(LOG_WARNING, "this system does not filter datagrams, so junk can delay players");
}

bool gateway_open(Gateway *gateway, Server *server, const KeyPair *keys, Error *err) {
    const Settings *settings = server->settings;
    *gateway = (Gateway){.server = server, .keys = keys};
    ENetAddress address;
    if (!resolve_bind(settings, &address, err)) return false;
    gateway->host = wire_create_host(&address, connect_limiter_slot_count(settings));
    if (!gateway->host) return explain_bind_failure(settings, errno, err);
    tune_socket(gateway->host->socket, settings->max_clients);
    gateway->discovery = lan_discovery_init(settings);
    if (connect_limiter_init(&gateway->limiter, gateway->host, settings)) return true;
    enet_host_destroy(gateway->host);
    return error_out_of_memory(err);
}

static void remove_connection(Gateway *gateway, const Connection *connection) {
    size_t index = 0;
    while (gateway->connections.items[index] != connection) index++;
    connection_destroy(gateway->connections.items[index]);
    LIST_REMOVE(gateway->connections, index);
}

void gateway_close(Gateway *gateway) {
    for (size_t i = 0; i < gateway->connections.count; i++)
        connection_destroy(gateway->connections.items[i]);
    free(gateway->connections.items);
    connect_limiter_free(&gateway->limiter);
    enet_host_destroy(gateway->host);
}

static bool is_worth_a_handshake(const Gateway *gateway, const ENetPeer *peer) {
    char host[16] = "";
    enet_address_get_host_ip(&peer->address, host, sizeof host);
    return bans_allow_handshake(&gateway->server->bans, host, gateway->server->now_ms);
}

static void accept_peer(Gateway *gateway, ENetPeer *peer) {
    if (!connect_limiter_allows_handshake(&gateway->limiter, peer)) {
        gateway->server->metrics.errors[REASON_TOO_MANY_HANDSHAKES]++;
        enet_peer_disconnect_now(peer, DISCONNECT_TOO_MANY_HANDSHAKES);
        return;
    }
    bool is_usable = peer->channelCount == CHANNEL_COUNT && peer->mtu >= WIRE_MTU;
    Connection *connection = is_usable && !gateway->stopping && is_worth_a_handshake(gateway, peer)
                                 ? connection_create(peer, gateway->server, gateway->keys)
                                 : NULL;
    if (!connection)
        enet_peer_disconnect_now(peer, DISCONNECT_NORMAL);
    else if (!LIST_PUSH(gateway->connections, connection))
        connection_destroy(connection);
}

static void handle_event(void *context, const ENetEvent *event) {
    Gateway *gateway = context;
    Connection *connection = connection_of(event->peer);
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        accept_peer(gateway, event->peer);
    else if (connection && event->type == ENET_EVENT_TYPE_DISCONNECT)
        remove_connection(gateway, connection);
    else if (connection && !connection->closing)
        receive_packet(gateway, connection, event->channelID,
                       (Bytes){event->packet->data, event->packet->dataLength});
}

static bool reserve_slot(Gateway *gateway, ENetAddress newcomer) {
    ENetPeer *victim;
    if (!connect_limiter_reserve_slot(&gateway->limiter, newcomer, gateway->server->now_ms,
                                      &victim))
        return false;
    if (!victim) return true;
    Connection *connection = connection_of(victim);
    if (connection) {
        connection_reject(connection, REASON_TOO_MANY_HANDSHAKES);
        remove_connection(gateway, connection);
    }
    enet_peer_reset(victim);
    return true;
}

static bool admits(void *context, ENetPeer *sender, Bytes datagram) {
    Gateway *gateway = context;
    if (sender) return !sender->data || receive_allows_datagram(gateway, connection_of(sender));
    if (packet_filter_is_connect(datagram))
        return reserve_slot(gateway, gateway->host->receivedAddress);
    if (gateway->server->settings->discovery && !gateway->stopping)
        lan_discovery_reply(&gateway->discovery, gateway->host, datagram, gateway->server);
    return false;
}

void gateway_poll(Gateway *gateway) {
    receive_begin_tick(gateway);
    wire_service(gateway->host, (WireListener){admits, handle_event, gateway});
    uint64_t now_ms = gateway->server->now_ms;
    if (now_ms - gateway->swept_ms < SWEEP_EVERY_MS) return;
    gateway->swept_ms = now_ms;
    overload_disconnect(&gateway->connections);
    connect_limiter_sweep(&gateway->limiter, now_ms);
    for (size_t i = gateway->connections.count; i-- > 0;) {
        const Connection *connection = gateway->connections.items[i];
        if (!connection->session && now_ms >= connection->deadline_ms)
            remove_connection(gateway, connection);
    }
}

static void close_broken(Connection *connection) {
    const SecureLink *link = &connection->wire.link;
    if (link->failure == LINK_FAILURE_VERSION)
        log_rate_limited(LOG_INFO, "%s: speaks protocol %u to %u, and this server %d to %d",
                         connection->label, link->remote_oldest, link->remote_newest,
                         PROTOCOL_OLDEST, PROTOCOL_NEWEST);
    if (link->failure == LINK_FAILURE_CORRUPT)
        log_rate_limited(LOG_INFO, "%s: dropped over a garbled or forged packet",
                         connection->label);
    if (link->failure == LINK_FAILURE_EXHAUSTED)
        log_rate_limited(LOG_WARNING, "%s: dropped, as memory or a counter ran out",
                         connection->label);
    if (link->failure == LINK_FAILURE_QUEUE_FULL) {
        log_rate_limited(LOG_WARNING,
                         "%s: dropped, as it does not take what it is sent (not_reading)",
                         connection->label);
        connection_reject(connection, REASON_NOT_READING);
    } else if (link->failure == LINK_FAILURE_MALFORMED) {
        receive_close_malformed(connection);
    } else {
        connection_close(connection, NULL);
    }
}

/* ENet's own totals would soon wrap. */
static void take_traffic(Traffic *traffic, enet_uint32 *bytes, enet_uint32 *datagrams) {
    traffic->bytes += *bytes;
    traffic->datagrams += *datagrams;
    *bytes = *datagrams = 0;
}

void gateway_flush(Gateway *gateway) {
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        wire_flush(&connection->wire);
        if (connection->wire.link.phase == LINK_FAILED && !connection->closing)
            close_broken(connection);
    }
    ENetHost *host = gateway->host;
    enet_host_flush(host);
    Metrics *metrics = &gateway->server->metrics;
    take_traffic(&metrics->received, &host->totalReceivedData, &host->totalReceivedPackets);
    take_traffic(&metrics->sent, &host->totalSentData, &host->totalSentPackets);
}

void gateway_stop(Gateway *gateway) {
    gateway->stopping = true;
    Error err;
    error_set(&err, REASON_SHUTDOWN, "The host has stopped the server.");
    for (size_t i = 0; i < gateway->connections.count; i++)
        connection_close(gateway->connections.items[i], &err);
}

bool gateway_is_idle(const Gateway *gateway) {
    if (gateway->connections.count > 0) return false;
    for (size_t i = 0; i < gateway->host->peerCount; i++)
        if (gateway->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) return false;
    return true;
}
