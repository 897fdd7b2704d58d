#include "common/net/secure_link.h"

#include <sodium.h>
#include <string.h>

enum { MAGIC_SIZE = 5, MIN_GREETING = 9, MAX_GREETING = 64 };

/* The magic, then the oldest and the newest version as little-endian 16-bit numbers. Only a server
 * sends the last byte, which has its features. */
static const uint8_t GREETING[] = {
    'F', 'E', 'R', 'R', 'Y', PROTOCOL_OLDEST, 0, PROTOCOL_NEWEST, 0, FEATURE_SHARED_KEYS};
_Static_assert(PROTOCOL_NEWEST < 256, "the greeting's high bytes are written as 0");

static void fail_link(SecureLink *link, LinkFailure cause) {
    if (link->phase != LINK_FAILED) link->failure = cause;
    link->phase = LINK_FAILED;
}

static void transmit_packet(SecureLink *link, Channel channel, Bytes packet) {
    if (packet.size == 0)
        fail_link(link, LINK_FAILURE_EXHAUSTED);
    else if (!link->peer->transport->send(link->peer, channel, packet))
        fail_link(link, LINK_FAILURE_QUEUE_FULL);
}

static Bytes write_greeting(const SecureLink *link, uint8_t out[sizeof GREETING]) {
    memcpy(out, GREETING, sizeof GREETING);
    out[MIN_GREETING] |= link->own_features;
    return (Bytes){out, link->side == SIDE_SERVER ? sizeof GREETING : MIN_GREETING};
}

void secure_link_init(SecureLink *link, LinkSide side, const KeyPair *keys, Peer *peer,
                      uint8_t features) {
    *link = (SecureLink){.side = side, .own_keys = keys, .peer = peer, .own_features = features};
    link->incoming.route = side == SIDE_SERVER ? ROUTE_TO_SERVER : ROUTE_TO_CLIENT;
    uint8_t greeting[sizeof GREETING];
    transmit_packet(link, CHANNEL_CONTROL, write_greeting(link, greeting));
}

void secure_link_free(SecureLink *link) {
    reassembly_free(&link->incoming);
    buffer_free(&link->outgoing);
    sodium_memzero(link, sizeof *link);
}

static void write_handshake(SecureLink *link) {
    Buffer message = {0};
    if (noise_write(&link->handshake, &message))
        transmit_packet(link, CHANNEL_CONTROL, buffer_bytes(&message));
    else
        fail_link(link, LINK_FAILURE_CORRUPT);
    buffer_free(&message);
}

static void read_greeting(SecureLink *link, Bytes greeting) {
    if (greeting.size < MIN_GREETING || greeting.size > MAX_GREETING ||
        memcmp(greeting.data, GREETING, MAGIC_SIZE) != 0) {
        fail_link(link, LINK_FAILURE_CORRUPT);
        return;
    }
    const uint8_t *versions = greeting.data + MAGIC_SIZE;
    link->remote_oldest = (uint16_t)(versions[0] | versions[1] << 8);
    link->remote_newest = (uint16_t)(versions[2] | versions[3] << 8);
    link->remote_features = greeting.size > MIN_GREETING ? greeting.data[MIN_GREETING] : 0;
    if (link->remote_oldest > PROTOCOL_NEWEST || link->remote_newest < PROTOCOL_OLDEST) {
        fail_link(link, LINK_FAILURE_VERSION);
        return;
    }
    bool is_client = link->side == SIDE_CLIENT;
    uint8_t prologue[sizeof GREETING + MAX_GREETING], own_bytes[sizeof GREETING];
    Bytes own = write_greeting(link, own_bytes);
    memcpy(prologue + (is_client ? 0 : greeting.size), own.data, own.size);
    memcpy(prologue + (is_client ? own.size : 0), greeting.data, greeting.size);
    KeyPair ephemeral = key_pair_generate();
    noise_init(&link->handshake, is_client, (Bytes){prologue, own.size + greeting.size},
               link->own_keys, &ephemeral);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    link->phase = LINK_HANDSHAKE;
    if (is_client) write_handshake(link);
}

static void open_link(SecureLink *link) {
    noise_split(&link->handshake, &link->cipher.sending, &link->cipher.receiving);
    if (link->phase != LINK_FAILED) link->phase = LINK_OPEN;
}

static void read_handshake(SecureLink *link, Bytes message) {
    if (!noise_read(&link->handshake, message)) {
        fail_link(link, LINK_FAILURE_CORRUPT);
        return;
    }
    link->remote_key = link->handshake.remote;
    if (link->side == SIDE_CLIENT)
        link->phase = LINK_UNTRUSTED;
    else if (link->handshake.messages_done < NOISE_MESSAGE_COUNT)
        write_handshake(link);
    else
        open_link(link);
}

void secure_link_trust(SecureLink *link) {
    if (link->phase != LINK_UNTRUSTED) return;
    /* The handshake has not used the client's static key so far. */
    link->handshake.own = *link->own_keys;
    write_handshake(link);
    open_link(link);
}

bool secure_link_receive(SecureLink *link, Channel channel, Bytes packet) {
    if (link->phase == LINK_FAILED) return false;
    uint8_t plain[MAX_PLAINTEXT];
    size_t size = 0;
    if (link->phase == LINK_OPEN && cipher_open(&link->cipher, channel, packet, plain, &size)) {
        if (!reassembly_add(&link->incoming, channel, (Bytes){plain, size}))
            fail_link(link, LINK_FAILURE_MALFORMED);
        return true;
    }
    if (channel == CHANNEL_CONTROL && link->phase == LINK_GREETING)
        read_greeting(link, packet);
    else if (channel == CHANNEL_CONTROL && link->phase == LINK_HANDSHAKE)
        read_handshake(link, packet);
    else if (channel != CHANNEL_FAST) /* a forgery used up the real packet's sequence number */
        fail_link(link, LINK_FAILURE_CORRUPT);
    return false;
}

bool secure_link_next(SecureLink *link, Message *message) {
    if (link->phase != LINK_OPEN) return false;
    ReassemblyResult result = reassembly_next(&link->incoming, message);
    if (result == REASSEMBLY_MALFORMED) fail_link(link, LINK_FAILURE_MALFORMED);
    return result == REASSEMBLY_MESSAGE;
}

static bool can_send(const SecureLink *link) {
    return link->phase == LINK_OPEN || link->failure == LINK_FAILURE_MALFORMED;
}

static void seal_and_transmit(SecureLink *link, Channel channel, Bytes plain) {
    uint8_t packet[MAX_PACKET];
    if (can_send(link))
        transmit_packet(link, channel,
                        (Bytes){packet, cipher_seal(&link->cipher, channel, plain, packet)});
}

void secure_link_flush(SecureLink *link) {
    if (link->outgoing.failed) fail_link(link, LINK_FAILURE_EXHAUSTED);
    if (link->outgoing.size > 0)
        seal_and_transmit(link, CHANNEL_CONTROL, buffer_bytes(&link->outgoing));
    buffer_clear(&link->outgoing);
}

void secure_link_disconnect(SecureLink *link) {
    secure_link_flush(link);
    link->peer->transport->disconnect(link->peer);
}

static void queue_control(SecureLink *link, Bytes frame) {
    if (link->outgoing.size + frame.size > MAX_PLAINTEXT) secure_link_flush(link);
    buffer_append(&link->outgoing, frame);
}

static void send_in_chunks(SecureLink *link, Bytes frame) {
    Buffer piece = {0};
    message_write(&piece, &(Message){MSG_BULK, .bulk = {(uint32_t)frame.size}});
    queue_control(link, buffer_bytes(&piece));
    /* Chunks that arrived before their marker, or before a login, could exceed the bulk limit. */
    secure_link_flush(link);
    for (; frame.size > 0 && !piece.failed; frame = bytes_after(frame, MAX_CHUNK)) {
        Bytes data = {frame.data, frame.size < MAX_CHUNK ? frame.size : MAX_CHUNK};
        buffer_clear(&piece);
        message_write(&piece, &(Message){MSG_CHUNK, .chunk = {data}});
        seal_and_transmit(link, CHANNEL_BULK, buffer_bytes(&piece));
    }
    if (piece.failed) fail_link(link, LINK_FAILURE_EXHAUSTED);
    buffer_free(&piece);
}

void secure_link_send_frames(SecureLink *link, Bytes frames) {
    MessageType type;
    Bytes frame;
    while (frames.size > 0 && can_send(link) && message_split(&frames, &type, &frame)) {
        Channel channel = message_info(type).channel;
        if (channel == CHANNEL_CONTROL) queue_control(link, frame);
        if (channel == CHANNEL_FAST) seal_and_transmit(link, channel, frame);
        if (channel == CHANNEL_BULK) send_in_chunks(link, frame);
    }
}

void secure_link_send(SecureLink *link, const Message *message) {
    uint8_t space[MAX_PLAINTEXT];
    Buffer frame = BUFFER_IN(space);
    if (message_write(&frame, message))
        secure_link_send_frames(link, buffer_bytes(&frame));
    else
        fail_link(link, LINK_FAILURE_EXHAUSTED);
    buffer_free(&frame);
}
