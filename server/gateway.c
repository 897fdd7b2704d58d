#include "server/gateway.h"

#include "server/admission.h"
#include "server/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    HALF_OPEN_LIMIT_MS = 3000,
    SWEEP_EVERY_MS = 250,
    RECEIVE_BUFFER = 4 << 20,
    /* Slots beyond the clients: to say "full", and for a class that all dials again at once. */
    SPARE_SLOTS = 160,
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

bool gateway_open(Gateway *gateway, Lobby *lobby, const KeyPair *keys, Refusal *why) {
    const Settings *settings = lobby->settings;
    *gateway = (Gateway){.lobby = lobby, .keys = keys};
    ENetAddress address;
    if (!resolve_bind(settings, &address, why)) return false;
    size_t slots = settings->max_clients + SPARE_SLOTS;
    if (slots > ENET_PROTOCOL_MAXIMUM_PEER_ID) slots = ENET_PROTOCOL_MAXIMUM_PEER_ID;
    gateway->host = wire_create_host(&address, slots);
    if (!gateway->host) return explain_bind_failure(settings, errno, why);
    gateway->host->duplicatePeers = settings->max_per_address + SPARE_SLOTS;
    enet_socket_set_option(gateway->host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER);
    gateway->half_open_since_ms = calloc(slots, sizeof *gateway->half_open_since_ms);
    if (gateway->half_open_since_ms) return true;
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
    free(gateway->half_open_since_ms);
    enet_host_destroy(gateway->host);
}

static bool is_worth_a_handshake(const Gateway *gateway, const ENetPeer *peer) {
    char host[16] = "";
    enet_address_get_host_ip(&peer->address, host, sizeof host);
    return sanctions_grant_handshake(&gateway->lobby->sanctions, host, gateway->lobby->now_ms);
}

static void accept_peer(Gateway *gateway, ENetPeer *peer) {
    gateway->half_open_since_ms[peer - gateway->host->peers] = 0;
    bool is_usable = peer->channelCount == CHANNEL_COUNT && peer->mtu >= WIRE_MTU;
    Connection *connection = is_usable && !gateway->stopping && is_worth_a_handshake(gateway, peer)
                                 ? connection_open(peer, gateway->lobby, gateway->keys)
                                 : NULL;
    if (!connection)
        enet_peer_disconnect_now(peer, 1);
    else if (!LIST_PUSH(gateway->connections, connection))
        connection_destroy(connection);
}

static bool refuse_malformed(Refusal *why) {
    return refuse(why, REASON_MALFORMED, "The server was sent a message that breaks the protocol.");
}

static bool handle_message(Gateway *gateway, Connection *connection, const Message *message,
                           Refusal *why) {
    if (message->type == MSG_PING) {
        Message pong = lobby_pong(connection->session, message);
        link_send(&connection->wire.link, &pong);
        return true;
    }
    if (connection->session)
        return errands_handle(&connection->errands, gateway->uv, gateway->lobby,
                              connection->session, message) ||
               refuse_malformed(why);
    if (message->type != MSG_LOGIN) return refuse_malformed(why);
    return admit(connection, message, &gateway->connections, why);
}

static void receive_packet(Gateway *gateway, Connection *connection, const ENetEvent *event) {
    Link *link = &connection->wire.link;
    if (link_receive(link, event->channelID,
                     (Bytes){event->packet->data, event->packet->dataLength}))
        connection->heard_ms = gateway->lobby->now_ms;
    Refusal why;
    for (Message message; !connection->closing && link_next(link, &message);)
        if (!handle_message(gateway, connection, &message, &why))
            connection_close(connection, &why);
}

static void handle_event(void *context, const ENetEvent *event) {
    Gateway *gateway = context;
    Connection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        accept_peer(gateway, event->peer);
    else if (connection && event->type == ENET_EVENT_TYPE_DISCONNECT)
        remove_connection(gateway, connection);
    else if (connection && !connection->closing)
        receive_packet(gateway, connection, event);
}

/* One datagram holds a slot for half a minute, and ENet raises no event for it. */
static void reset_half_open_peers(Gateway *gateway, uint64_t now_ms) {
    for (size_t i = 0; i < gateway->host->peerCount; i++) {
        ENetPeer *peer = &gateway->host->peers[i];
        uint64_t *since = &gateway->half_open_since_ms[i];
        if (*since && now_ms - *since > HALF_OPEN_LIMIT_MS &&
            peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
            enet_peer_reset(peer);
        if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
            *since = 0;
        else if (!*since)
            *since = now_ms;
    }
}

static void resume_errands(Gateway *gateway) {
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        if (errands_resume(&connection->errands, gateway->uv, gateway->lobby, connection->session))
            continue;
        Refusal why;
        refuse_malformed(&why);
        connection_close(connection, &why);
    }
}

void gateway_receive(Gateway *gateway) {
    resume_errands(gateway);
    wire_service(gateway->host, handle_event, gateway);
    uint64_t now_ms = gateway->lobby->now_ms;
    if (now_ms - gateway->swept_ms < SWEEP_EVERY_MS) return;
    gateway->swept_ms = now_ms;
    reset_half_open_peers(gateway, now_ms);
    for (size_t i = gateway->connections.count; i-- > 0;) {
        const Connection *connection = gateway->connections.items[i];
        if (!connection->session && now_ms >= connection->deadline_ms)
            remove_connection(gateway, connection);
    }
}

static void close_broken(Connection *connection) {
    const Link *link = &connection->wire.link;
    Refusal why;
    if (link->broken_by == BREAK_VERSION)
        log_line(LOG_INFO, "%s: speaks protocol %u to %u, and this server %d to %d",
                 connection->label, link->remote_oldest, link->remote_newest, PROTOCOL_OLDEST,
                 PROTOCOL_NEWEST);
    else if (link->broken_by == BREAK_GARBLED)
        log_line(LOG_INFO, "%s: dropped over a garbled or forged packet", connection->label);
    else if (link->broken_by == BREAK_EXHAUSTED)
        log_line(LOG_WARNING, "%s: dropped, as it does not take what it is sent",
                 connection->label);
    refuse_malformed(&why);
    if (link->broken_by == BREAK_EXHAUSTED)
        connection_drop(connection);
    else
        connection_close(connection, link->broken_by == BREAK_MALFORMED ? &why : NULL);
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
