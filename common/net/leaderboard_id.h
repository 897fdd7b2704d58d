/* Identifies a scene's leaderboard. These are plain values, which PROTOCOL.md defines. Any thread
 * that holds a reference to the scene may compute them. */
#pragma once

#include "common/scene/scene.h"

/* A SHA-256 hash. All zeroes stands for one that is not known. */
typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} SceneDigest;

/* A leaderboard belongs to one `play` and one `revision`. */
typedef struct {
    SceneDigest play;  /* of the scene without its words and looks */
    uint32_t revision; /* of the rules */
    SceneDigest file;  /* of the whole scene at revision 1, which every server knows it by */
} LeaderboardId;

LeaderboardId leaderboard_id_of(const Scene *scene);

/* The hash of a rules revision and the whole scene. */
SceneDigest scene_file_digest(const Scene *scene, uint32_t revision);

static inline Bytes scene_digest_bytes(const SceneDigest *digest) {
    return (Bytes){digest->bytes, sizeof digest->bytes};
}

static inline bool scene_digests_equal(const SceneDigest *a, const SceneDigest *b) {
    return bytes_equal(scene_digest_bytes(a), scene_digest_bytes(b));
}
