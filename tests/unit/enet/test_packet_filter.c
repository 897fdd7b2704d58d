#include "common/net/enet/packet_filter.h"
#include "protocol/protocol.h"
#include "tests/unit/support/check.h"

#define HEADER "80010000"
#define ACKNOWLEDGE "01ff000100010000"
#define FAST(byte) "0701000000010001" byte
#define RELIABLE(sequence) "8600" sequence "0001aa"
#define CONNECT_FIELDS                                                                             \
    "0000ffff000004b00001000000000003"                                                             \
    "0000000000000000"                                                                             \
    "000013880000000200000002"                                                                     \
    "0000000100000000"

static ENetChannel channels[CHANNEL_COUNT] = {{.incomingReliableSequenceNumber = 0xfffe}};
static ENetPeer peers[2] = {[1] = {.state = ENET_PEER_STATE_CONNECTED,
                                   .address = {7, 8},
                                   .channels = channels,
                                   .channelCount = CHANNEL_COUNT}};

static void collect_fast(void *taken, Bytes packet) {
    buffer_append(taken, packet);
}

static void assert_filtered(const char *given, const char *kept, const char *taken) {
    Buffer datagram = {0}, fast = {0};
    buffer_append(&datagram, hex(given));
    size_t size = packet_filter_apply(&(PacketFilter){&peers[1], 4, collect_fast, &fast},
                                      datagram.data, datagram.size);
    assert_bytes_equal(((Bytes){datagram.data, size}), hex(kept));
    assert_bytes_equal(buffer_bytes(&fast), hex(taken));
    buffer_free(&datagram);
    buffer_free(&fast);
}

TEST(fast_packets_bypass_enet_unless_they_follow_a_reliable_one) {
    assert_filtered(HEADER FAST("01") FAST("02"), "", "0102");
    assert_filtered(HEADER ACKNOWLEDGE FAST("01") RELIABLE("ffff") FAST("02"),
                    HEADER ACKNOWLEDGE RELIABLE("ffff") FAST("02"), "01");
}

TEST(a_packet_too_far_ahead_is_dropped_alone_even_where_numbers_wrap) {
    assert_filtered(HEADER RELIABLE("0003") RELIABLE("0002") RELIABLE("7000") RELIABLE("fff0"),
                    HEADER RELIABLE("0002") RELIABLE("fff0"), "");
}

TEST(the_fast_channel_takes_only_the_next_reliable_packet) {
    assert_filtered(HEADER "860100020001aa"
                           "860100010001aa",
                    HEADER "860100010001aa", "");
}

TEST(other_commands_that_enet_would_queue_are_dropped) {
    assert_filtered(HEADER "0700ffff00010001aa", "", ""); /* waits for a missing reliable packet */
    assert_filtered(HEADER "8603ffff0001aa", "", "");     /* on a fourth channel */
    assert_filtered(HEADER "0700fffe00010001aa", "", ""); /* unreliable, on the control channel */
    assert_filtered(HEADER "4901000000010001aa" ACKNOWLEDGE, "", ""); /* unsequenced */
    assert_filtered(HEADER ACKNOWLEDGE "8800ffffffff0001001000000000000000000002000000"
                                       "00aa",
                    HEADER ACKNOWLEDGE, "");
}

TEST(a_datagram_ends_where_it_is_cut_short_or_has_too_many_commands) {
    assert_filtered(HEADER ACKNOWLEDGE "8600ffff0002aa", HEADER ACKNOWLEDGE, "");
    assert_filtered("c0010000" ACKNOWLEDGE, "", ""); /* compressed */
    Buffer pings = {0};
    buffer_append(&pings, hex(HEADER));
    for (int i = 0; i < 100; i++) buffer_append(&pings, hex("85ff0001"));
    assert_int_equal(
        packet_filter_apply(&(PacketFilter){.sender = &peers[1]}, pings.data, pings.size),
        4 + 32 * 4);
    buffer_free(&pings);
}

TEST(a_sender_is_a_live_peer_at_its_own_address) {
    ENetHost host = {.peers = peers, .peerCount = COUNT_OF(peers)};
    assert_ptr_equal(packet_filter_sender(&host, hex(HEADER), (ENetAddress){7, 8}), &peers[1]);
    assert_null(packet_filter_sender(&host, hex(HEADER), (ENetAddress){7, 9}));
    assert_null(packet_filter_sender(&host, hex(HEADER), (ENetAddress){6, 8}));
    assert_null(packet_filter_sender(&host, hex("80000000"), (ENetAddress){0}));
    assert_null(packet_filter_sender(&host, hex("80020000"), (ENetAddress){7, 8}));
}

TEST(a_connect_request_must_be_the_only_command) {
    assert_true(packet_filter_is_connect(hex("8fff000082ff0001" CONNECT_FIELDS)));
    assert_false(packet_filter_is_connect(hex("8fff000082ff0001" CONNECT_FIELDS "85ff0002")));
    assert_false(packet_filter_is_connect(hex("8fff000085ff0001" CONNECT_FIELDS)));
    assert_false(packet_filter_is_connect(hex(HEADER "82ff0001" CONNECT_FIELDS)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_packets_bypass_enet_unless_they_follow_a_reliable_one),
        cmocka_unit_test(a_packet_too_far_ahead_is_dropped_alone_even_where_numbers_wrap),
        cmocka_unit_test(the_fast_channel_takes_only_the_next_reliable_packet),
        cmocka_unit_test(other_commands_that_enet_would_queue_are_dropped),
        cmocka_unit_test(a_datagram_ends_where_it_is_cut_short_or_has_too_many_commands),
        cmocka_unit_test(a_sender_is_a_live_peer_at_its_own_address),
        cmocka_unit_test(a_connect_request_must_be_the_only_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
