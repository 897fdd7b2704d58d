/* A client's copy of the room that it is in. Only the server's messages change it, and the program
 * only reads it. A ClientRoom starts zeroed, owns its games and members, and retains its scene. */
#pragma once

#include "client/core/state/hints.h"
#include "client/core/state/knocks.h"
#include "client/core/state/markers.h"
#include "client/core/state/race.h"
#include "common/game/room_permissions.h"

typedef struct {
    uint32_t epoch; /* 0 while the game is hidden; it is then paused at the scene's start */
    uint32_t tick;
    Status status;
    bool busy; /* a move is in progress */
    ClockState clock;
    uint32_t ticks_left, ticks_played;
    uint32_t undos, redos; /* how many could be made */
    bool assisted;
    bool showing;         /* the server is playing a solution */
    void *state;          /* the kind's state, decoded from its view */
    uint64_t received_ms; /* when the last state arrived */
    uint32_t states_received;
    /* In a real-time kind, the tick of the poses in `state`, and that of the last `poses` message,
     * whose poses are exact. Those of a snapshot are rounded. */
    uint32_t poses_tick, exact_poses_tick;
    bool awaits_state; /* snapshots must not replace exact poses until their state arrives */
} ClientGame;

typedef struct {
    uint32_t id;
    char name[MAX_NAME + 1];
    Part part;
    uint32_t seat, game; /* if you are a spectator, your `game` is the one that you follow */
    uint32_t team;
    bool away, bot;
} ClientMember;

/* How the server ranked your last win. */
typedef struct {
    uint32_t epoch; /* of that game; 0 for none */
    char verdict[MAX_REASON + 1], replay[MAX_ID + 1], message[MAX_SENTENCE + 1];
    uint32_t place, cost, ticks;
    bool is_held; /* until the race's round ends */
} Ranking;

typedef struct {
    char name[MAX_NAME + 1];
    bool is_alone; /* It is the unlisted room of a game played alone, and its name is random. */
    bool is_class_game; /* Its name is then the class's. */
    uint32_t mode, you, owner, spectators;
    uint32_t tick_rate;
    Scene *scene;
    uint32_t revision; /* of the rules that the server uses; the scene's, unless those are newer */
    LIST_OF(ClientGame) games;
    LIST_OF(ClientMember) members;
    RoomPermissions permissions;
    ClientRace race; /* if the mode is MODE_RACE */
    ClientHints hints;
    ClientMarkers markers;
    ClientKnocks knocks; /* none unless you are the owner */
    Ranking ranking;
    Buffer results; /* all the rows, once a `tally` has been answered; see race_results.h */
    uint32_t next_results_page;
    Buffer kicks; /* the rows of the last `kicks`; see kicks.h */
} ClientRoom;

/* What one message changed. Each field is zero unless the message was about it. */
typedef struct {
    ClientMember old_member; /* its id is 0 if the member was not in the room */
    RoomPermissions old_permissions;
    uint32_t old_place;
    bool has_new_owner, has_new_phase, has_new_order, has_new_knock;
    bool has_switched_game; /* you now play or follow another game */
} RoomChange;

/* Applies one of the room's messages. Returns false if it is malformed or does not fit the room. */
bool client_room_apply(ClientRoom *room, const Message *message, RoomChange *change, Error *err);
void client_room_free(ClientRoom *room);

/* A room is complete once it has a scene and the player's member. The next two need that. */
bool client_room_is_complete(const ClientRoom *room);
const ClientMember *client_room_you(const ClientRoom *room);
const ClientGame *client_room_game(const ClientRoom *room);

static inline bool client_game_is_visible(const ClientGame *game) {
    return game->epoch > 0;
}

/* Appends the name of a race's game: a player's name, or "Team 2", or nothing if it is unused. */
void client_room_game_name(const ClientRoom *room, uint32_t game, Buffer *out);

size_t client_room_player_count(const ClientRoom *room);

/* Returns NULL if there is no such member. */
const ClientMember *client_room_find_member(const ClientRoom *room, uint32_t id);

/* Returns the name of the player in a seat of your game, or NULL if the seat is free. */
const char *client_room_name_in_seat(const ClientRoom *room, uint32_t seat);

/* Estimates how many ticks the server has run the game since its last state arrived. */
double client_room_ticks_since(const ClientRoom *room, const ClientGame *game, uint64_t now_ms);
