/* Encrypts and authenticates packets after the handshake. Each channel has its own nonce counter in
 * each direction, since order is kept only within a channel. A Cipher is a plain, secret value. */
#pragma once

#include "common/net/noise.h"

enum { CIPHER_COUNTER_SIZE = 4, MAX_PACKET = CIPHER_COUNTER_SIZE + MAX_PLAINTEXT + NOISE_TAG_SIZE };

typedef struct {
    CipherKey sending, receiving;
    uint32_t sent[CHANNEL_COUNT];
    uint32_t expected[CHANNEL_COUNT]; /* the lowest counter that is still accepted */
} Cipher;

/* `packet` has room for MAX_PACKET. Returns its size, or 0 if the channel's counter is used up. */
size_t cipher_seal(Cipher *cipher, Channel channel, Bytes plain, uint8_t *packet);

/* `plain` has room for MAX_PLAINTEXT. A forged or replayed packet fails and changes nothing. */
bool cipher_open(Cipher *cipher, Channel channel, Bytes packet, uint8_t *plain, size_t *size);
