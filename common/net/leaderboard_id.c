#include "common/net/leaderboard_id.h"

#include <sodium.h>

LeaderboardId leaderboard_id_of(const Scene *scene) {
    uint8_t revision[4];
    for (size_t i = 0; i < sizeof revision; i++)
        revision[i] = (uint8_t)(scene->kind->revision >> (8 * i));
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, revision, sizeof revision);
    crypto_hash_sha256_update(&state, scene->canonical.data, scene->canonical.size);
    LeaderboardId digest;
    crypto_hash_sha256_final(&state, digest.bytes);
    return digest;
}
