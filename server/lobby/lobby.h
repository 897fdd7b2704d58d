/* Everything on the server that is not the network: the sessions, the rooms and the store, all of
 * which the lobby owns. It touches no socket and is told the time, so tests can drive it directly.
 */
#pragma once

#include "common/scene/catalog.h"
#include "server/base/settings.h"
#include "server/db/worker.h"
#include "server/leaderboard/leaderboard.h"
#include "server/room/room.h"
#include "server/session/bans.h"
#include "server/session/pending_kicks.h"

enum { UNFINISHED_ROOM_KEPT_MS = 24 * 3600 * 1000, SESSION_BUCKETS = 1024 };

typedef struct {
    const Settings *settings;
    Catalog catalog;
    Store store;
    Disk *disk; /* NULL without an archive, when the store is in memory alone */
    Records records;
    Studies studies;
    Sanctions sanctions;
    Dismissals dismissals;
    Origins origins;
    LIST_OF(Session *) sessions; /* the oldest first */
    Session *by_key[SESSION_BUCKETS];
    uint32_t connected; /* of the sessions */
    LIST_OF(Room *) rooms;
    Metrics metrics;
    Allowance steps_by_hand; /* in microseconds */
    uint64_t now_ms, swept_ms, retried_ms;
    uint64_t pace_ms;            /* the time for allowances */
    uint64_t (*stopwatch)(void); /* nanoseconds, for timing rooms; the owner may set it */
} Lobby;

/* The lobby must stay at this address, and the settings must outlive it. */
bool lobby_open(Lobby *lobby, const Settings *settings, Refusal *why);
void lobby_close(Lobby *lobby);

Session *lobby_find_session(const Lobby *lobby, const PublicKey *key);
/* Makes it if there is none. Gives NULL when memory has run out. */
Session *lobby_session_of(Lobby *lobby, const PublicKey *key);

Services lobby_services(Lobby *lobby);

/* Says where the session's next connection comes from. */
void lobby_set_origin(Session *session, Origin *origin);

/* Connects a key's session, which must not be connected already, and welcomes it. */
Session *lobby_log_in(Lobby *lobby, const PublicKey *key, const Message *login, const Name *name,
                      Outlet outlet);
void lobby_disconnect(Lobby *lobby, Session *session);

/* Brings the session into line with the stored mutes. */
void lobby_apply_mutes(const Lobby *lobby, Session *session);

/* `session` is NULL before a login. */
Message lobby_pong(const Session *session, const Message *ping);

/* Gives false if the message breaks the protocol. */
bool lobby_handle(Lobby *lobby, Session *session, const Message *message);

/* Call before handling a tick's messages. Gives up seats and rooms that were held too long. */
void lobby_set_time(Lobby *lobby, uint64_t now_ms);

/* Steps every room by one tick, and commits. */
void lobby_tick(Lobby *lobby);

/* Nothing is waiting to be stored or read, so ticks may stop while nobody is connected. */
bool lobby_is_settled(const Lobby *lobby);

/* False while single steps of paused games have taken their share of the time. */
bool lobby_may_step_by_hand(const Lobby *lobby);
