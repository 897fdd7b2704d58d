/* Fuzzes the packet filter with a connected peer's datagrams. The output must be no longer than the
 * input, must pass a second filtering unchanged, and must name the same sender. */
#include "common/net/cipher.h"
#include "common/net/enet/packet_filter.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/target.h"

static void on_fast_packet(void *taken, Bytes packet) {
    assert_in_range(packet.size, 0, MAX_PACKET);
    buffer_append(taken, packet);
}

static void run(Bytes input) {
    ENetChannel channels[CHANNEL_COUNT] = {0};
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        channels[i].incomingReliableSequenceNumber = (uint16_t)(choose(&input, 256) * 257);
    ENetPeer peers[2] = {[1] = {.state = ENET_PEER_STATE_CONNECTED,
                                .channels = channels,
                                .channelCount = CHANNEL_COUNT}};
    ENetHost host = {.peers = peers, .peerCount = 2};
    const ENetPeer *sender = packet_filter_sender(&host, input, (ENetAddress){0});
    assert_false(sender && packet_filter_is_connect(input));
    if (!sender) return;
    assert_ptr_equal(sender, &peers[1]);

    uint8_t *datagram = malloc(input.size); /* with no slack, so that ASan sees an overrun */
    memcpy(datagram, input.data, input.size);
    Buffer taken = {0};
    size_t kept = packet_filter_apply(&(PacketFilter){sender, 8, on_fast_packet, &taken}, datagram,
                                      input.size);
    assert_in_range(kept + taken.size, 0, input.size);
    if (kept > 0) {
        assert_ptr_equal(packet_filter_sender(&host, (Bytes){datagram, kept}, (ENetAddress){0}),
                         sender);
        assert_int_equal(
            packet_filter_apply(&(PacketFilter){sender, 8, NULL, NULL}, datagram, kept), kept);
    }
    buffer_free(&taken);
    free(datagram);
}

static void seeds(void) {
    add_seed(hex("000000 80010000 01ff000100010000 0701000000010001aa 860000010001aa"));
    add_seed(hex("ff0000 0001 85ff0001 8800ffffffff000100100000000000000000000200000000aa"));
    add_random_seed(hex("000000 8fff0000 82ff0001"), sizeof(ENetProtocolConnect) - 4, 1);
}

FUZZ_TARGET(datagrams, .run = run, .seeds = seeds, .max_size = 4096, .quick_runs = 50000)
