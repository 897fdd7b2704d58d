/* The X25519 keys that identify players and servers, their fingerprints, and password hashes.
 * All are plain values. Wipe a KeyPair that is no longer needed. */
#pragma once

#include "common/base/error.h"
#include "protocol/protocol.h"

typedef struct {
    uint8_t bytes[KEY_SIZE];
} PublicKey;

typedef struct {
    uint8_t secret[KEY_SIZE];
    PublicKey public_key;
} KeyPair;

/* The first half of a key's SHA-256, as eight groups of four hex digits. */
typedef struct {
    char text[40];
} Fingerprint;

/* A password is kept only as this hash, which is compared in constant time. */
typedef struct {
    uint8_t bytes[32];
} PasswordDigest;

KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]);
KeyPair key_pair_generate(void);

/* A file that is there already is left as it is. */
bool key_file_create(const char *path, const uint8_t secret[KEY_SIZE], Error *err);

/* Reads a key file, and first creates it if it is missing. A damaged file is never overwritten. */
bool key_pair_from_file(const char *path, KeyPair *keys, Error *err);

bool keys_equal(const PublicKey *a, const PublicKey *b);
Fingerprint key_fingerprint(const PublicKey *key);

/* The result points into `key`. */
Bytes key_bytes(const PublicKey *key);
bool key_has_prefix(const PublicKey *key, Bytes prefix);

/* These read an `other_keys` field, whose prefixes are numbered from 1. */
uint32_t key_prefixes_count(Bytes prefixes);
Bytes key_prefixes_get(Bytes prefixes, uint32_t number);

/* Accepts either letter case, and any spaces, colons or dashes between the digits. */
bool fingerprint_parse(const char *text, Fingerprint *fingerprint);

PasswordDigest password_digest(Bytes password);
bool password_matches(const PasswordDigest *digest, Bytes password);
