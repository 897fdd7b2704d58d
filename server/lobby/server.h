/* Everything on the server that is not the network: the sessions, the rooms and the store, all of
 * which the lobby owns. It touches no socket and is told the time, so tests can drive it directly.
 */
#pragma once

#include "common/catalog/catalog.h"
#include "server/base/settings.h"
#include "server/db/worker.h"
#include "server/leaderboard/leaderboard.h"
#include "server/room/state/room.h"
#include "server/session/bans.h"
#include "server/session/pending_kicks.h"

enum { UNFINISHED_ROOM_KEPT_MS = 24 * 3600 * 1000, SESSION_BUCKETS = 1024 };

typedef struct {
    const Settings *settings;
    Catalog catalog;
    CommitQueue commits;
    DbWorker *db; /* NULL without an archive, when the store is in memory alone */
    LeaderboardService leaderboards;
    SolverCache solver;
    BanList bans;
    PendingKicks pending_kicks;
    IpTable ip_table;
    LIST_OF(Session *) sessions; /* the oldest first */
    Session *by_key[SESSION_BUCKETS];
    uint32_t connected; /* of the sessions */
    LIST_OF(Room *) rooms;
    Metrics metrics;
    TokenBucket manual_step_budget; /* in microseconds */
    uint64_t now_ms, swept_ms, retried_ms;
    uint64_t limit_ms;           /* the time for allowances */
    uint64_t (*stopwatch)(void); /* nanoseconds, for timing rooms; the owner may set it */
} Server;

/* The lobby must stay at this address, and the settings must outlive it. */
bool server_init(Server *server, const Settings *settings, Error *err);
void server_free(Server *server);

Session *server_find_session(const Server *server, const PublicKey *key);
/* Makes it if there is none. Gives NULL when memory has run out. */
Session *server_get_session(Server *server, const PublicKey *key);

RoomServices server_room_services(Server *server);

/* Says where the session's next connection comes from. */
void server_set_session_ip(Session *session, IpState *origin);

/* Connects a key's session, which must not be connected already, and welcomes it. */
Session *server_log_in(Server *server, const PublicKey *key, const Message *login, const Name *name,
                       Sender outlet);
void server_disconnect(Server *server, Session *session);

/* Brings the session into line with the stored mutes. */
void server_apply_mutes(const Server *server, Session *session);

/* `session` is NULL before a login. */
Message dispatch_make_pong(const Session *session, const Message *ping);

/* Gives false if the message breaks the protocol. */
bool dispatch_message(Server *server, Session *session, const Message *message);

/* Call before handling a tick's messages. Gives up seats and rooms that were held too long. */
void server_set_time(Server *server, uint64_t now_ms);

/* Steps every room by one tick, and commits. */
void server_tick(Server *server);

/* Nothing is waiting to be stored or read, so ticks may stop while nobody is connected. */
bool server_is_idle(const Server *server);

/* False while single steps of paused games have taken their share of the time. */
bool dispatch_can_single_step(const Server *server);
