#include "common/net/keys.h"

#include "common/os/private_value.h"

#include <sodium.h>
#include <string.h>

enum { FINGERPRINT_BYTES = 16 };

static const char KEY_HEADING[] = "ferry-key 1";

KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]) {
    KeyPair keys;
    memcpy(keys.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(keys.public_key.bytes, secret);
    return keys;
}

KeyPair key_pair_generate(void) {
    uint8_t secret[KEY_SIZE];
    randombytes_buf(secret, sizeof secret);
    KeyPair keys = key_pair_from_secret(secret);
    sodium_memzero(secret, sizeof secret);
    return keys;
}

bool key_file_create(const char *path, const uint8_t secret[KEY_SIZE], Error *err) {
    char hex[2 * KEY_SIZE + 1];
    sodium_bin2hex(hex, sizeof hex, secret, KEY_SIZE);
    bool written = private_value_write(path, KEY_HEADING, hex, KEEP_OLD, err);
    sodium_memzero(hex, sizeof hex);
    return written;
}

bool key_pair_from_file(const char *path, KeyPair *keys, Error *err) {
    char hex[2 * KEY_SIZE + 1];
    uint8_t secret[KEY_SIZE];
    size_t size = 0;
    randombytes_buf(secret, sizeof secret);
    bool read = (file_exists(path) || key_file_create(path, secret, err)) &&
                private_value_read(path, KEY_HEADING, hex, sizeof hex, err);
    if (read && (sodium_hex2bin(secret, sizeof secret, hex, strlen(hex), NULL, &size, NULL) != 0 ||
                 size != KEY_SIZE))
        read = error_damaged(err, path);
    if (read) *keys = key_pair_from_secret(secret);
    sodium_memzero(secret, sizeof secret);
    sodium_memzero(hex, sizeof hex);
    return read;
}

bool keys_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_SIZE) == 0;
}

Bytes key_bytes(const PublicKey *key) {
    return (Bytes){key->bytes, KEY_SIZE};
}

bool key_has_prefix(const PublicKey *key, Bytes prefix) {
    return prefix.size <= KEY_SIZE && memcmp(key->bytes, prefix.data, prefix.size) == 0;
}

uint32_t key_prefixes_count(Bytes prefixes) {
    return (uint32_t)(prefixes.size / KEY_PREFIX_SIZE);
}

Bytes key_prefixes_get(Bytes prefixes, uint32_t number) {
    return (Bytes){prefixes.data + (size_t)(number - 1) * KEY_PREFIX_SIZE, KEY_PREFIX_SIZE};
}

static Fingerprint format_fingerprint(const uint8_t *hash) {
    Fingerprint fingerprint;
    for (size_t group = 0; group < FINGERPRINT_BYTES / 2; group++) {
        sodium_bin2hex(fingerprint.text + 5 * group, 5, hash + 2 * group, 2);
        if (group > 0) fingerprint.text[5 * group - 1] = '-';
    }
    return fingerprint;
}

Fingerprint key_fingerprint(const PublicKey *key) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, key->bytes, KEY_SIZE);
    return format_fingerprint(hash);
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint) {
    uint8_t hash[FINGERPRINT_BYTES];
    size_t size = 0;
    if (sodium_hex2bin(hash, sizeof hash, text, strlen(text), " :-", &size, NULL) != 0 ||
        size != sizeof hash)
        return false;
    *fingerprint = format_fingerprint(hash);
    return true;
}

PasswordDigest password_digest(Bytes password) {
    PasswordDigest digest;
    crypto_hash_sha256(digest.bytes, password.data ? password.data : (const uint8_t *)"",
                       password.size);
    return digest;
}

bool password_matches(const PasswordDigest *digest, Bytes password) {
    PasswordDigest offered = password_digest(password);
    return sodium_memcmp(digest->bytes, offered.bytes, sizeof offered.bytes) == 0;
}
