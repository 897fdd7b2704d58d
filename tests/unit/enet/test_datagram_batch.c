/* A transport that reads and sends in batches, with ENet itself at the other end, on loopback. */
#include "common/net/cipher.h"
#include "common/net/enet/packet_filter.h"
#include "common/net/enet/udp_transport.h"
#include "tests/unit/support/check.h"

#include <arpa/inet.h>
#include <uv.h>

#define EXCHANGE_UNTIL(pair, condition)                                                            \
    for (uint64_t deadline = uv_hrtime() + PATIENCE_NS; !(condition); exchange(pair))              \
    assert_true(uv_hrtime() < deadline)

static const uint64_t PATIENCE_NS = 30ULL * 1000 * 1000 * 1000;

/* What one end has received. */
typedef struct {
    Peer *peer;
    Buffer first_bytes; /* one for each packet */
} Inbox;

/* The client is either plain ENet, or Ferry's own transport with its packet filter. */
typedef struct {
    UdpTransport server;
    ENetHost *plain;
    Transport *own;
    Inbox at_server, at_client;
} Pair;

static Buffer last_datagram; /* that the plain client has read */

static int record_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    buffer_clear(&last_datagram);
    buffer_append(&last_datagram, (Bytes){host->receivedData, host->receivedDataLength});
    return 0;
}

static void on_connect(void *context, Peer *peer) {
    Inbox *inbox = peer->owner = context;
    inbox->peer = peer;
}

static void on_packet(void *context, Peer *peer, Channel channel, Bytes packet) {
    (void)peer, (void)channel;
    buffer_append_byte(&((Inbox *)context)->first_bytes, packet.data[0]);
}

static void on_disconnect(void *context, Peer *peer, DisconnectReason reason) {
    (void)context, (void)peer;
    fail_msg("disconnected, with reason %d", reason);
}

static bool is_connect(UdpHost *host, Bytes datagram, ENetAddress from) {
    (void)host, (void)from;
    return packet_filter_is_connect(datagram);
}

static void flush_and_poll(Transport *transport, Inbox *inbox) {
    transport->flush(transport);
    transport->poll(transport, &(TransportListener){inbox, on_connect, on_packet,
                                                    .on_disconnect = on_disconnect});
}

static void exchange(Pair *pair) {
    flush_and_poll(&pair->server.base, &pair->at_server);
    if (pair->own) flush_and_poll(pair->own, &pair->at_client);
    for (ENetEvent event; pair->plain && enet_host_service(pair->plain, &event, 0) > 0;) {
        assert_int_not_equal(event.type, ENET_EVENT_TYPE_DISCONNECT);
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        buffer_append_byte(&pair->at_client.first_bytes, event.packet->data[0]);
        enet_packet_destroy(event.packet);
    }
}

static UdpHost *server_host(const Pair *pair) {
    return pair->server.hosts.items[0];
}

static ENetPeer *server_end(const Pair *pair) {
    return server_host(pair)->peers[0].enet;
}

static ENetPeer *client_end(const Pair *pair) {
    return pair->plain ? pair->plain->peers
                       : ((UdpTransport *)pair->own)->hosts.items[0]->enet->peers;
}

static bool is_all_acknowledged(const Pair *pair) {
    return enet_list_empty(&server_end(pair)->sentReliableCommands) &&
           enet_list_empty(&client_end(pair)->sentReliableCommands);
}

static void connect_pair(Pair *pair, bool is_plain) {
    *pair = (Pair){0};
    udp_transport_init(&pair->server);
    pair->server.on_unknown_sender = is_connect;
    assert_true(udp_transport_read_in_batches(&pair->server));
    UdpHost *host = udp_transport_add_host(&pair->server, 1);
    ENetAddress loopback = {htonl(INADDR_LOOPBACK), 0}, *address = &host->enet->address;
    assert_int_equal(enet_socket_bind(host->socket, &loopback), 0);
    assert_int_equal(enet_socket_get_address(host->socket, address), 0);
    if (is_plain) {
        pair->plain = enet_host_create(&loopback, 1, CHANNEL_COUNT, 0, 0);
        pair->plain->intercept = record_datagram;
        assert_non_null(enet_host_connect(pair->plain, address, CHANNEL_COUNT, 0));
    } else {
        pair->own = udp_connect(address_from_enet(*address));
    }
    EXCHANGE_UNTIL(pair, pair->at_server.peer && is_all_acknowledged(pair));
    /* No ping may come between the datagrams that a test looks at. */
    enet_peer_ping_interval(server_end(pair), UINT32_MAX);
    enet_peer_ping_interval(client_end(pair), UINT32_MAX);
    exchange(pair);
    EXCHANGE_UNTIL(pair, is_all_acknowledged(pair));
}

static void free_pair(Pair *pair) {
    udp_transport_free(&pair->server);
    enet_host_destroy(pair->plain);
    if (pair->own) pair->own->destroy(pair->own);
    buffer_free(&pair->at_server.first_bytes);
    buffer_free(&pair->at_client.first_bytes);
    buffer_free(&last_datagram);
}

static void server_send(Pair *pair, Channel channel, uint8_t first, size_t size) {
    uint8_t packet[MAX_PACKET] = {first};
    assert_true(pair->server.base.send(pair->at_server.peer, channel, (Bytes){packet, size}));
}

static void plain_send(ENetPeer *peer, Channel channel, uint8_t byte) {
    enet_uint32 flags = channel == CHANNEL_FAST ? 0 : ENET_PACKET_FLAG_RELIABLE;
    assert_int_equal(enet_peer_send(peer, (enet_uint8)channel, enet_packet_create(&byte, 1, flags)),
                     0);
}

static void client_send(Pair *pair, Channel channel, uint8_t byte) {
    if (pair->plain)
        plain_send(client_end(pair), channel, byte);
    else
        assert_true(pair->own->send(pair->at_client.peer, channel, (Bytes){&byte, 1}));
}

/* Waits for the packets 0, 1, 2 and so on. */
static void assert_arrive_in_order(Pair *pair, const Inbox *inbox, size_t count) {
    EXCHANGE_UNTIL(pair, inbox->first_bytes.size >= count);
    assert_int_equal(inbox->first_bytes.size, count);
    for (size_t i = 0; i < count; i++) assert_int_equal(inbox->first_bytes.data[i], (uint8_t)i);
}

TEST(a_datagram_is_the_same_as_the_one_that_enet_writes) {
    Pair pair;
    connect_pair(&pair, true);
    for (uint8_t i = 0; i < 2; i++) server_send(&pair, CHANNEL_FAST, i, 1);
    assert_int_equal(server_host(&pair)->outgoing.datagrams.count, 1);
    assert_arrive_in_order(&pair, &pair.at_client, 2);
    Buffer batched = last_datagram;
    last_datagram = (Buffer){0};
    server_end(&pair)->channels[CHANNEL_FAST].outgoingUnreliableSequenceNumber = 0;
    for (uint8_t i = 0; i < 2; i++) plain_send(server_end(&pair), CHANNEL_FAST, i);
    EXCHANGE_UNTIL(&pair, last_datagram.size > 0);
    assert_bytes_equal(buffer_bytes(&batched), buffer_bytes(&last_datagram));
    buffer_free(&batched);
    free_pair(&pair);
}

TEST(fast_and_reliable_packets_keep_their_order) {
    static const Channel channels[] = {CHANNEL_FAST, CHANNEL_CONTROL, CHANNEL_FAST,
                                       CHANNEL_CONTROL};
    Pair pair;
    connect_pair(&pair, true);
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        server_send(&pair, channels[i], (uint8_t)i, 1);
        client_send(&pair, channels[i], (uint8_t)i);
        enet_host_flush(pair.plain);
    }
    assert_arrive_in_order(&pair, &pair.at_client, COUNT_OF(channels));
    assert_arrive_in_order(&pair, &pair.at_server, COUNT_OF(channels));
    free_pair(&pair);
}

static void check_wrap(bool is_plain) {
    Pair pair;
    connect_pair(&pair, is_plain);
    ENetChannel *channels[] = {&server_end(&pair)->channels[CHANNEL_FAST],
                               &client_end(&pair)->channels[CHANNEL_FAST]};
    uint8_t sent = 0;
    for (int wraps = 1; wraps <= 2; wraps++) {
        for (size_t i = 0; i < 2; i++)
            channels[i]->outgoingUnreliableSequenceNumber = UINT16_MAX - 3;
        for (int round = 0; round < 4; round++) {
            for (int i = 0; i < 2; i++) {
                server_send(&pair, CHANNEL_FAST, sent, 1);
                client_send(&pair, CHANNEL_FAST, sent++);
            }
            assert_arrive_in_order(&pair, &pair.at_client, sent);
            assert_arrive_in_order(&pair, &pair.at_server, sent);
        }
        EXCHANGE_UNTIL(&pair, is_all_acknowledged(&pair));
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(channels[i]->incomingReliableSequenceNumber, wraps);
            assert_int_equal(channels[i]->outgoingUnreliableSequenceNumber, 4);
        }
    }
    free_pair(&pair);
}

TEST(no_packet_is_lost_where_the_sequence_number_wraps) {
    check_wrap(true);
    check_wrap(false);
}

/* Ferry's client takes only as many commands from a datagram as ENet would put in it. */
TEST(packets_share_a_datagram_only_within_its_limits) {
    Pair pair;
    connect_pair(&pair, false);
    uint8_t sent = 0;
    while (sent < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS + 1)
        server_send(&pair, CHANNEL_FAST, sent++, 1);
    for (int i = 0; i < DATAGRAMS_PER_BATCH + 1; i++)
        server_send(&pair, CHANNEL_FAST, sent++, MAX_PACKET);
    const SendBatch *batch = &server_host(&pair)->outgoing;
    assert_int_equal(batch->datagrams.count, DATAGRAMS_PER_BATCH + 2);
    for (size_t i = 0; i < batch->datagrams.count; i++)
        assert_in_range(batch->datagrams.items[i].size, 1, WIRE_MTU);
    assert_arrive_in_order(&pair, &pair.at_client, sent);
    free_pair(&pair);
}

TEST(a_send_that_fails_loses_only_its_own_datagram) {
    Pair pair;
    connect_pair(&pair, true);
    ENetPeer on_port_0 = *server_end(&pair);
    on_port_0.address.port = 0;
    uint64_t before = pair.server.base.sent.datagrams;
    for (uint8_t i = 0; i < 3; i++) {
        assert_true(send_batch_add(&server_host(&pair)->outgoing, &on_port_0, hex("ff")));
        server_send(&pair, CHANNEL_FAST, i, 1);
    }
    assert_arrive_in_order(&pair, &pair.at_client, 3);
    assert_int_equal(pair.server.base.sent.datagrams - before, 3);
    free_pair(&pair);
}

TEST(an_empty_or_oversized_datagram_is_skipped) {
    Pair pair;
    connect_pair(&pair, true);
    /* The large one begins with a valid packet, which must not be delivered. */
    ENetPeer *client = client_end(&pair);
    SendBatch batch = {0};
    assert_true(send_batch_add(&batch, client, hex("ff")));
    uint8_t junk[ENET_PROTOCOL_MAXIMUM_MTU + 1] = {0};
    memcpy(junk, batch.bytes.data, batch.bytes.size);
    send_batch_free(&batch);
    for (uint8_t i = 0; i < 2; i++) {
        ENetBuffer buffer = {.data = junk, .dataLength = i * sizeof junk};
        assert_int_equal(enet_socket_send(pair.plain->socket, &client->address, &buffer, 1),
                         buffer.dataLength);
        client_send(&pair, CHANNEL_FAST, i);
        enet_host_flush(pair.plain);
    }
    assert_arrive_in_order(&pair, &pair.at_server, 2);
    free_pair(&pair);
}

TEST(both_ends_count_the_same_traffic) {
    Pair pair;
    connect_pair(&pair, true);
    uint8_t sent = 0;
    const uint8_t count = DATAGRAMS_PER_BATCH + 10;
    for (; sent < count; sent++) {
        Channel channel = sent % 5 ? CHANNEL_FAST : CHANNEL_CONTROL;
        server_send(&pair, channel, sent, 10);
        pair.server.base.flush(&pair.server.base);
        client_send(&pair, channel, sent);
        enet_host_flush(pair.plain);
    }
    assert_arrive_in_order(&pair, &pair.at_server, sent);
    assert_arrive_in_order(&pair, &pair.at_client, sent);
    const Transport *server = &pair.server.base;
    EXCHANGE_UNTIL(&pair, server->received.datagrams == pair.plain->totalSentPackets &&
                              server->sent.datagrams == pair.plain->totalReceivedPackets);
    assert_int_equal(server->received.bytes, pair.plain->totalSentData);
    assert_int_equal(server->sent.bytes, pair.plain->totalReceivedData);
    free_pair(&pair);
}

int main(void) {
    if (!net_init(&(Error){0})) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_datagram_is_the_same_as_the_one_that_enet_writes),
        cmocka_unit_test(fast_and_reliable_packets_keep_their_order),
        cmocka_unit_test(no_packet_is_lost_where_the_sequence_number_wraps),
        cmocka_unit_test(packets_share_a_datagram_only_within_its_limits),
        cmocka_unit_test(a_send_that_fails_loses_only_its_own_datagram),
        cmocka_unit_test(an_empty_or_oversized_datagram_is_skipped),
        cmocka_unit_test(both_ends_count_the_same_traffic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
