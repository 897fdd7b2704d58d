/* SavedRoom is the part of a room that is stored in the database. A live Room holds one and plays
 * on it directly, and an EncodedRoom is its bytes. To store a new field, add it here and to the
 * image in saved_room.c. Both types own their lists and buffers, and retain their scene. */
#pragma once

#include "common/game/game.h"
#include "common/game/race_standing.h"
#include "common/game/room_permissions.h"
#include "common/net/keys.h"
#include "common/text/name.h"

enum { MAX_LISTED_KEYS = 256 };

typedef LIST_OF(PublicKey) KeyList;

/* A player who was seated when the round began. */
typedef struct {
    uint32_t member, game, seat;
    char name[MAX_NAME + 1];
    bool bot;
    bool has_left; /* A player who has left cannot rejoin the round. */
} Entrant;

typedef struct {
    RacePhase phase;
    uint32_t round; /* the number of rounds that have begun */
    uint32_t ticks; /* left in the countdown, or else elapsed in the round */
    /* The rest describes the round that is running or has just finished. */
    Standing standings[MAX_GAMES];
    Entrant entrants[MAX_SEATS];
    uint32_t standing_count, entrant_count;
} Race;

typedef struct {
    Game game;
    Game before_restart; /* The game that a restart replaced, kept for undo, or all zeroes. */
    uint32_t epoch;      /* It changes when the game is replaced, which makes old commands stale. */
    uint32_t restarts;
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
    Scene *scene;
    bool practice, paused;
    bool is_log_requested; /* A client has joined with --record, so logs are kept and sent. */
    bool has_password;
    PasswordDigest password;
    RoomPermissions permissions;
    PublicKey permanent_owner; /* who owns a kept room, even while they are not in it */
    KeyList kicked;
    KeyList admitted; /* the keys of the members at the time when the room was locked */
    uint32_t last_member_id, last_epoch;
    SavedGameList games;
    Race *race;     /* NULL in a coop room */
    Buffer results; /* a `result` message for each entrant of each finished round */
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

void saved_game_free(SavedGame *entry);
void saved_games_free(SavedGameList *games);
void saved_room_free(SavedRoom *room);

/* ---- The bytes that the database keeps ----
 * The small fields make up the image, which every commit writes whole. The scene, the logs and the
 * race results are large or only grow, so a commit carries just what has changed in them. An
 * EncodedRoom shares nothing that the live room changes, so the database thread can use it. */

/* The end of a buffer that only grows. */
typedef struct {
    size_t from; /* The number of stored bytes that come before `bytes`. */
    Buffer bytes;
} Tail;

typedef struct {
    uint32_t epoch;
    bool is_new; /* This epoch has not been stored yet. */
    Tail log;
    /* The game that a restart replaced, if any. A commit carries it only if `is_new` is set. */
    Buffer before_restart_state, before_restart_log;
} EncodedGame;

typedef struct {
    Name name;
    Scene *scene;
    bool scene_is_new;
    Buffer image;
    /* Copies of the fields that end the image, for encoded_room_finish_image. */
    SavedMemberList members;
    Race *race;
    Tail results;
    LIST_OF(EncodedGame) games;
} EncodedRoom;

typedef LIST_OF(EncodedRoom) EncodedRoomList;

/* Encodes the room as a change to `stored`, which is all zeroes before the first commit. The caller
 * then fills in `change->members`, and frees `change` even if memory has run out. */
bool saved_room_encode(SavedRoom *room, const EncodedRoom *stored, EncodedRoom *change);

/* Appends the members and the race. They are most of the work, so the database thread does this. */
bool encoded_room_finish_image(EncodedRoom *change);

/* Returns false if the bytes are invalid or memory runs out. It also fills in the name and the
 * epochs of `stored`, which the database keeps only inside the image. */
bool saved_room_decode(EncodedRoom *stored, SavedRoom *room);

/* Moves a committed change into `stored`, which then matches the database again. */
void encoded_room_apply(EncodedRoom *stored, EncodedRoom *change);
void encoded_room_free(EncodedRoom *room);
