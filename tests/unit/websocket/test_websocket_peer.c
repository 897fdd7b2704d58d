/* Two WebSocket peers on a socket pair, with a clock that the test sets. */
#include "common/net/websocket/handshake.h"
#include "common/net/websocket/websocket_peer.h"
#include "tests/unit/support/check.h"

#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    WebSocketPeer peer;
    Buffer first_bytes[CHANNEL_COUNT]; /* of the packets that it has received */
} End;

static Transport transport;
static End client, server;
static uint64_t now_ms;

static void on_packet(void *end, Peer *peer, Channel channel, Bytes packet) {
    (void)peer;
    buffer_append_byte(&((End *)end)->first_bytes[channel], packet.data[0]);
}

static void on_disconnect(void *end, Peer *peer, DisconnectReason reason) {
    (void)end, (void)peer, (void)reason;
}

static void receive(End *end) {
    end->peer.is_readable = true;
    TransportListener listener = {end, .on_packet = on_packet, .on_disconnect = on_disconnect};
    websocket_peer_poll(&end->peer, &listener, MAX_FRAMES_PER_POLL, now_ms);
}

static void pass(End *from, End *to, uint64_t delay_ms) {
    websocket_peer_flush(&from->peer, now_ms);
    now_ms += delay_ms;
    receive(to);
}

static bool send_marked(End *end, Channel channel, char mark) {
    uint8_t packet[MAX_PACKET] = {(uint8_t)mark};
    return transport.send(&end->peer.base, channel, (Bytes){packet, sizeof packet});
}

static int connect_ends(void **state) {
    (void)state;
    int sockets[2];
    assert_true(net_init(&(Error){0}));
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
    transport = websocket_transport_base();
    assert_true(websocket_peer_init(&client.peer, &transport, sockets[0], true, (Bytes){0}));
    assert_true(websocket_peer_init(&server.peer, &transport, sockets[1], false, (Bytes){0}));
    now_ms = websocket_now_ms() + 1000;
    return 0;
}

static void free_end(End *end) {
    close(end->peer.socket);
    websocket_peer_free(&end->peer);
    for (size_t i = 0; i < CHANNEL_COUNT; i++) buffer_free(&end->first_bytes[i]);
}

static int free_ends(void **state) {
    (void)state;
    free_end(&client);
    free_end(&server);
    return 0;
}

TEST(the_accept_value_is_that_of_the_rfc) {
    assert_string_equal(websocket_accept("dGhlIHNhbXBsZSBub25jZQ==").text,
                        "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

TEST(pings_measure_the_round_trip) {
    for (int i = 0; i < 100; i++) {
        pass(&server, &client, 30);
        pass(&client, &server, 50);
    }
    PeerStats stats = transport.stats(&server.peer.base);
    assert_int_equal(stats.round_trip_ms, 80);
    assert_int_equal(stats.jitter_ms, 0);
}

TEST(a_stall_of_one_end_is_not_held_against_the_other) {
    pass(&server, &client, 0);
    pass(&client, &server, 0);
    now_ms += 60000;
    receive(&server);
    pass(&server, &server, 9999);
    assert_false(server.peer.has_ended);
    pass(&server, &server, 1);
    assert_true(server.peer.has_ended);
}

TEST(a_backlog_keeps_every_reliable_packet_and_the_newest_flush_of_fast_ones) {
    size_t reliable = 0;
    for (; !server.peer.is_blocked; reliable++) {
        assert_true(send_marked(&server, CHANNEL_BULK, 'r'));
        websocket_peer_flush(&server.peer, now_ms);
    }
    for (const char *mark = "abc"; *mark; mark++, reliable++) {
        for (int part = 0; part < MAX_PARTS; part++) send_marked(&server, CHANNEL_FAST, *mark);
        assert_true(send_marked(&server, CHANNEL_BULK, 'r'));
        websocket_peer_flush(&server.peer, now_ms);
    }
    for (size_t i = 0; i < reliable; i++) pass(&server, &client, 0);
    assert_int_equal(client.first_bytes[CHANNEL_BULK].size, reliable);
    assert_string_equal(buffer_text(&client.first_bytes[CHANNEL_FAST]), "ccccc");
}

TEST(a_disconnect_delivers_a_full_queue_first) {
    size_t sent = 0;
    while (send_marked(&client, CHANNEL_CONTROL, 'c')) sent++;
    assert_in_range(sent * MAX_PACKET, MAX_QUEUED_BYTES - 8192, MAX_QUEUED_BYTES);
    transport.disconnect(&client.peer.base);
    for (size_t i = 0; i < sent && !server.peer.has_ended; i++) pass(&client, &server, 0);
    assert_int_equal(server.first_bytes[CHANNEL_CONTROL].size, sent);
    assert_int_equal(server.peer.reason, DISCONNECT_NORMAL);
    pass(&server, &client, 0);
    assert_true(client.peer.has_ended);
}

TEST(closing_tells_the_other_end_the_reason) {
    transport.close(&server.peer.base, DISCONNECT_TOO_MANY_HANDSHAKES);
    receive(&client);
    assert_int_equal(client.peer.reason, DISCONNECT_TOO_MANY_HANDSHAKES);
}

#define WITH_ENDS(test) cmocka_unit_test_setup_teardown(test, connect_ends, free_ends)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_accept_value_is_that_of_the_rfc),
        WITH_ENDS(pings_measure_the_round_trip),
        WITH_ENDS(a_stall_of_one_end_is_not_held_against_the_other),
        WITH_ENDS(a_backlog_keeps_every_reliable_packet_and_the_newest_flush_of_fast_ones),
        WITH_ENDS(a_disconnect_delivers_a_full_queue_first),
        WITH_ENDS(closing_tells_the_other_end_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
