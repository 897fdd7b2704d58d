/* SavedRoom is the part of a room that is stored in the database. A live Room holds one and plays
 * on it directly. To store a new field, add it here and in room_image.c. A SavedRoom owns its lists
 * and games, and retains its scene. */
#pragma once

#include "common/game/game.h"
#include "common/game/race_standing.h"
#include "common/game/room_permissions.h"
#include "common/net/keys.h"
#include "server/store/work.h"

enum { MAX_LISTED_KEYS = 512, MAX_KICKS = 256, MAX_PEOPLE = 256, MAX_HELPED = 256 };

typedef LIST_OF(PublicKey) KeyList;

typedef struct {
    PublicKey key;
    char name[MAX_NAME + 1]; /* empty if it was stored in format 1 */
    bool is_by_stand_in;
} Kick;

typedef LIST_OF(Kick) KickList;

/* Someone whom the room remembers after they have left. See room/members/people.h. */
typedef struct {
    PublicKey key;
    Name name, wanted_name; /* as in SavedMember, or both empty if they are not known */
    bool has_raced;
    bool was_watching; /* when they last left */
} Person;

typedef LIST_OF(Person) PersonList;

/* Someone who has seen help with a scene. See room/members/help.h. */
typedef struct {
    PublicKey key;
    uint64_t scene; /* a hash that identifies it */
} Helped;

typedef LIST_OF(Helped) HelpedList;

/* A player who was seated when the round began. */
typedef struct {
    uint32_t member, game, seat;
    PublicKey key; /* all zeroes if it is not known */
    char name[MAX_NAME + 1];
    bool bot;
    bool has_left; /* A player who has left cannot rejoin the round. */
} Entrant;

typedef struct {
    RacePhase phase;
    uint32_t round;     /* the number of rounds that have begun */
    uint32_t ticks;     /* left in the countdown, or else elapsed in the round */
    bool is_time_first; /* Wins are placed by time before cost. */
    /* The rest describes the round that is running or has just finished. */
    PublicKey starter; /* the owner who started it */
    bool has_best_cost;
    uint32_t best_cost; /* of the scene, by the solver */
    Standing standings[MAX_GAMES];
    Entrant entrants[MAX_SEATS];
    uint32_t standing_count, entrant_count;
} Race;

typedef struct {
    Game game;
    Game before_restart; /* The game that a restart replaced, kept for undo, or all zeroes. */
    uint32_t epoch;      /* It changes when the game is replaced, which makes old commands stale. */
    uint32_t restarts;
    /* How often its own players have paused it before `quick_pause_end`, a tick that each resume
     * sets. See room/members/pauses.h. */
    uint32_t quick_pauses, quick_pause_end;
} SavedGame;

typedef LIST_OF(SavedGame) SavedGameList;

/* A command's number and result. It is stored in the same commit as the command's effect, so a
 * command that is sent again after a crash is not applied twice. */
typedef struct {
    uint32_t number;             /* 0 for none */
    char reason[MAX_REASON + 1]; /* empty for success */
} CommandReceipt;

typedef struct {
    PublicKey key;
    uint32_t client_instance, id;
    Name name, wanted_name; /* as made unique in the room, and as given at the login */
    bool bot;
    Part part;
    uint32_t game, seat, team;
    CommandReceipt receipts[COMMAND_WINDOW]; /* indexed by number % COMMAND_WINDOW */
} SavedMember;

typedef LIST_OF(SavedMember) SavedMemberList;

typedef struct {
    Name name;
    uint64_t uid;           /* random, so it tells apart the rooms that have had one name */
    PublicKey maker;        /* The results of its rounds belong to this key. */
    uint64_t maker_address; /* the hash of the address whose quota it counts against, or 0 */
    bool has_results;       /* A round has finished. */
    bool is_alone;          /* It is unlisted, and only its maker may enter it. */
    bool was_left;          /* The player of such a room has left it on purpose. */
    Scene *scene;
    bool practice, paused;
    bool is_log_requested; /* A client has joined with --record, so logs are kept and sent. */
    bool has_password;
    PasswordDigest password;
    RoomPermissions permissions;
    /* The maker, or whoever a permanent owner has handed the room to. They own it whenever they are
     * a member. It is all zeroes in a room of format 1 that had no owner, until it gets one. */
    PublicKey permanent_owner;
    PersonList people; /* the least recently seen first */
    HelpedList helped; /* the oldest first */
    KickList kicked;
    KeyList admitted; /* the members when the room was locked, and whoever was let in since */
    uint32_t last_member_id, last_epoch;
    SavedGameList games;
    Race *race; /* NULL in a coop room */
    Work *work; /* NULL unless the room is a class's game */
    /* Much of a member belongs to its session, so commits copy these two from the live members, and
     * play does not use them. Unannounced spectators are left out, and rejoin after a restart. */
    SavedMemberList members;
    uint32_t owner; /* a member's id, or 0 */
} SavedRoom;

static inline bool race_has_entrants(const Race *race) {
    return race->phase == PHASE_RUNNING || race->phase == PHASE_FINISHED;
}

bool key_list_has(const KeyList *list, const PublicKey *key);

/* A full list drops its oldest key. Returns false if memory runs out. */
bool key_list_add(KeyList *list, const PublicKey *key);

bool kick_list_has(const KickList *list, const PublicKey *key);

void saved_game_free(SavedGame *entry);
void saved_games_free(SavedGameList *games);
void saved_room_free(SavedRoom *room);
