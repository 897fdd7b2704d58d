/* Encrypts and checks packets once a handshake has ended. Each channel counts its own packets in
 * each direction, because ENet keeps order only within a channel. A plain value with secrets. */
#pragma once

#include "common/net/noise.h"

enum { CIPHER_COUNTER_SIZE = 4, MAX_PACKET = CIPHER_COUNTER_SIZE + MAX_PLAINTEXT + NOISE_TAG_SIZE };

typedef struct {
    CipherKey sending, receiving;
    uint32_t sent[CHANNEL_COUNT];
    uint32_t expected[CHANNEL_COUNT]; /* the lowest counter that has not been passed */
} Cipher;

/* `packet` has room for MAX_PACKET. Gives its size, or 0 if the channel's counter is used up. */
size_t cipher_seal(Cipher *cipher, Channel channel, Bytes plain, uint8_t *packet);

/* `plain` has room for MAX_PLAINTEXT. A forged or repeated packet gives false and changes nothing.
 */
bool cipher_open(Cipher *cipher, Channel channel, Bytes packet, uint8_t *plain, size_t *size);
