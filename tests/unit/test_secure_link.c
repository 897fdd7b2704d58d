/* Two links, joined in memory by a path that the test controls. */
#include "common/net/secure_link.h"
#include "tests/unit/support/check.h"

typedef struct {
    Channel channel;
    size_t size;
    uint8_t data[MAX_PACKET];
} Packet;

typedef struct {
    SecureLink link;
    KeyPair keys;
    Peer peer;
    LIST_OF(Packet) sent;
} Side;

static Side client, server;
static uint8_t large[MAX_SCENE];

static bool transmit(Peer *peer, Channel channel, Bytes bytes) {
    Side *side = peer->owner;
    Packet packet = {.channel = channel, .size = bytes.size};
    assert_in_range(bytes.size, 1, 1120);
    memcpy(packet.data, bytes.data, bytes.size);
    return LIST_PUSH(side->sent, packet);
}

static Transport transport = {.send = transmit};

static void reset(Side *side) {
    secure_link_free(&side->link);
    free(side->sent.items);
    *side = (Side){0};
}

static void begin(void) {
    reset(&client);
    reset(&server);
    client.keys = key_pair_generate();
    server.keys = key_pair_generate();
    client.peer = (Peer){&transport, .owner = &client};
    server.peer = (Peer){&transport, .owner = &server};
    secure_link_init(&client.link, SIDE_CLIENT, &client.keys, &client.peer, 0);
    secure_link_init(&server.link, SIDE_SERVER, &server.keys, &server.peer, 0);
}

static bool deliver(Side *to, const Packet *packet) {
    return secure_link_receive(&to->link, packet->channel, (Bytes){packet->data, packet->size});
}

static void deliver_channel(Side *from, Side *to, Channel channel) {
    secure_link_flush(&from->link);
    size_t kept = 0;
    for (size_t i = 0; i < from->sent.count; i++) {
        if (from->sent.items[i].channel == channel)
            deliver(to, &from->sent.items[i]);
        else
            from->sent.items[kept++] = from->sent.items[i];
    }
    from->sent.count = kept;
}

static void exchange(void) {
    for (int round = 0; round < 2; round++) {
        deliver_channel(&server, &client, CHANNEL_CONTROL);
        deliver_channel(&client, &server, CHANNEL_CONTROL);
    }
}

static void open_both(void) {
    begin();
    exchange();
    secure_link_trust(&client.link);
    exchange();
    assert_int_equal(client.link.phase, LINK_OPEN);
    assert_int_equal(server.link.phase, LINK_OPEN);
    server.link.incoming.max_bulk_bytes = MAX_BULK;
}

static Message expect(MessageType type) {
    Message message = {0};
    assert_int_equal(secure_link_next(&server.link, &message) ? message.type : MSG_UNKNOWN, type);
    return message;
}

/* Sends any bytes as an authentic packet. */
static void send_raw(Channel channel, Bytes plain) {
    Packet packet = {.channel = channel};
    packet.size = cipher_seal(&client.link.cipher, channel, plain, packet.data);
    deliver(&server, &packet);
}

static void send_upload(size_t size) {
    secure_link_send(&client.link, &(Message){MSG_UPLOAD, .upload = {{large, size}}});
}

TEST(a_client_sends_its_key_only_once_it_trusts_the_server) {
    begin();
    exchange();
    assert_int_equal(client.link.phase, LINK_UNTRUSTED);
    assert_true(keys_equal(&client.link.remote_key, &server.keys.public_key));
    assert_int_equal(server.link.phase, LINK_HANDSHAKE);
    secure_link_trust(&client.link);
    exchange();
    assert_true(keys_equal(&server.link.remote_key, &client.keys.public_key));
}

TEST(a_client_may_choose_its_key_by_the_servers_key_and_features) {
    begin();
    exchange();
    assert_int_equal(client.link.remote_features, FEATURE_SHARED_KEYS);
    assert_int_equal(server.link.remote_features, 0);
    client.keys = key_pair_generate();
    secure_link_trust(&client.link);
    exchange();
    assert_int_equal(server.link.phase, LINK_OPEN);
    assert_true(keys_equal(&server.link.remote_key, &client.keys.public_key));
}

TEST(a_large_message_keeps_its_order_whichever_channel_arrives_first) {
    static const size_t sizes[] = {0, 1, MAX_CHUNK - 5, MAX_CHUNK - 4, 5000, MAX_SCENE};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        open_both();
        secure_link_send(&client.link, &(Message){.type = MSG_LIST});
        send_upload(sizes[i / 2]);
        secure_link_send(&client.link, &(Message){.type = MSG_LEAVE});
        deliver_channel(&client, &server, i % 2 ? CHANNEL_BULK : CHANNEL_CONTROL);
        if (i % 2 == 0) expect(MSG_LIST);
        expect(MSG_UNKNOWN);
        deliver_channel(&client, &server, i % 2 ? CHANNEL_CONTROL : CHANNEL_BULK);
        if (i % 2) expect(MSG_LIST);
        assert_bytes_equal(expect(MSG_UPLOAD).upload.file, ((Bytes){large, sizes[i / 2]}));
        expect(MSG_LEAVE);
    }
}

TEST(large_messages_in_a_row_do_not_pile_up_at_the_receiver) {
    open_both();
    for (int i = 0; i < 3; i++) send_upload(MAX_SCENE / 2 + 100);
    secure_link_flush(&client.link);
    size_t arrived = 0;
    for (size_t i = 0; i < client.sent.count; i++) {
        deliver(&server, &client.sent.items[i]);
        for (Message message; secure_link_next(&server.link, &message);) arrived++;
    }
    assert_int_equal(arrived, 3);
}

TEST(forged_repeated_and_late_fast_packets_are_ignored) {
    open_both();
    for (uint32_t token = 0; token < 3; token++)
        secure_link_send(&client.link, &(Message){MSG_PING, .ping = {token}});
    const Packet *pings = client.sent.items;
    for (size_t at = 0; at < pings[1].size; at++) {
        Packet forged = pings[1], cut = pings[1];
        forged.data[at] ^= 0x40;
        cut.size = at;
        assert_false(deliver(&server, &forged) || deliver(&server, &cut));
    }
    assert_false(deliver(&client, &pings[1]));
    assert_true(deliver(&server, &pings[1]));
    assert_false(deliver(&server, &pings[1]) || deliver(&server, &pings[0]));
    assert_true(deliver(&server, &pings[2]));
    assert_int_equal(expect(MSG_PING).ping.token, 1);
    assert_int_equal(expect(MSG_PING).ping.token, 2);
    expect(MSG_UNKNOWN);
    assert_int_equal(server.link.phase, LINK_OPEN);
}

TEST(a_forged_moved_or_repeated_reliable_packet_breaks_the_link) {
    for (int fault = 0; fault < 3; fault++) {
        open_both();
        secure_link_send(&client.link, &(Message){.type = MSG_LEAVE});
        secure_link_flush(&client.link);
        Packet packet = client.sent.items[0];
        if (fault == 0) packet.data[0] ^= 1;
        if (fault == 1) packet.channel = CHANNEL_BULK;
        if (fault == 2) assert_true(deliver(&server, &packet));
        assert_false(deliver(&server, &packet));
        assert_int_equal(server.link.failure, LINK_FAILURE_CORRUPT);
        expect(MSG_UNKNOWN);
    }
}

TEST(a_greeting_is_checked_for_its_magic_and_a_common_version) {
    static const struct {
        const char *greeting;
        LinkFailure cause;
        uint16_t newest;
    } rows[] = {
        {"4645525259 0100 0901 aabb", LINK_FAILURE_NONE, 265},
        {"4645525259 0200 0300", LINK_FAILURE_VERSION, 3},
        {"4645525259 0000 0000", LINK_FAILURE_VERSION, 0},
        {"4645525258 0100 0100", LINK_FAILURE_CORRUPT, 0},
        {"4645525259 0100 01", LINK_FAILURE_CORRUPT, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        begin();
        secure_link_receive(&server.link, CHANNEL_CONTROL, hex(rows[i].greeting));
        assert_int_equal(server.link.failure, rows[i].cause);
        assert_int_equal(server.link.remote_newest, rows[i].newest);
    }
}

TEST(an_altered_greeting_fails_the_handshake) {
    for (int side = 0; side < 2; side++) {
        begin();
        (side ? &server : &client)->sent.items[0].data[7]++;
        exchange();
        assert_int_equal(client.link.failure, LINK_FAILURE_CORRUPT);
    }
}

TEST(a_malformed_message_breaks_the_link_but_can_be_answered) {
    static const struct {
        Channel channel;
        const char *plain;
    } rows[] = {
        {CHANNEL_CONTROL, "0a05"},       /* cut short */
        {CHANNEL_CONTROL, "2500"},       /* the wrong direction */
        {CHANNEL_CONTROL, "090100"},     /* a fast message */
        {CHANNEL_CONTROL, "0b03027b7d"}, /* a large one, outside chunks */
        {CHANNEL_CONTROL, "4000"},       /* an action by itself */
        {CHANNEL_FAST, "0a00"},          {CHANNEL_FAST, "010102"}, {CHANNEL_BULK, "0a00"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        open_both();
        send_raw(rows[i].channel, hex(rows[i].plain));
        expect(MSG_UNKNOWN);
        assert_int_equal(server.link.failure, LINK_FAILURE_MALFORMED);
        secure_link_send(&server.link, &(Message){MSG_GOODBYE, .goodbye = {"malformed", "No."}});
        exchange();
        Message goodbye;
        assert_true(secure_link_next(&client.link, &goodbye) && goodbye.type == MSG_GOODBYE);
    }
}

TEST(unknown_messages_are_skipped_on_every_channel) {
    open_both();
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) send_raw(channel, hex("7f01aa"));
    send_raw(CHANNEL_CONTROL, hex("0a00"));
    expect(MSG_LIST);
}

TEST(a_backlog_is_not_moved_for_each_small_message_that_is_taken_from_it) {
    Reassembly incoming = {.route = ROUTE_TO_SERVER, .max_bulk_bytes = MAX_BULK};
    for (int i = 0; i < 100; i++) buffer_append(&incoming.buffers[CHANNEL_BULK], hex("7f00"));
    size_t moves = 0;
    for (size_t size = 200; size > 0; size = incoming.buffers[CHANNEL_BULK].size) {
        assert_true(reassembly_add(&incoming, CHANNEL_CONTROL, hex("010102")));
        assert_int_equal(reassembly_next(&incoming, &(Message){0}), REASSEMBLY_EMPTY);
        moves += incoming.buffers[CHANNEL_BULK].size < size;
    }
    assert_in_range(moves, 1, 8);
    reassembly_free(&incoming);
}

TEST(buffered_chunks_and_control_messages_are_limited) {
    open_both();
    server.link.incoming.max_bulk_bytes = 2000;
    send_upload(3000);
    deliver_channel(&client, &server, CHANNEL_BULK);
    assert_int_equal(server.link.failure, LINK_FAILURE_MALFORMED);

    open_both();
    send_raw(CHANNEL_CONTROL, hex("010110")); /* its chunks never come */
    for (int i = 0; i < 1000; i++)
        secure_link_send(&client.link, &(Message){MSG_COMMAND, .command = {1, 0, 0, {large, 800}}});
    deliver_channel(&client, &server, CHANNEL_CONTROL);
    assert_int_equal(server.link.failure, LINK_FAILURE_MALFORMED);
}

TEST(a_counter_never_wraps) {
    open_both();
    client.link.cipher.sent[CHANNEL_FAST] = UINT32_MAX - 1;
    for (int i = 0; i < 2; i++) secure_link_send(&client.link, &(Message){MSG_PING, .ping = {0}});
    assert_int_equal(client.sent.count, 1);
    assert_true(deliver(&server, &client.sent.items[0]));
    assert_int_equal(client.link.failure, LINK_FAILURE_EXHAUSTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_sends_its_key_only_once_it_trusts_the_server),
        cmocka_unit_test(a_large_message_keeps_its_order_whichever_channel_arrives_first),
        cmocka_unit_test(large_messages_in_a_row_do_not_pile_up_at_the_receiver),
        cmocka_unit_test(forged_repeated_and_late_fast_packets_are_ignored),
        cmocka_unit_test(a_forged_moved_or_repeated_reliable_packet_breaks_the_link),
        cmocka_unit_test(a_greeting_is_checked_for_its_magic_and_a_common_version),
        cmocka_unit_test(a_client_may_choose_its_key_by_the_servers_key_and_features),
        cmocka_unit_test(an_altered_greeting_fails_the_handshake),
        cmocka_unit_test(a_malformed_message_breaks_the_link_but_can_be_answered),
        cmocka_unit_test(unknown_messages_are_skipped_on_every_channel),
        cmocka_unit_test(buffered_chunks_and_control_messages_are_limited),
        cmocka_unit_test(a_backlog_is_not_moved_for_each_small_message_that_is_taken_from_it),
        cmocka_unit_test(a_counter_never_wraps),
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof large; i++) large[i] = (uint8_t)random_below(&seed, 256);
    Error err;
    return net_init(&err) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
