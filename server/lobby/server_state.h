/* All of the server's state apart from the network. The Server owns the sessions and the rooms.
 * rooms.h manages the rooms, sessions.h manages the sessions, and server.h runs the tick. */
#pragma once

#include "server/base/settings.h"
#include "server/classes/state.h"
#include "server/fleet/messages.h"
#include "server/leaderboard/leaderboard.h"
#include "server/room/state/room.h"
#include "server/session/bans.h"
#include "server/session/pending_kicks.h"
#include "server/store/host.h"

enum { SESSION_BUCKETS = 1024 };

/* The rooms that are only in the database. See stored_rooms.h. */
typedef struct {
    LIST_OF(RoomSummary) rooms; /* the least recently used first */
    size_t alone_count;         /* how many of them are games played alone */
    LIST_OF(struct PendingLoad *) loads;
    uint64_t next_expiry_s; /* None of them expires before this uptime. */
} StoredRooms;

/* A class's game that is being loaded, or whose load has failed with `err`. See class_games.h. */
typedef struct {
    WorkId id;
    Error err;
} ClassGameLoad;

typedef struct {
    const Settings *settings;
    Catalog catalog;
    CommitQueue commits;
    Store store;
    DbWorker *db; /* NULL if no storage is open, as in unit tests */
    Fleet fleet;
    FleetMessages messages;
    LeaderboardService leaderboards;
    ClassService classes;
    LIST_OF(ClassGameLoad) class_loads;
    SolverCache solver;
    RoomServices services;
    BanList bans;
    HostList hosts;
    PendingKicks pending_kicks;
    KnockList knocks;
    LIST_OF(struct CloseRequest *) close_requests; /* See closing.h. */
    IpTable ip_table;
    LIST_OF(Session *) sessions; /* oldest first */
    Session *by_key[SESSION_BUCKETS];
    uint32_t connected; /* the number of sessions that have a connection */
    RoomPointers rooms; /* those that are in memory */
    StoredRooms stored;
    uint64_t next_result_sweep_s, next_result_measure_s;
    uint64_t started_ms, earlier_uptime_s; /* Together they give `commits.uptime_s`. */
    /* Whoever starts to serve the web client sets these two. */
    bool has_web;
    LocalAddresses web_addresses;
    Metrics metrics;
    uint64_t now_ms, swept_ms, retried_ms; /* real time */
    uint64_t rate_clock_ms;      /* now_ms on the clock of the rate limits; see to_rate_clock_ms */
    uint64_t (*stopwatch)(void); /* Returns nanoseconds. Rooms are timed only if it is set. */
} Server;

static inline bool server_storage_is_failing(const Server *server) {
    return server->db && server->db->is_failing;
}
