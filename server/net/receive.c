#include "server/net/receive.h"

#include "common/codec/message_cost.h"
#include "common/codec/stream.h"
#include "server/net/login.h"
#include "server/scenes/resolve.h"

enum {
    HANDSHAKE_NS_A_TICK = 3 * 1000 * 1000,
    MOST_EARLY_BYTES = 4096,
    /* A connection's allowance is in frames, and decrypting a packet costs as much as so many. */
    FRAMES_PER_PACKET = 16,
    PACKETS_A_SECOND = 500,
    PACKETS_AT_ONCE = 2500,
};

static Rate traffic_rate(const Gateway *gateway) {
    uint32_t speed = pace_speed(gateway->lobby->settings->tick_rate);
    return (Rate){PACKETS_A_SECOND * FRAMES_PER_PACKET * speed,
                  PACKETS_AT_ONCE * FRAMES_PER_PACKET};
}

static bool spend_a_packet(Gateway *gateway, Connection *connection) {
    return allowance_take(&connection->traffic, traffic_rate(gateway), FRAMES_PER_PACKET,
                          gateway->lobby->now_ms);
}

bool intake_has_time_for(Gateway *gateway, Connection *connection) {
    connection->has_paid = spend_a_packet(gateway, connection);
    return connection->has_paid;
}

static bool refuse_malformed(Refusal *why) {
    return refuse(why, REASON_MALFORMED, "The server was sent a message that breaks the protocol.");
}

void intake_close_as_malformed(Connection *connection) {
    Refusal why;
    if (connection->session && connection->wire.link.inbox.is_too_large)
        refuse_large_upload(&why);
    else
        refuse_malformed(&why);
    connection_close(connection, &why);
}

static bool handle_message(Gateway *gateway, Connection *connection, const Message *message,
                           Refusal *why) {
    if (message->type == MSG_PING) {
        Message pong = lobby_pong(connection->session, message);
        if (spend_a_packet(gateway, connection)) link_send(&connection->wire.link, &pong);
        return true;
    }
    if (connection->session)
        return errands_handle(&connection->errands, gateway->uv, gateway->lobby,
                              connection->session, message) ||
               refuse_malformed(why);
    if (message->type != MSG_LOGIN) return refuse_malformed(why);
    return admit(connection, message, &gateway->connections, why);
}

/* The first packet of a datagram is paid for, and so are a packet's first few frames. */
static void charge_for_packet(Gateway *gateway, Connection *connection, uint32_t frames) {
    uint32_t cost = frames > FRAMES_PER_PACKET ? frames : FRAMES_PER_PACKET;
    if (connection->has_paid) cost -= FRAMES_PER_PACKET;
    connection->has_paid = false;
    if (cost > 0)
        allowance_charge(&connection->traffic, traffic_rate(gateway), cost, gateway->lobby->now_ms);
}

static void read_packet(Gateway *gateway, Connection *connection, Channel channel, Bytes packet) {
    Link *link = &connection->wire.link;
    bool is_handshake = link->phase != LINK_OPEN;
    uint64_t began = is_handshake ? uv_hrtime() : 0;
    uint32_t frames_before = link->inbox.frames_added;
    if (wire_receive(&connection->wire, channel, packet))
        connection->heard_ms = gateway->lobby->now_ms;
    if (is_handshake) gateway->handshake_ns += uv_hrtime() - began;
    charge_for_packet(gateway, connection, link->inbox.frames_added - frames_before);
    Refusal why;
    for (Message message; !connection->closing && link_next(link, &message);)
        if (!handle_message(gateway, connection, &message, &why))
            connection_close(connection, &why);
}

static void stream_packet(Stream *stream, uint32_t *channel, Bytes *packet) {
    stream_uint(stream, channel, 0, CHANNEL_COUNT - 1);
    stream_bytes(stream, packet, MAX_PACKET);
}

static void hold_packet(Connection *connection, uint32_t channel, Bytes packet) {
    Stream held = stream_writer(&connection->held);
    stream_packet(&held, &channel, &packet);
    if (stream_ok(&held) && connection->held.size <= MOST_EARLY_BYTES) return;
    connection_turn_away(connection, REASON_TOO_MANY_HANDSHAKES);
}

void intake_packet(Gateway *gateway, Connection *connection, Channel channel, Bytes packet) {
    bool must_wait =
        connection->wire.link.phase != LINK_OPEN && gateway->handshake_ns >= HANDSHAKE_NS_A_TICK;
    if (must_wait || connection->held.size > 0)
        hold_packet(connection, channel, packet);
    else
        read_packet(gateway, connection, channel, packet);
}

static void read_held_packets(Gateway *gateway, Connection *connection) {
    Stream held = stream_reader(buffer_bytes(&connection->held));
    while (held.input.size > 0 && !connection->closing) {
        uint32_t channel = 0;
        Bytes packet = {0};
        stream_packet(&held, &channel, &packet);
        read_packet(gateway, connection, channel, packet);
    }
    buffer_free(&connection->held);
}

/* Connections are in order of arrival, so the earliest finish first. */
void intake_resume(Gateway *gateway) {
    gateway->handshake_ns = 0;
    for (size_t i = 0; i < gateway->connections.count; i++) {
        Connection *connection = gateway->connections.items[i];
        if (connection->held.size > 0 && gateway->handshake_ns < HANDSHAKE_NS_A_TICK)
            read_held_packets(gateway, connection);
        if (!errands_resume(&connection->errands, gateway->uv, gateway->lobby, connection->session))
            intake_close_as_malformed(connection);
    }
}
