/* A leaderboard's id: a plain value, the hash of a scene's content and its rules revision. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} LeaderboardId;

/* Any thread that holds a reference to the scene may call this. */
LeaderboardId leaderboard_id_of(const Scene *scene);

static inline Bytes leaderboard_id_bytes(const LeaderboardId *digest) {
    return (Bytes){digest->bytes, sizeof digest->bytes};
}
