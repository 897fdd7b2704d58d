/* What names a leaderboard: a scene's content and the revision of its rules. A plain value. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} BoardDigest;

/* Any thread may call it, while the scene is held. */
BoardDigest board_digest(const Scene *scene);

static inline Bytes digest_bytes(const BoardDigest *digest) {
    return (Bytes){digest->bytes, sizeof digest->bytes};
}
