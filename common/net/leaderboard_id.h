/* What names a leaderboard: a scene's content and the revision of its rules. A plain value. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} LeaderboardId;

/* Any thread may call it, while the scene is held. */
LeaderboardId leaderboard_id(const Scene *scene);

static inline Bytes leaderboard_id_bytes(const LeaderboardId *digest) {
    return (Bytes){digest->bytes, sizeof digest->bytes};
}
