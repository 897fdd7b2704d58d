#include "common/net/noise.h"

#include <sodium.h>
#include <string.h>

typedef enum { TOKEN_END, TOKEN_E, TOKEN_S, TOKEN_EE, TOKEN_ES, TOKEN_SE } Token;

static const Token pattern[NOISE_MESSAGE_COUNT][5] = {
    {TOKEN_E},
    {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES},
    {TOKEN_S, TOKEN_SE},
};

/* The name is exactly as long as a hash, so Noise uses it as the initial hash without padding. */
static const char PROTOCOL_NAME[NOISE_HASH_SIZE + 1] = "Noise_XX_25519_ChaChaPoly_SHA256";

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce encode_nonce(uint64_t number) {
    Nonce nonce = {0};
    for (size_t i = 0; i < 8; i++) nonce.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    return nonce;
}

void noise_seal(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes plain,
                uint8_t *sealed) {
    Nonce encoded = encode_nonce(nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain.data, plain.size, associated.data,
                                              associated.size, NULL, encoded.bytes, key->bytes);
}

bool noise_open(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes sealed,
                uint8_t *plain) {
    Nonce encoded = encode_nonce(nonce);
    return sealed.size >= NOISE_TAG_SIZE &&
           crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed.data, sealed.size,
                                                     associated.data, associated.size,
                                                     encoded.bytes, key->bytes) == 0;
}

static void mix_hash(Handshake *handshake, Bytes data) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, handshake->hash, NOISE_HASH_SIZE);
    crypto_hash_sha256_update(&state, data.data, data.size);
    crypto_hash_sha256_final(&state, handshake->hash);
}

static void hkdf(const uint8_t *chaining_key, Bytes material, uint8_t *first, uint8_t *second) {
    uint8_t key[NOISE_HASH_SIZE], block[NOISE_HASH_SIZE + 1] = {1};
    crypto_auth_hmacsha256(key, material.data, material.size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, NOISE_HASH_SIZE);
    block[NOISE_HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static bool mix_exchange(Handshake *handshake, Token token) {
    /* A token names the initiator's key first. */
    bool own_is_static = token == (handshake->is_initiator ? TOKEN_SE : TOKEN_ES);
    bool remote_is_static = token != TOKEN_EE && !own_is_static;
    const KeyPair *own = own_is_static ? &handshake->own : &handshake->own_ephemeral;
    const PublicKey *remote = remote_is_static ? &handshake->remote : &handshake->remote_ephemeral;
    uint8_t shared[KEY_SIZE];
    if (crypto_scalarmult(shared, own->secret, remote->bytes) != 0) return false;
    hkdf(handshake->chaining_key, (Bytes){shared, KEY_SIZE}, handshake->chaining_key,
         handshake->key.bytes);
    sodium_memzero(shared, sizeof shared);
    handshake->has_key = true;
    handshake->nonce = 0;
    return true;
}

static void write_hashed(Handshake *handshake, Bytes plain, bool encrypted, Buffer *message) {
    uint8_t sealed[KEY_SIZE + NOISE_TAG_SIZE];
    Bytes sent = plain;
    if (encrypted) {
        noise_seal(&handshake->key, handshake->nonce++, (Bytes){handshake->hash, NOISE_HASH_SIZE},
                   plain, sealed);
        sent = (Bytes){sealed, plain.size + NOISE_TAG_SIZE};
    }
    mix_hash(handshake, sent);
    buffer_append(message, sent);
}

static bool read_hashed(Handshake *handshake, Bytes *message, size_t size, bool encrypted,
                        uint8_t *plain) {
    if (size > message->size) return false;
    Bytes received = {message->data, size};
    Bytes hash = {handshake->hash, NOISE_HASH_SIZE};
    if (encrypted && !noise_open(&handshake->key, handshake->nonce++, hash, received, plain))
        return false;
    if (!encrypted && size > 0) memcpy(plain, received.data, size);
    mix_hash(handshake, received);
    *message = bytes_after(*message, size);
    return true;
}

void noise_init(Handshake *handshake, bool is_initiator, Bytes prologue, const KeyPair *own,
                const KeyPair *ephemeral) {
    *handshake =
        (Handshake){.is_initiator = is_initiator, .own = *own, .own_ephemeral = *ephemeral};
    memcpy(handshake->hash, PROTOCOL_NAME, NOISE_HASH_SIZE);
    memcpy(handshake->chaining_key, PROTOCOL_NAME, NOISE_HASH_SIZE);
    mix_hash(handshake, prologue);
}

static bool is_turn(const Handshake *handshake, bool to_write) {
    bool initiator_writes = handshake->messages_done % 2 == 0;
    return handshake->messages_done < NOISE_MESSAGE_COUNT &&
           (initiator_writes == handshake->is_initiator) == to_write;
}

bool noise_write(Handshake *handshake, Buffer *message) {
    if (!is_turn(handshake, true)) return false;
    for (const Token *token = pattern[handshake->messages_done++]; *token; token++) {
        const KeyPair *keys = *token == TOKEN_S ? &handshake->own : &handshake->own_ephemeral;
        if (*token == TOKEN_E || *token == TOKEN_S)
            write_hashed(handshake, (Bytes){keys->public_key.bytes, KEY_SIZE}, *token == TOKEN_S,
                         message);
        else if (!mix_exchange(handshake, *token))
            return false;
    }
    write_hashed(handshake, bytes_of_text(""), handshake->has_key, message);
    return !message->failed;
}

static bool read_token(Handshake *handshake, Token token, Bytes *message) {
    if (token == TOKEN_E)
        return read_hashed(handshake, message, KEY_SIZE, false, handshake->remote_ephemeral.bytes);
    if (token == TOKEN_S)
        return read_hashed(handshake, message, KEY_SIZE + NOISE_TAG_SIZE, true,
                           handshake->remote.bytes);
    return mix_exchange(handshake, token);
}

bool noise_read(Handshake *handshake, Bytes message) {
    if (!is_turn(handshake, false) || message.size > NOISE_MAX_MESSAGE) return false;
    for (const Token *token = pattern[handshake->messages_done++]; *token; token++)
        if (!read_token(handshake, *token, &message)) return false;
    uint8_t payload[NOISE_MAX_MESSAGE];
    return read_hashed(handshake, &message, message.size, handshake->has_key, payload);
}

void noise_split(Handshake *handshake, CipherKey *sending, CipherKey *receiving) {
    CipherKey *first = handshake->is_initiator ? sending : receiving;
    CipherKey *second = handshake->is_initiator ? receiving : sending;
    hkdf(handshake->chaining_key, bytes_of_text(""), first->bytes, second->bytes);
    sodium_memzero(handshake, sizeof *handshake);
}
