/* The server's own limits. A test holds the table in docs/hosting.md to them. Those that a client
 * must know are in protocol.h. Seconds are those of pace_time_ms. */
#pragma once

#include "server/base/settings.h"

/* For each connection. */
enum {
    REFUSALS_PER_SECOND = 10,
    MOST_REFUSALS = 200,
    OUTPUT_PER_SECOND = 1 << 20, /* bytes that its messages make the server send or store */
    MOST_OUTPUT = 4 << 20,
    MOST_HELD_MESSAGES = 200,
    MOST_HELD_BYTES = 4 * MAX_BULK,
};

/* For each room. A scene counts once for each member who is sent it. */
enum {
    SCENE_BYTES_PER_SECOND = 4 << 20,
    MOST_SCENE_BYTES = 64 << 20,
    MS_FOR_A_ROOM = 5, /* of each tick */
};

/* For each address. Most are multiplied by its share. */
enum {
    LEAST_SHARE = 8,
    LOGINS_PER_SHARE = 20, /* and one more each second */
    ROOMS_PER_SHARE = 4,
    AWAY_PER_SHARE = 2,
    GUESSES_PER_SECOND = 1,
    MOST_GUESSES = 200,
};

enum {
    ROOMS_PER_KEY = 32,
    ROOM_IS_SAFE_FOR_MINUTES = 60,
    MOST_ABANDONED_BYTES = 64 << 20,
    AWAY_PER_CLIENT = 4,
    MOST_RETURNING = 64, /* players with a seat who get in beyond either limit on clients */
    MOST_UPLOAD_MEMORY = 96 << 20,
    MS_FOR_ALL_ROOMS = 10,
    MS_FOR_STEPS_BY_HAND = 100, /* of each second */
    LOG_LINES_PER_SECOND = 50,
    MOST_LOG_LINES = 20000,
};

/* A limit on clients as a measure for other limits, which stay usable however low it is set. */
static inline uint32_t share_of(uint32_t clients) {
    return clients > LEAST_SHARE ? clients : LEAST_SHARE;
}
