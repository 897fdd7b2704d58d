#include "server/net/receive.h"

#include "common/codec/message_cost.h"
#include "common/codec/stream.h"
#include "server/net/login.h"
#include "server/scenes/resolve.h"

enum {
    HANDSHAKE_NS_PER_TICK = 3 * 1000 * 1000,
    MAX_EARLY_BYTES = 4096,
    /* A connection's allowance is in frames, and decrypting a packet costs as much as so many. */
    FRAMES_PER_PACKET = 16,
    PACKETS_PER_SECOND = 500,
    PACKETS_BURST = 2500,
};

static Rate traffic_rate(const Gateway *gateway) {
    uint32_t speed = rate_limit_speedup(gateway->server->settings->tick_rate);
    return (Rate){PACKETS_PER_SECOND * FRAMES_PER_PACKET * speed,
                  PACKETS_BURST * FRAMES_PER_PACKET};
}

static bool spend_a_packet(Gateway *gateway, Connection *connection) {
    return token_bucket_take(&connection->packet_tokens, traffic_rate(gateway), FRAMES_PER_PACKET,
                             gateway->server->now_ms);
}

bool receive_allows_datagram(Gateway *gateway, Connection *connection) {
    connection->charged = spend_a_packet(gateway, connection);
    return connection->charged;
}

static bool refuse_malformed(Error *err) {
    return error_set(err, REASON_MALFORMED,
                     "The server was sent a message that breaks the protocol.");
}

void receive_close_malformed(Connection *connection) {
    Error err;
    if (connection->session && connection->wire.link.incoming.is_too_large)
        error_upload_too_large(&err);
    else
        refuse_malformed(&err);
    connection_close(connection, &err);
}

static bool handle_message(Gateway *gateway, Connection *connection, const Message *message,
                           Error *err) {
    if (message->type == MSG_PING) {
        Message pong = dispatch_make_pong(connection->session, message);
        if (spend_a_packet(gateway, connection)) secure_link_send(&connection->wire.link, &pong);
        return true;
    }
    if (connection->session)
        return deferred_submit(&connection->deferred, gateway->uv, gateway->server,
                               connection->session, message) ||
               refuse_malformed(err);
    if (message->type != MSG_LOGIN) return refuse_malformed(err);
    return login_accept(connection, message, &gateway->connections, err);
}

/* The first packet of a datagram is paid for, and so are a packet's first few frames. */
static void charge_for_packet(Gateway *gateway, Connection *connection, uint32_t frames) {
    uint32_t cost = frames > FRAMES_PER_PACKET ? frames : FRAMES_PER_PACKET;
    if (connection->charged) cost -= FRAMES_PER_PACKET;
    connection->charged = false;
    if (cost > 0)
        token_bucket_charge(&connection->packet_tokens, traffic_rate(gateway), cost,
                            gateway->server->now_ms);
}

static void read_packet(Gateway *gateway, Connection *connection, Channel channel, Bytes packet) {
    SecureLink *link = &connection->wire.link;
    bool is_handshake = link->phase != LINK_OPEN;
    uint64_t began = is_handshake ? uv_hrtime() : 0;
    uint32_t frames_before = link->incoming.frames_added;
    if (wire_receive(&connection->wire, channel, packet))
        connection->received_ms = gateway->server->now_ms;
    if (is_handshake) gateway->handshake_ns += uv_hrtime() - began;
    charge_for_packet(gateway, connection, link->incoming.frames_added - frames_before);
    Error err;
    for (Message message; !connection->closing && secure_link_next(link, &message);)
        if (!handle_message(gateway, connection, &message, &err))
            connection_close(connection, &err);
}

static void stream_packet(Stream *stream, uint32_t *channel, Bytes *packet) {
    stream_uint(stream, channel, 0, CHANNEL_COUNT - 1);
    stream_bytes(stream, packet, MAX_PACKET);
}

static void hold_packet(Connection *connection, uint32_t channel, Bytes packet) {
    Stream held = stream_writer(&connection->early_packets);
    stream_packet(&held, &channel, &packet);
    if (stream_ok(&held) && connection->early_packets.size <= MAX_EARLY_BYTES) return;
    connection_reject(connection, REASON_TOO_MANY_HANDSHAKES);
}

void receive_packet(Gateway *gateway, Connection *connection, Channel channel, Bytes packet) {
    bool must_wait =
        connection->wire.link.phase != LINK_OPEN && gateway->handshake_ns >= HANDSHAKE_NS_PER_TICK;
    if (must_wait || connection->early_packets.size > 0)
        hold_packet(connection, channel, packet);
    else
        read_packet(gateway, connection, channel, packet);
}

static void read_held_packets(Gateway *gateway, Connection *connection) {
    Stream held = stream_reader(buffer_bytes(&connection->early_packets));
    while (held.input.size > 0 && !connection->closing) {
        uint32_t channel = 0;
        Bytes packet = {0};
        stream_packet(&held, &channel, &packet);
        read_packet(gateway, connection, channel, packet);
    }
    buffer_free(&connection->early_packets);
}

/* Connections are in order of arrival, so the earliest finish first. */
void receive_begin_tick(Gateway *gateway) {
    gateway->handshake_ns = 0;
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        if (connection->early_packets.size > 0 && gateway->handshake_ns < HANDSHAKE_NS_PER_TICK)
            read_held_packets(gateway, connection);
        if (!deferred_poll(&connection->deferred, gateway->uv, gateway->server,
                           connection->session))
            receive_close_malformed(connection);
    }
}
