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

static bool resolve_bind(const Settings *settings, ENetAddress *address, Refusal *why) {
    address->port = (enet_uint16)settings->port;
    const char *colon = strchr(settings->bind, ':');
    if (colon && strchr(colon + 1, ':'))
        return refuse(why, REASON_BAD_ADDRESS,
                      "%s is an IPv6 address, and Ferry speaks only IPv4. Bind an IPv4 address, "
                      "such as 0.0.0.0.",
                      settings->bind);
    if (colon)
        return refuse(why, REASON_BAD_ADDRESS,
                      "--bind takes an address alone. Give the port with --port.");
    return enet_address_set_host(address, settings->bind) == 0 ||
           refuse(why, REASON_BAD_ADDRESS,
                  "\"%s\" is not an address. Bind an IPv4 address, such as 0.0.0.0.",
                  settings->bind);
}

static bool explain_bind_failure(const Settings *settings, int error, Refusal *why) {
    if (error == EADDRINUSE)
        return refuse(why, REASON_SYSTEM,
                      "UDP port %u is already in use, perhaps by another Ferry server. Stop that, "
                      "or choose another port with --port.",
                      settings->port);
    if (error == EADDRNOTAVAIL)
        return refuse(
            why, REASON_SYSTEM,
            "%s is not an address of this computer. Bind one that is, or 0.0.0.0 for all.",
            settings->bind);
    return refuse(why, REASON_SYSTEM,
                  "UDP port %u cannot be opened: %s. Choose another with --port.", settings->port,
                  strerror(error));
}

static void tune_socket(ENetSocket socket, uint32_t clients) {
    size_t granted = system_ask_for_receive_buffer(socket, RECEIVE_BUFFER);
    if (granted / RECEIVE_BUFFER_PER_CLIENT < clients)
        log_line(LOG_WARNING,
                 "the system's UDP buffer is enough for about %zu clients that steer; for more, "
                 "raise net.core.rmem_max to %d",
                 granted / RECEIVE_BUFFER_PER_CLIENT, RECEIVE_BUFFER);
    /* ENet takes an empty datagram for the end of what has come, and fails at an oversized one. */
    if (!system_filter_datagrams(socket, sizeof(ENetProtocolHeader), ENET_PROTOCOL_MAXIMUM_MTU))
        log_line(LOG_WARNING, "this system does not filter datagrams, so junk can delay players");
}

bool gateway_open(Gateway *gateway, Lobby *lobby, const KeyPair *keys, Refusal *why) {
    const Settings *settings = lobby->settings;
    *gateway = (Gateway){.lobby = lobby, .keys = keys};
    ENetAddress address;
    if (!resolve_bind(settings, &address, why)) return false;
    gateway->host = wire_create_host(&address, porter_slots(settings));
    if (!gateway->host) return explain_bind_failure(settings, errno, why);
    tune_socket(gateway->host->socket, settings->max_clients);
    gateway->beacon = beacon_make(settings);
    if (porter_open(&gateway->porter, gateway->host, settings)) return true;
    enet_host_destroy(gateway->host);
    return refuse_for_memory(why);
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
    porter_close(&gateway->porter);
    enet_host_destroy(gateway->host);
}

static bool is_worth_a_handshake(const Gateway *gateway, const ENetPeer *peer) {
    char host[16] = "";
    enet_address_get_host_ip(&peer->address, host, sizeof host);
    return sanctions_grant_handshake(&gateway->lobby->sanctions, host, gateway->lobby->now_ms);
}

static void accept_peer(Gateway *gateway, ENetPeer *peer) {
    if (!porter_allows_handshake(&gateway->porter, peer)) {
        gateway->lobby->metrics.refusals[REASON_TOO_MANY_HANDSHAKES]++;
        enet_peer_disconnect_now(peer, PARTING_TOO_MANY_HANDSHAKES);
        return;
    }
    bool is_usable = peer->channelCount == CHANNEL_COUNT && peer->mtu >= WIRE_MTU;
    Connection *connection = is_usable && !gateway->stopping && is_worth_a_handshake(gateway, peer)
                                 ? connection_open(peer, gateway->lobby, gateway->keys)
                                 : NULL;
    if (!connection)
        enet_peer_disconnect_now(peer, PARTING_PLAIN);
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
        intake_packet(gateway, connection, event->channelID,
                      (Bytes){event->packet->data, event->packet->dataLength});
}

static bool make_way_for(Gateway *gateway, ENetAddress newcomer) {
    ENetPeer *victim;
    if (!porter_hears(&gateway->porter, newcomer, gateway->lobby->now_ms, &victim)) return false;
    if (!victim) return true;
    Connection *connection = connection_of(victim);
    if (connection) {
        connection_turn_away(connection, REASON_TOO_MANY_HANDSHAKES);
        remove_connection(gateway, connection);
    }
    enet_peer_reset(victim);
    return true;
}

static bool admits(void *context, ENetPeer *sender, Bytes datagram) {
    Gateway *gateway = context;
    if (sender) return !sender->data || intake_has_time_for(gateway, connection_of(sender));
    if (screen_is_connect(datagram)) return make_way_for(gateway, gateway->host->receivedAddress);
    if (gateway->lobby->settings->discovery && !gateway->stopping)
        beacon_answer(&gateway->beacon, gateway->host, datagram, gateway->lobby);
    return false;
}

void gateway_receive(Gateway *gateway) {
    intake_resume(gateway);
    wire_service(gateway->host, (WireListener){admits, handle_event, gateway});
    uint64_t now_ms = gateway->lobby->now_ms;
    if (now_ms - gateway->swept_ms < SWEEP_EVERY_MS) return;
    gateway->swept_ms = now_ms;
    excess_send_away(&gateway->connections);
    porter_sweep(&gateway->porter, now_ms);
    for (size_t i = gateway->connections.count; i-- > 0;) {
        const Connection *connection = gateway->connections.items[i];
        if (!connection->session && now_ms >= connection->deadline_ms)
            remove_connection(gateway, connection);
    }
}

static void close_broken(Connection *connection) {
    const Link *link = &connection->wire.link;
    if (link->broken_by == BREAK_VERSION)
        log_rationed(LOG_INFO, "%s: speaks protocol %u to %u, and this server %d to %d",
                     connection->label, link->remote_oldest, link->remote_newest, PROTOCOL_OLDEST,
                     PROTOCOL_NEWEST);
    if (link->broken_by == BREAK_GARBLED)
        log_rationed(LOG_INFO, "%s: dropped over a garbled or forged packet", connection->label);
    if (link->broken_by == BREAK_EXHAUSTED)
        log_rationed(LOG_WARNING, "%s: dropped, as memory or a counter ran out", connection->label);
    if (link->broken_by == BREAK_UNREAD) {
        log_rationed(LOG_WARNING, "%s: dropped, as it does not take what it is sent (not_reading)",
                     connection->label);
        connection_turn_away(connection, REASON_NOT_READING);
    } else if (link->broken_by == BREAK_MALFORMED) {
        intake_close_as_malformed(connection);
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

void gateway_send(Gateway *gateway) {
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        wire_flush(&connection->wire);
        if (connection->wire.link.phase == LINK_BROKEN && !connection->closing)
            close_broken(connection);
    }
    ENetHost *host = gateway->host;
    enet_host_flush(host);
    Metrics *metrics = &gateway->lobby->metrics;
    take_traffic(&metrics->received, &host->totalReceivedData, &host->totalReceivedPackets);
    take_traffic(&metrics->sent, &host->totalSentData, &host->totalSentPackets);
}

void gateway_stop(Gateway *gateway) {
    gateway->stopping = true;
    Refusal why;
    refuse(&why, REASON_SHUTDOWN, "The host has stopped the server.");
    for (size_t i = 0; i < gateway->connections.count; i++)
        connection_close(gateway->connections.items[i], &why);
}

bool gateway_is_idle(const Gateway *gateway) {
    if (gateway->connections.count > 0) return false;
    for (size_t i = 0; i < gateway->host->peerCount; i++)
        if (gateway->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) return false;
    return true;
}
