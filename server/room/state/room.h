/* A room: one scene, its games, and the people who play or watch them. The lobby owns rooms; a room
 * owns its games and members, and holds its scene. Rooms share only their Services.
 *
 * room.c runs the games, which games.h makes, and race.h their rounds. roster.h has the people,
 * commands.h what they ask for, steering.h their inputs, bulletin.h what they are told, and
 * commit.h when they are told it. */
#pragma once

#include "common/catalog/catalog.h"
#include "common/game/game.h"
#include "common/net/leaderboard_id.h"
#include "server/room/state/outbox.h"
#include "server/room/sync/snapshots.h"
#include "server/solver/cache.h"
#include "server/store/commit_queue.h"

typedef struct {
    Game game;
    Game
        before_restart; /* what a restart replaced, so that undo can bring it back; or all zeroes */
    uint32_t restarts;
    bool is_showing; /* the server is playing a solution */
    uint32_t epoch;
    uint32_t notified_tick; /* when its state was last posted */
    SnapshotSender snapshots;
} RoomGame;

/* What timeshare.h knows of a room. */
typedef struct {
    uint64_t average_ns, last_ns; /* for a step */
    uint64_t debt_ns;  /* of the last step; a dear room sits out until its shares have paid that */
    uint32_t overruns; /* rises with each tick that took too long, and falls with each other */
} RoomCost;

typedef struct Room {
    Name name;
    RoomMode mode;
    bool practice;
    bool has_password;
    PasswordDigest password;
    /* Whose room it counts as. After a restart of the server, that is its owner, from nowhere. */
    PublicKey creator;
    char creator_address[16];

    Scene *scene;
    LeaderboardId digest; /* of the scene, once someone has needed it */
    bool has_digest;
    TokenBucket scene_memory_size; /* that changes of scene have sent */
    Scene *first_scene;            /* to go back to while nothing has been stored */
    LIST_OF(RoomGame) games;
    uint32_t games_in_use; /* the first so many; a race may have had more racers before */
    bool paused;
    uint32_t last_epoch;
    bool is_recorded; /* someone has asked for its logs */
    RoomCost cost;
    uint64_t limit_ms; /* the time for allowances, as of the last tick or command */

    Race *race;     /* NULL in a coop room */
    Buffer results; /* a `result` for each entrant of each finished round */
    WinList wins;   /* since the last commit began */
    RoomPermissions policy;
    PublicKey keeper;             /* whose it stays, if the policy is to keep it */
    RoomPermissions first_policy; /* these two go with first_scene */
    PublicKey first_keeper;
    bool is_closed; /* by the host, so it goes as soon as it is idle */

    bool has_kicked_members; /* a kick is yet to be carried out */
    /* Who first handed it over since the last commit began, and in that commit; or 0. */
    uint32_t giver, committing_giver;
    KeyList kicked;   /* those who were kicked */
    KeyList admitted; /* its members when it was locked */

    MemberList members; /* in order of arrival */
    Member *owner;      /* NULL while its keeper is gone */
    size_t present;     /* members who are not away */
    uint32_t last_member_id;
    bool info_changed;       /* the owner, the policy or the number of spectators changed */
    bool visibility_changed; /* who may see which game has changed */
    uint64_t emptied_ms;

    CommitQueue *store;
    const Catalog *catalog;
    SolverCache *solver;
    SolveResult *solve_result; /* of the scene, once someone has needed it */
    Outbox outbox;
    bool dirty; /* changed since the last commit began */
    /* In a way that nobody may hear of unless it is stored. People and motion go on regardless. */
    bool must_commit;
    bool has_run; /* a game has been stepped since then, the first time so many ticks ago: */
    uint32_t ticks_unstored;
    bool committing, commit_has_stakes;
    bool missed_a_save; /* the last commit failed */
} Room;

typedef struct {
    Name name;
    Scene *scene;
    RoomMode mode;
    bool practice;
    Bytes password;
    bool is_recorded;
    const PublicKey *keeper; /* or NULL */
} RoomDef;

/* They outlive every room. */
typedef struct {
    CommitQueue *store;
    const Catalog *catalog;
    SolverCache *solver;
} RoomServices;

bool room_check_mode(uint32_t mode, const Scene *scene, Error *err);

/* Gives NULL when memory has run out. */
Room *room_create(const RoomDef *plan, RoomServices services);

/* The room of a record, without its members. Gives NULL also if the record makes no sense. */
Room *room_recover(const SavedRoom *record, RoomServices services);

/* Only once it has no members and no commit under way. */
void room_destroy(Room *room);

/* One tick. A room with nobody present stands still. */
void room_tick(Room *room);
void room_step_while_paused(Room *room);

/* Goes back to what was stored; with NULL, to how it began. Tells nobody. */
void room_restore(Room *room, const SavedRoom *record);

void room_release_solve_result(Room *room);

Status room_status(const Room *room, const RoomGame *game);
bool room_race_is_over(const Room *room);

/* Its games stand still: it is paused, or its race is not running. */
bool room_is_stopped(const Room *room);

/* Whether a member may be told about a game. */
bool room_can_see(const Room *room, const Member *member, uint32_t game);

const LeaderboardId *room_digest(Room *room);

/* Whether its members have had time to take in the last change of scene. */
bool room_may_change_scene(const Room *room, uint64_t limit_ms);
void room_note_scene_change(Room *room);

/* Nobody is in it and nothing is under way, so it could be destroyed. */
bool room_is_idle(const Room *room);

/* Whether it should wait for its people when they have all left. */
bool room_is_worth_keeping(const Room *room);
