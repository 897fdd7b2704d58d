#include "common/net/leaderboard_id.h"

#include <sodium.h>
#include <string.h>

/* The keys of a scene file, at any depth, that hold only words and looks. Databases store hashes
 * that depend on this list, so add only keys that no released scene has. */
static const struct {
    const char *key;
    const char *kind; /* NULL for every kind */
} cosmetic_keys[] = {
    {"title", NULL},
    {"description", NULL},
    {"colour", NULL},
    {"setting", "crossing"},
    {"label", "crossing"},
    {"plural", "crossing"},
    {"shape", "crossing"},
    {"size", "crossing"},
    {"badge", "crossing"},
    {"outcome", "crossing"},
    {"features", "crossing"},
    {"says", "crossing"},
    {"needs_players", "arena"},
};

static bool is_cosmetic(const Scene *scene, Bytes key) {
    for (size_t i = 0; i < COUNT_OF(cosmetic_keys); i++) {
        const char *kind = cosmetic_keys[i].kind;
        if (bytes_equal(key, bytes_of_text(cosmetic_keys[i].key)))
            return !kind || strcmp(kind, scene->kind->name) == 0;
    }
    return false;
}

/* `at` is the offset of an opening quote. Returns that of the closing quote. */
static size_t find_string_end(Bytes json, size_t at) {
    for (at++; at < json.size && json.data[at] != '"'; at++) at += json.data[at] == '\\';
    return at;
}

/* `at` is the offset of a member's value. Returns that of the comma or brace after the value. */
static size_t find_value_end(Bytes json, size_t at) {
    for (size_t depth = 0; at < json.size; at++) {
        uint8_t byte = json.data[at];
        if (depth == 0 && (byte == ',' || byte == '}')) break;
        if (byte == '"') at = find_string_end(json, at);
        if (byte == '[' || byte == '{') depth++;
        if (byte == ']' || byte == '}') depth--;
    }
    return at;
}

/* The canonical text is compact, valid JSON, so it is filtered without being parsed. Parsing a
 * large scene would take longer than a tick. */
static SceneDigest play_digest(const Scene *scene) {
    Bytes json = buffer_bytes(&scene->canonical);
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    size_t hashed = 0;
    for (size_t at = 1; at < json.size; at++) {
        if (json.data[at] != '"') continue;
        size_t start = at;
        at = find_string_end(json, start);
        if (at + 1 >= json.size || json.data[at + 1] != ':') continue;
        Bytes key = {json.data + start + 1, at - start - 1};
        /* The keys of a sum are the names of roles, and a role may be called "colour". */
        if (bytes_equal(key, bytes_of_text("sum"))) at = find_value_end(json, at + 2) - 1;
        if (json.data[start - 1] != ',' || !is_cosmetic(scene, key)) continue;
        crypto_hash_sha256_update(&state, json.data + hashed, start - 1 - hashed);
        at = hashed = find_value_end(json, at + 2);
    }
    crypto_hash_sha256_update(&state, json.data + hashed, json.size - hashed);
    SceneDigest digest;
    crypto_hash_sha256_final(&state, digest.bytes);
    return digest;
}

SceneDigest scene_file_digest(const Scene *scene, uint32_t revision) {
    uint8_t prefix[4];
    for (size_t i = 0; i < sizeof prefix; i++) prefix[i] = (uint8_t)(revision >> (8 * i));
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, prefix, sizeof prefix);
    crypto_hash_sha256_update(&state, scene->canonical.data, scene->canonical.size);
    SceneDigest digest;
    crypto_hash_sha256_final(&state, digest.bytes);
    return digest;
}

LeaderboardId leaderboard_id_of(const Scene *scene) {
    return (LeaderboardId){play_digest(scene), scene->revision, scene_file_digest(scene, 1)};
}
