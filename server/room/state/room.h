/* A room's state: one scene, its games, and the members who play or watch them. The Server owns the
 * rooms. A room owns its games and members, and shares only its RoomServices with other rooms.
 *
 * The folders of server/room are layers, from the bottom up:
 *   state/     this struct, its members, its games and its outbox
 *   sync/      what goes to and comes from clients: messages, snapshots, inputs
 *   members/   joining and leaving, seats, teams, the owner, and what is remembered of people
 *   race/      the rounds of a race
 *   persist/   the room's commit, its rollback, and the wins and marks that it stores
 *   commands/  the handlers of members' commands
 *   tick/      one tick of a room, and the sharing of the CPU between rooms
 * lifecycle.h creates and destroys rooms. */
#pragma once

#include "common/catalog/catalog.h"
#include "common/codec/snapshot.h"
#include "common/net/address.h"
#include "server/room/state/class_game.h"
#include "server/room/state/knock_list.h"
#include "server/room/state/outbox.h"
#include "server/solver/cache.h"
#include "server/store/commit_queue.h"
#include "server/store/store.h"

/* Asks the lobby whether there is storage for a room to change to a scene, or to start a round. */
typedef struct {
    void *context;
    bool (*check_scene)(void *context, const struct Room *room, const Scene *scene, Error *err);
    bool (*check_round)(void *context, const struct Room *room, Error *err);
} RoomQuotas;

/* Tells the classes that a game's commit has stored a changed mark. */
typedef struct {
    void *context;
    void (*on_stored)(void *context, const struct Room *room);
} MarkListener;

/* These outlive every room. */
typedef struct {
    CommitQueue *commits;
    const Catalog *catalog;
    SolverCache *solver;
    const Store *store;
    RoomQuotas quotas;
    KnockList *knocks;
    MarkListener marks;
} RoomServices;

/* How much it matters that the changes since the last commit began are stored. */
typedef enum {
    ROOM_CLEAN,
    ROOM_DIRTY,      /* Play goes on if the commit fails. This is for motion and membership. */
    ROOM_MUST_COMMIT /* The room rolls back if the commit fails, and no client sees the change. */
} RoomDirty;

/* How far a game has fallen behind real time, which tick/speed.c measures. */
typedef struct {
    uint64_t measured_ms; /* 0 while the game is not running */
    uint32_t tick, lag_ms;
} GameSpeed;

/* The part of a game that is not stored. */
typedef struct {
    GameSpeed speed;
    SnapshotHistory *snapshots; /* one for each snapshot part, allocated on first use */
    uint32_t notified_tick;     /* the game's tick when its state was last sent */
    bool is_showing_solution;   /* The server is playing the solution. */
    bool has_progress;          /* `progress` is up to date. Each change of the game clears this. */
    uint32_t progress;          /* in a race, as a percentage of the best cost */
    /* The epoch with which the game was stored, and the one that loading it gave it. */
    uint32_t stored_epoch, loaded_epoch;
} LiveGame;

/* The CPU time and the counted work of a room; see tick/budget.h. */
typedef struct {
    uint64_t average_ns, last_ns;
    uint64_t debt_ns;  /* It falls by CpuBudget.share_ns a tick. The room skips until it is 0. */
    uint32_t overruns; /* It rises with each slow or skipped tick, and falls with each other. */

    uint32_t average_work;
    uint32_t work_limit; /* for this tick, or until the next one; 0 before the first */
    uint64_t work_used;
    bool is_short_of_work;     /* Something did not fit in work_limit, and waits for a tick. */
    bool is_over_step_limit;   /* Something exceeded MAX_STEP_WORK in this tick. */
    bool has_unseated_players; /* Their `sit` was too much work, so no game may step yet. */
    TokenBucket command_tokens;
} RoomCost;

typedef struct Room {
    SavedRoom saved; /* A change needs room_mark_dirty, which most notify_ functions call. */
    RoomDirty dirty;
    uint32_t change_count;            /* the number of calls of room_mark_dirty */
    struct CommitState *commit_state; /* private to persist/commit.c */
    RoundList unstored_rounds;        /* finished rounds whose commit has not ended */

    LiveGame live_games[MAX_GAMES]; /* indexed like saved.games */
    uint32_t games_in_use;          /* A race leaves later games unused when players go. */
    SolveResult *solve_result;      /* NULL until a command or a race needs the scene solved */
    uint32_t solver_wait_ticks;   /* for how long a race's round has been waiting for the solver */
    bool has_solver_failed;       /* A race does not ask the solver again before its next round. */
    LeaderboardId leaderboard_id; /* Use room_leaderboard_id, which computes it on first use. */
    bool has_leaderboard_id;

    MemberList members;   /* in order of arrival */
    Member *owner;        /* NULL while a kept room's permanent owner is not a member */
    size_t present_count; /* the number of members who are not away */
    uint64_t emptied_ms;
    bool has_kicked_members; /* A member who was kicked may still be in the room. */
    bool is_closed;          /* The host or a newer game closed it; see room_is_closing. */
    bool is_lost;            /* Another node has taken it over, so this copy is being dropped. */

    Outbox outbox;
    bool info_changed;       /* The owner, permissions or spectator count must be sent again. */
    bool has_new_rules;      /* The scene must be sent again, at another revision. */
    bool visibility_changed; /* Who may see which game must be worked out again. */

    TokenBucket scene_change_tokens; /* counts the bytes of new scenes sent to members */
    uint64_t rate_clock_ms;          /* the Server's, as of the last tick or command */
    RoomCost cost;
    ClassGame class_game; /* if it has a Work */
    RoomServices services;
} Room;

typedef LIST_OF(Room *) RoomPointers;

/* Asks for a commit. It never lowers the level. */
void room_mark_dirty(Room *room, RoomDirty level);

static inline SavedGame *room_game(const Room *room, size_t index) {
    return &room->saved.games.items[index];
}

RoomMode room_mode(const Room *room);
bool room_check_mode(uint32_t mode, const Scene *scene, Error *err);
bool room_race_is_over(const Room *room);
bool room_has_running_round(const Room *room);

/* True if it will be destroyed, and not stored, as soon as it is idle. */
bool room_is_closing(const Room *room);

/* The name under which pending kicks know the room. A join does not name the room of a game played
 * alone, so all of those have ALONE_KICK_NAME. */
extern const Name ALONE_KICK_NAME;
const Name *room_kick_name(const Room *room);

/* True if its games do not advance, because it is paused or its race is not running. A class's game
 * also stops while its class is paused, or its pupil is not there. */
bool room_is_stopped(const Room *room);
Status room_status(const Room *room, const SavedGame *entry);

/* Returns NULL if no member has that id. */
Member *room_find_member(const Room *room, uint32_t id);
Member *room_present_player(const Room *room); /* the first who is not away, or NULL */
uint32_t room_count_players(const Room *room);
uint32_t room_count_spectators(const Room *room);
bool is_permanent_owner(const Room *room, const Session *session);

/* True for the maker and the permanent owner. They need no password, and a stand-in, who owns the
 * room while the permanent owner is not a member, cannot keep them out. */
bool room_belongs_to(const Room *room, const PublicKey *key);

/* True if the member may be told about the game. */
bool room_can_see(const Room *room, const Member *member, uint32_t game);

const LeaderboardId *room_leaderboard_id(Room *room);

/* Starts solving the turn-based scene unless that has begun, and reports as solve_result_status. */
SolveStatus room_solve(Room *room, const void **solution, Error *err);
void room_release_solve_result(Room *room);

/* A new scene goes to every member, so a room has a rate limit on the bytes of such changes. */
bool room_may_change_scene(const Room *room, uint64_t rate_clock_ms);
void room_charge_scene_change(Room *room);
