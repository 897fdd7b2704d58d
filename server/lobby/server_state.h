/* All of the server's state apart from the network. The Server owns the sessions and the rooms.
 * rooms.h manages the rooms, sessions.h manages the sessions, and server.h runs the tick. */
#pragma once

#include "server/base/settings.h"
#include "server/leaderboard/leaderboard.h"
#include "server/room/state/room.h"
#include "server/session/bans.h"
#include "server/session/pending_kicks.h"

enum { UNFINISHED_ROOM_KEPT_MS = 24 * 3600 * 1000, SESSION_BUCKETS = 1024 };

typedef struct {
    const Settings *settings;
    Catalog catalog;
    CommitQueue commits;
    DbWorker *db; /* NULL if no storage is open, as in unit tests */
    LeaderboardService leaderboards;
    SolverCache solver;
    RoomServices services;
    BanList bans;
    PendingKicks pending_kicks;
    IpTable ip_table;
    LIST_OF(Session *) sessions; /* oldest first */
    Session *by_key[SESSION_BUCKETS];
    uint32_t connected; /* the number of sessions that have a connection */
    LIST_OF(Room *) rooms;
    Metrics metrics;
    TokenBucket manual_step_budget;        /* the CPU time of `step` commands, in microseconds */
    uint64_t now_ms, swept_ms, retried_ms; /* real time */
    uint64_t rate_clock_ms;      /* now_ms on the clock of the rate limits; see to_rate_clock_ms */
    uint64_t (*stopwatch)(void); /* Returns nanoseconds. Rooms are timed only if it is set. */
} Server;
