/* Fuzzes two secure links. The input acts as the network, and delivers, drops, repeats, corrupts
 * and forges packets. Once the links are open, it also sends authentic packets from either side. */
#include "common/net/secure_link.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/target.h"

#include <sodium.h>

enum { BULK_LIMIT = 8192 };
enum {
    DELIVER,
    DROP,
    REPEAT,
    CORRUPT,
    TRUNCATE,
    FORGE,
    SEAL,
    SEAL_MESSAGE,
    SEND_LARGE,
    ACTION_COUNT
};

typedef struct {
    Channel channel;
    Buffer bytes;
} Packet;

typedef struct {
    KeyPair keys;
    Peer peer;
    SecureLink link;
    LIST_OF(Packet) sent;
    size_t forwarded; /* how many of those the network has handled */
} Side;

static bool transmit(Peer *peer, Channel channel, Bytes bytes) {
    Side *side = peer->owner;
    Packet packet = {.channel = channel};
    buffer_append(&packet.bytes, bytes);
    return LIST_PUSH(side->sent, packet);
}

static bool has_sent(const Side *side, Channel channel, Bytes bytes) {
    for (const Packet *sent = side->sent.items; sent < side->sent.items + side->sent.count; sent++)
        if (sent->channel == channel && bytes_equal(buffer_bytes(&sent->bytes), bytes)) return true;
    return false;
}

/* Returns true if the packet was accepted as authentic. */
static bool receive(const Side *from, Side *to, Channel channel, Bytes packet) {
    bool is_authentic = secure_link_receive(&to->link, channel, packet);
    if (is_authentic) assert_true(has_sent(from, channel, packet));
    if (to->link.phase == LINK_UNTRUSTED || to->link.phase == LINK_OPEN)
        assert_true(keys_equal(&to->link.remote_key, &from->keys.public_key));
    secure_link_trust(&to->link);
    for (Message message; secure_link_next(&to->link, &message);) {
        assert_int_equal(message_info(message.type).route, to->link.incoming.route);
        assert_message_round_trips(&message);
    }
    return is_authentic;
}

static void forward(Bytes *input, uint32_t action, Side *from, Side *to) {
    if (from->forwarded == from->sent.count) return;
    Packet packet = from->sent.items[from->forwarded++];
    Buffer copy = {0};
    buffer_append(&copy, buffer_bytes(&packet.bytes));
    size_t place = action == CORRUPT || action == TRUNCATE ? choose(input, (uint32_t)copy.size) : 0;
    if (action == CORRUPT) copy.data[place] ^= (uint8_t)choose(input, 256);
    if (action == TRUNCATE) buffer_truncate(&copy, place);
    bool was_accepted = action != DROP && receive(from, to, packet.channel, buffer_bytes(&copy));
    if (action == REPEAT)
        assert_false(receive(from, to, packet.channel, buffer_bytes(&copy)) && was_accepted);
    buffer_free(&copy);
}

static void send_authentic(Bytes *input, uint32_t action, Side *from, const Side *to) {
    static const uint8_t large[2 * BULK_LIMIT];
    if (from->link.phase != LINK_OPEN) return;
    if (action == SEAL) {
        uint8_t packet[MAX_PACKET];
        Channel channel = choose(input, CHANNEL_COUNT);
        size_t size = cipher_seal(&from->link.cipher, channel, choose_bytes(input, 255), packet);
        transmit(&from->peer, channel, (Bytes){packet, size});
    } else if (action == SEAL_MESSAGE) {
        secure_link_send(&from->link, (Message[]){choose_message(input, to->link.incoming.route)});
    } else {
        Bytes file = {large, choose(input, sizeof large)};
        secure_link_send(&from->link, from->link.side == SIDE_CLIENT
                                          ? &(Message){MSG_UPLOAD, .upload = {file}}
                                          : &(Message){MSG_MAP_REPLY, .trail = {file}});
    }
    secure_link_flush(&from->link);
}

static void run(Bytes input) {
    Side sides[2] = {0};
    Transport transport = {.send = transmit};
    /* With the same keys each time, the fuzzer would learn a real packet and seem to forge it. */
    uint8_t secret[KEY_SIZE];
    crypto_generichash(secret, sizeof secret, input.data, input.size, NULL, 0);
    for (LinkSide i = SIDE_CLIENT; i <= SIDE_SERVER; i++) {
        secret[1] ^= 1;
        sides[i].keys = key_pair_from_secret(secret);
        sides[i].peer = (Peer){&transport, .owner = &sides[i]};
        secure_link_init(&sides[i].link, i, &sides[i].keys, &sides[i].peer, 0);
        sides[i].link.incoming.max_bulk_bytes = BULK_LIMIT;
    }
    bool is_undisturbed = true;
    for (int actions = 0; actions < 200 && input.size > 0; actions++) {
        uint32_t choice = choose(&input, 2 * ACTION_COUNT), action = choice / 2;
        Side *from = &sides[choice % 2], *to = &sides[1 - choice % 2];
        if (action < FORGE) {
            forward(&input, action, from, to);
        } else if (action == FORGE) {
            Channel channel = choose(&input, CHANNEL_COUNT);
            receive(from, to, channel, choose_bytes(&input, (size_t)2 * MAX_PACKET));
        } else {
            send_authentic(&input, action, from, to);
        }
        is_undisturbed &= action == DELIVER;
        if (is_undisturbed) assert_int_not_equal(to->link.phase, LINK_FAILED);
    }
    for (Side *side = sides; side < sides + 2; side++) {
        for (size_t i = 0; i < side->sent.count; i++) buffer_free(&side->sent.items[i].bytes);
        free(side->sent.items);
        secure_link_free(&side->link);
    }
}

static void seeds(void) {
    static const uint8_t opening[] = {0, 1, 0, 1, 0};
    for (size_t size = 0; size <= sizeof opening; size++)
        add_random_seed((Bytes){opening, size}, 40, size);
    cJSON *vectors = source_json("protocol/vectors.json");
    for (const cJSON *row = item_at(vectors, "messages")->child; row; row = row->next) {
        Bytes frame = hex(text_at(row, "frame"));
        Message message;
        assert_true(message_read(&(Bytes){frame.data, frame.size}, &message));
        MessageInfo info = message_info(message.type);
        uint8_t from = info.route == ROUTE_TO_CLIENT;
        uint8_t sealing[] = {2 * SEAL + from, (uint8_t)info.channel, (uint8_t)frame.size};
        Buffer seed = {0};
        buffer_append(&seed, (Bytes){opening, sizeof opening});
        buffer_append(&seed, (Bytes){sealing, sizeof sealing});
        buffer_append(&seed, frame);
        buffer_append(&seed,
                      (Bytes){(uint8_t[]){from, 2 * SEND_LARGE + from, 5, 0, from, from, from}, 7});
        add_seed(buffer_bytes(&seed));
        buffer_free(&seed);
    }
    cJSON_Delete(vectors);
}

FUZZ_TARGET(handshake, .run = run, .seeds = seeds, .max_size = 4096, .quick_runs = 3000)
