#include "common/net/cipher.h"

static uint64_t nonce_for(Channel channel, uint32_t counter) {
    return (uint64_t)channel << 56 | counter;
}

/* A reliable channel loses no packets, so only the fast channel has to transmit its counter. */
static size_t counter_size(Channel channel) {
    return channel == CHANNEL_FAST ? CIPHER_COUNTER_SIZE : 0;
}

size_t cipher_seal(Cipher *cipher, Channel channel, Bytes plain, uint8_t *packet) {
    if (cipher->sent[channel] == UINT32_MAX || plain.size > MAX_PLAINTEXT) return 0;
    uint32_t counter = cipher->sent[channel]++;
    size_t header_size = counter_size(channel);
    for (size_t i = 0; i < header_size; i++) packet[i] = (uint8_t)(counter >> 8 * i);
    noise_seal(&cipher->sending, nonce_for(channel, counter), (Bytes){0}, plain,
               packet + header_size);
    return header_size + plain.size + NOISE_TAG_SIZE;
}

bool cipher_open(Cipher *cipher, Channel channel, Bytes packet, uint8_t *plain, size_t *size) {
    size_t header_size = counter_size(channel), overhead = header_size + NOISE_TAG_SIZE;
    if (packet.size < overhead || packet.size - overhead > MAX_PLAINTEXT) return false;
    uint32_t counter = header_size ? 0 : cipher->expected[channel];
    for (size_t i = 0; i < header_size; i++) counter |= (uint32_t)packet.data[i] << 8 * i;
    if (counter < cipher->expected[channel] || counter == UINT32_MAX ||
        !noise_open(&cipher->receiving, nonce_for(channel, counter), (Bytes){0},
                    bytes_after(packet, header_size), plain))
        return false;
    cipher->expected[channel] = counter + 1;
    *size = packet.size - overhead;
    return true;
}
