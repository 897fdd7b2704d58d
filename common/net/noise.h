/* Noise_XX_25519_ChaChaPoly_SHA256, as revision 34 of the Noise specification gives it.
 *
 *   -> e
 *   <- e, ee, s, es
 *   -> s, se
 *
 * A Handshake is a plain value that holds secrets; noise_split wipes it. */
#pragma once

#include "common/net/keys.h"

enum {
    NOISE_HASH_SIZE = 32,
    NOISE_TAG_SIZE = 16,
    NOISE_MESSAGE_COUNT = 3,
    NOISE_MAX_MESSAGE = 256
};

typedef struct {
    uint8_t bytes[32];
} CipherKey;

typedef struct {
    bool is_initiator;
    int messages_done;
    uint8_t chaining_key[NOISE_HASH_SIZE], hash[NOISE_HASH_SIZE];
    bool has_key;
    CipherKey key;
    uint64_t nonce;
    KeyPair own, own_ephemeral;
    PublicKey remote, remote_ephemeral;
} Handshake;

void noise_init(Handshake *handshake, bool is_initiator, Bytes prologue, const KeyPair *own,
                const KeyPair *ephemeral);

/* Each handles the next message, and returns false if it is out of turn or invalid.
 * Payloads are written empty. A payload that is read is authenticated and then discarded. */
bool noise_write(Handshake *handshake, Buffer *message);
bool noise_read(Handshake *handshake, Bytes message);

void noise_split(Handshake *handshake, CipherKey *sending, CipherKey *receiving);

/* `sealed` is NOISE_TAG_SIZE longer than `plain`. */
void noise_seal(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes plain,
                uint8_t *sealed);
bool noise_open(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes sealed,
                uint8_t *plain);
