/* The server's own limits. A test checks docs/limits.md against them. The limits that a client must
 * know are in protocol.h. Seconds are on the rate clock; see to_rate_clock_ms. */
#pragma once

#include "server/base/settings.h"

/* For each connection. */
enum {
    REJECTIONS_PER_SECOND = 10,
    REJECTIONS_BURST = 200,
    OUTPUT_PER_SECOND = 1 << 20, /* bytes that its messages make the server send or store */
    OUTPUT_BURST = 4 << 20,
    MAX_DEFERRED_MESSAGES = 200,
    MAX_DEFERRED_BYTES = 4 * MAX_BULK,
};

/* For each room. A scene counts once for each member who is sent it. */
enum {
    SCENE_BYTES_PER_SECOND = 4 << 20,
    MAX_SCENE_BYTES = 64 << 20,
    ROOM_BUDGET_MS = 5,              /* of each tick */
    MAX_STEP_WORK = 8 * 1000 * 1000, /* see common/base/work.h */
    COMMAND_WORK_PER_SECOND = 50 * 1000 * 1000,
};

/* For each address. It has one "share" for each client that it may have, and at least MIN_SHARE. */
enum {
    MIN_SHARE = 8,
    LOGINS_PER_SHARE = 20, /* as a burst; each share then gains one login a second */
    AWAY_PER_SHARE = 2,
    WRONG_PASSWORDS_PER_SECOND = 1,
    WRONG_PASSWORDS_BURST = 500, /* three for each client, with the default settings */
};

/* For the web server's connections, until they become WebSockets. A browser opens up to six. */
enum {
    MAX_WEB_CONNECTIONS = 1024,
    MAX_WEB_CONNECTIONS_PER_ADDRESS = 512,
    WEB_STALL_SECONDS = 20, /* real seconds, for which a response may make no progress */
};

/* For what is stored. Days are days of the server's uptime. */
enum {
    SECONDS_PER_DAY = 24 * 3600,
    ABANDONED_DAYS = 1,
    KEPT_DAYS = 400,               /* for kept rooms and for results */
    ADDRESSES_TO_FILL_STORAGE = 8, /* One address may use this fraction of `max_stored`. */
    MAX_QUOTA_OVERRUN = 2,         /* how many times its quota an address's rooms may grow to */
    /* What is counted in a quota besides scenes, states, logs and names. */
    STORED_ROOM_OVERHEAD = 8 << 10,
    STORED_ROUND_OVERHEAD = 1 << 10,
    STORED_RACER_OVERHEAD = 64,
    MAX_ROOM_LOADS = 4,      /* at one time */
    MAX_TAKEOVER_LOADS = 32, /* the same, for small rooms that another node has left */
    RESULT_PAGE_BYTES = 256 << 10,
};

/* For classes. protocol.h has the limits within one class. */
enum {
    MAX_CLASSES = 4000,
    CLASS_STORAGE_FACTOR = 8,      /* Classes may take this many times `max_stored`. */
    ADDRESSES_TO_FILL_CLASSES = 4, /* One address may use this fraction of those two. */
    STORED_WORK_OVERHEAD = 256,
    MAX_LISTED_CLASSES = 2000,
    MAX_CLASS_PAGE = 1 << 20, /* of a file in a reply */
    MAX_LESSON_MEMORY = 64 << 20,
    MAX_DEVICES = 32,           /* of one pupil, or of a class's teachers together */
    WRONG_CODES_PER_SECOND = 1, /* from one address */
    WRONG_CODES_BURST = 500,
    MAX_IDLE_SECONDS = 120,
    MAX_PAUSE_SECONDS = 3600,
};

enum {
    AWAY_PER_CLIENT = 4,
    MAX_RETURNING_PLAYERS = 64, /* players with a held seat may exceed the client limits by this */
    MAX_UPLOAD_MEMORY = 96 << 20,
    ALL_ROOMS_BUDGET_MS = 10,
    LOG_LINES_PER_SECOND = 50,
    LOG_LINES_BURST = 20000,
};

/* Other limits scale with a limit on clients. The minimum keeps them usable when that is low. */
static inline uint32_t share_of(uint32_t clients) {
    return clients > MIN_SHARE ? clients : MIN_SHARE;
}

/* Knocks at locked rooms. A class behind one router gets its places as the owner admits others. */
enum {
    MAX_SERVER_KNOCKS = 1024,
    MAX_KNOCKS_PER_ADDRESS = 64,
    MAX_ROOM_KNOCKS_PER_ADDRESS = 8,
    KNOCK_KEPT_MS = 10 * 60 * 1000, /* after the latest attempt */
};
