#include "server/net/gateway.h"

#include "common/base/prefetch.h"
#include "common/codec/message_cost.h"
#include "common/codec/stream.h"
#include "server/base/log.h"
#include "server/lobby/dispatch.h"
#include "server/net/bind_address.h"
#include "server/net/enet/udp_server.h"
#include "server/net/login.h"
#include "server/net/overload.h"
#include "server/net/websocket/websocket_server.h"
#include "server/room/sync/input_buffer.h"
#include "server/scenes/resolve.h"

#include <stdlib.h>

enum {
    SWEEP_EVERY_MS = 250,
    /* Handshakes are expensive, so a tick spends only this long on them and the others wait. */
    HANDSHAKE_NS_PER_TICK = 3 * 1000 * 1000,
    MAX_POSTPONED_BYTES = 4096,
    /* The packet rate limit counts frames. Decrypting a packet costs as much as this many. */
    FRAMES_PER_PACKET = 16,
    PACKETS_PER_SECOND = 500,
    PACKETS_BURST = 2500,
};

static Rate packet_rate(const Server *server) {
    uint32_t speedup = rate_limit_speedup(server->settings->tick_rate);
    return (Rate){PACKETS_PER_SECOND * FRAMES_PER_PACKET * speedup,
                  PACKETS_BURST * FRAMES_PER_PACKET};
}

static bool take_packet_token(const Server *server, Connection *connection) {
    return token_bucket_take(&connection->packet_tokens, packet_rate(server), FRAMES_PER_PACKET,
                             server->now_ms);
}

static bool may_read(void *context, Peer *peer) {
    Connection *connection = peer->owner;
    connection->is_packet_paid = take_packet_token(((Gateway *)context)->server, connection);
    return connection->is_packet_paid;
}

/* Charges for what may_read did not cover: a datagram's later packets, and surplus frames. */
static void charge_for_packet(const Server *server, Connection *connection, uint32_t frames) {
    uint32_t cost = frames > FRAMES_PER_PACKET ? frames : FRAMES_PER_PACKET;
    if (connection->is_packet_paid) cost -= FRAMES_PER_PACKET;
    connection->is_packet_paid = false;
    if (cost > 0)
        token_bucket_charge(&connection->packet_tokens, packet_rate(server), cost, server->now_ms);
}

static void close_as_malformed(Connection *connection, bool is_too_large) {
    Error err;
    if (connection->session && is_too_large)
        error_upload_too_large(&err);
    else
        error_set(&err, REASON_MALFORMED,
                  "The server was sent a message that breaks the protocol.");
    connection_close(connection, &err);
}

/* Returns false if the message breaks the protocol. */
static bool on_message(Gateway *gateway, Connection *connection, const Message *message) {
    Server *server = gateway->server;
    Session *session = connection->session;
    if (message->type == MSG_PING) {
        Message pong = dispatch_make_pong(session, message);
        /* A pong is a packet of its own, so it counts against the packet rate limit. */
        if (take_packet_token(server, connection)) secure_link_send(&connection->link, &pong);
        return true;
    }
    if (session)
        return deferred_submit(&connection->deferred, gateway->uv, server, session, message);
    if (message->type != MSG_LOGIN) return false;
    Error err;
    if (!login_accept(connection, message, &gateway->connections, &err))
        connection_close(connection, &err);
    return true;
}

static void read_packet(Gateway *gateway, Connection *connection, Channel channel, Bytes packet) {
    SecureLink *link = &connection->link;
    bool is_handshake = link->phase != LINK_OPEN;
    uint64_t began = is_handshake ? uv_hrtime() : 0;
    uint32_t frames_before = link->incoming.frames_added;
    if (secure_link_receive(link, channel, packet)) {
        connection->received_ms = gateway->server->now_ms;
        link->peer->transport->mark_active(link->peer);
    }
    if (is_handshake) gateway->handshake_ns += uv_hrtime() - began;
    charge_for_packet(gateway->server, connection, link->incoming.frames_added - frames_before);
    for (Message message; !connection->closing && secure_link_next(link, &message);)
        if (!on_message(gateway, connection, &message)) close_as_malformed(connection, false);
}

static void stream_packet(Stream *stream, uint32_t *channel, Bytes *packet) {
    stream_uint(stream, channel, 0, CHANNEL_COUNT - 1);
    stream_bytes(stream, packet, MAX_PACKET);
}

static void on_packet(void *context, Peer *peer, Channel channel, Bytes packet) {
    Gateway *gateway = context;
    Connection *connection = peer->owner;
    if (connection->closing) return;
    bool must_wait =
        connection->link.phase != LINK_OPEN && gateway->handshake_ns >= HANDSHAKE_NS_PER_TICK;
    if (!must_wait && connection->postponed_packets.size == 0) {
        read_packet(gateway, connection, channel, packet);
        return;
    }
    Stream postponed = stream_writer(&connection->postponed_packets);
    stream_packet(&postponed, &(uint32_t){channel}, &packet);
    if (!stream_ok(&postponed) || connection->postponed_packets.size > MAX_POSTPONED_BYTES)
        connection_reject(connection, DISCONNECT_TOO_MANY_HANDSHAKES);
}

static const Member *member_of(const Peer *peer) {
    const Session *session = ((const Connection *)peer->owner)->session;
    return session ? session->member : NULL;
}

/* Each loop follows the pointers that the one before it has prefetched. */
static void on_batch(Peer *const *peers, size_t count) {
    for (size_t i = 0; i < count; i++) PREFETCH_UP_TO((Connection *)peers[i]->owner, link.own_keys);
    for (size_t i = 0; i < count; i++) {
        const Connection *connection = peers[i]->owner;
        prefetch(connection->link.incoming.buffers[CHANNEL_FAST].data);
        if (connection->session) prefetch(&connection->session->member);
    }
    for (size_t i = 0; i < count; i++) {
        const Member *member = member_of(peers[i]);
        if (member) PREFETCH_UP_TO(member, inputs.inputs);
    }
    for (size_t i = 0; i < count; i++) {
        const Member *member = member_of(peers[i]);
        if (member && member->part == PART_PLAYER)
            input_buffer_prefetch(&member->inputs, member->inputs.furthest);
    }
}

static void read_postponed_packets(Gateway *gateway, Connection *connection) {
    Stream postponed = stream_reader(buffer_bytes(&connection->postponed_packets));
    while (postponed.input.size > 0 && !connection->closing) {
        uint32_t channel = 0;
        Bytes packet = {0};
        stream_packet(&postponed, &channel, &packet);
        read_packet(gateway, connection, channel, packet);
    }
    buffer_free(&connection->postponed_packets);
}

static uint32_t count_handshakes(const Connections *all, NetAddress address) {
    uint32_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        count += !all->items[i]->session &&
                 ip_limits_are_shared(all->items[i]->link.peer->address, address);
    return count;
}

static void on_connect(void *context, Peer *peer) {
    Gateway *gateway = context;
    Server *server = gateway->server;
    if (count_handshakes(&gateway->connections, peer->address) >=
        ip_limits_max_handshakes(server->settings)) {
        server->metrics.errors[REASON_TOO_MANY_HANDSHAKES]++;
        peer->transport->close(peer, DISCONNECT_TOO_MANY_HANDSHAKES);
        return;
    }
    bool is_allowed = peer->is_compatible && !gateway->stopping &&
                      bans_allow_handshake(&server->bans, peer->address, server->now_ms);
    Connection *connection = is_allowed ? connection_create(peer, server, gateway->keys) : NULL;
    if (!connection)
        peer->transport->close(peer, DISCONNECT_NORMAL);
    else if (!LIST_PUSH(gateway->connections, connection))
        connection_destroy(connection);
}

static void remove_connection(Gateway *gateway, const Connection *connection) {
    size_t index = 0;
    while (gateway->connections.items[index] != connection) index++;
    connection_destroy(gateway->connections.items[index]);
    LIST_REMOVE(gateway->connections, index);
}

static void on_disconnect(void *gateway, Peer *peer, DisconnectReason reason) {
    (void)reason;
    if (peer->owner) remove_connection(gateway, peer->owner);
}

static void on_evict(void *gateway, Peer *peer) {
    connection_reject(peer->owner, DISCONNECT_TOO_MANY_HANDSHAKES);
    remove_connection(gateway, peer->owner);
}

static void resume_deferred(Gateway *gateway, Connection *connection) {
    if (!deferred_poll(&connection->deferred, gateway->uv, gateway->server, connection->session))
        close_as_malformed(connection, connection->link.incoming.is_too_large);
}

/* Continues the handshakes and the messages that had to wait, the oldest connection first. */
static void resume_waiting(Gateway *gateway) {
    gateway->handshake_ns = 0;
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        if (connection->postponed_packets.size > 0 && gateway->handshake_ns < HANDSHAKE_NS_PER_TICK)
            read_postponed_packets(gateway, connection);
        resume_deferred(gateway, connection);
    }
}

void gateway_resume_classes(Gateway *gateway) {
    if (gateway->server->classes.classrooms.count == 0) return;
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        const Session *session = connection->session;
        if (session && session->attendance.classroom && !session->member)
            resume_deferred(gateway, connection);
    }
}

void gateway_poll(Gateway *gateway) {
    resume_waiting(gateway);
    TransportListener listener = {gateway,  on_connect, on_packet, on_disconnect,
                                  may_read, on_evict,   on_batch};
    if (gateway->udp) gateway->udp->poll(gateway->udp, &listener);
    gateway->websocket->poll(gateway->websocket, &listener);
    uint64_t now_ms = gateway->server->now_ms;
    if (now_ms - gateway->swept_ms < SWEEP_EVERY_MS) return;
    gateway->swept_ms = now_ms;
    overload_disconnect(&gateway->connections);
    for (size_t i = gateway->connections.count; i-- > 0;) {
        const Connection *connection = gateway->connections.items[i];
        if (!connection->session && now_ms >= connection->deadline_ms)
            remove_connection(gateway, connection);
    }
}

static void close_failed(Connection *connection) {
    const SecureLink *link = &connection->link;
    const char *label = connection->label.text;
    if (link->failure == LINK_FAILURE_VERSION)
        log_rate_limited(LOG_INFO, "%s: speaks protocol %u to %u, and this server %d to %d", label,
                         link->remote_oldest, link->remote_newest, PROTOCOL_OLDEST,
                         PROTOCOL_NEWEST);
    if (link->failure == LINK_FAILURE_CORRUPT)
        log_rate_limited(LOG_INFO, "%s: dropped over a garbled or forged packet", label);
    if (link->failure == LINK_FAILURE_EXHAUSTED)
        log_rate_limited(LOG_WARNING, "%s: dropped, as memory or a counter ran out", label);
    if (link->failure == LINK_FAILURE_QUEUE_FULL) {
        log_rate_limited(LOG_WARNING,
                         "%s: dropped, as it does not take what it is sent (not_reading)", label);
        connection_reject(connection, DISCONNECT_NOT_READING);
    } else if (link->failure == LINK_FAILURE_MALFORMED) {
        close_as_malformed(connection, link->incoming.is_too_large);
    } else {
        connection_close(connection, NULL);
    }
}

void gateway_flush(Gateway *gateway) {
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        secure_link_flush(&connection->link);
        if (connection->link.phase == LINK_FAILED && !connection->closing) close_failed(connection);
    }
    if (gateway->udp) gateway->udp->flush(gateway->udp);
    gateway->websocket->flush(gateway->websocket);
}

void gateway_stop(Gateway *gateway) {
    gateway->stopping = true;
    if (gateway->udp) gateway->udp->is_discoverable = false;
    Error err;
    error_set(&err, REASON_SHUTDOWN, "The host has stopped the server.");
    for (size_t i = 0; i < gateway->connections.count; i++)
        connection_close(gateway->connections.items[i], &err);
}

bool gateway_is_idle(const Gateway *gateway) {
    return gateway->connections.count == 0 && gateway->websocket->is_idle(gateway->websocket) &&
           (!gateway->udp || gateway->udp->is_idle(gateway->udp));
}

bool gateway_open(Gateway *gateway, Error *err) {
    const Settings *settings = gateway->server->settings;
    AddressList choices;
    if (!bind_address_resolve(settings, &choices, err)) return false;
    gateway->address = choices.items[0];
    if (!gateway->address.is_ipv6 || address_is_any(gateway->address)) {
        gateway->udp = udp_server_create(gateway->server, &choices, err);
        if (!gateway->udp) return false;
        gateway->address.port = gateway->udp->address.port;
        if (!gateway->address.is_ipv6 || !settings->web) gateway->address = gateway->udp->address;
    } else if (!settings->web) {
        return error_set(err, REASON_BAD_ADDRESS,
                         "%s is an IPv6 address, and Ferry serves IPv6 only through the WebSocket. "
                         "Turn the setting web on, or bind an IPv4 address, such as 0.0.0.0.",
                         settings->bind);
    }
    gateway->websocket = websocket_server_create(gateway->server, err);
    return gateway->websocket != NULL;
}

void gateway_free(Gateway *gateway) {
    for (size_t i = 0; i < gateway->connections.count; i++)
        connection_destroy(gateway->connections.items[i]);
    free(gateway->connections.items);
    if (gateway->udp) gateway->udp->destroy(gateway->udp);
    if (gateway->websocket) gateway->websocket->destroy(gateway->websocket);
    gateway->connections = (Connections){0};
    gateway->udp = gateway->websocket = NULL;
}
