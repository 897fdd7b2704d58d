/* A client's copy of the room that it is in, built from the server's messages and only ever read by
 * the program. It starts as all zeroes, owns its games and people, and holds its scene. */
#pragma once

#include "client/core/state/event.h"
#include "client/core/state/hints.h"
#include "client/core/state/race.h"
#include "common/game/room_permissions.h"

typedef struct {
    uint32_t epoch; /* 0 while you are not shown it; it is then paused at the scene's start */
    uint32_t tick;
    Status status;
    bool busy;
    ClockState clock;
    uint32_t ticks_left, ticks_played;
    uint32_t undos, redos; /* how many could be made */
    bool assisted;
    bool showing;         /* the server is playing a solution */
    void *state;          /* the kind's, filled in from its view */
    uint64_t received_ms; /* when this arrived */
    uint32_t states_received;
    /* For a steered kind: when the poses in `state` were so, and when they were last exact. */
    uint32_t poses_tick, exact_tick;
    bool awaits_state; /* that goes with those exact poses, so no snapshot may replace them yet */
} ClientGame;

typedef struct {
    uint32_t id;
    char name[MAX_NAME + 1];
    Part part;
    uint32_t seat, game; /* your own `game`, if you watch, is the one that you follow */
    uint32_t team;
    bool away, bot;
} ClientMember;

/* What became of your last win. */
typedef struct {
    uint32_t epoch; /* of that game; 0 for none */
    char verdict[MAX_REASON + 1], replay[MAX_ID + 1], message[MAX_SENTENCE + 1];
    uint32_t place, cost, ticks;
} Ranking;

typedef struct {
    char name[MAX_NAME + 1];
    uint32_t mode, you, owner, spectators;
    uint32_t tick_rate;
    Scene *scene;
    uint32_t revision; /* of the rules that the server runs it by */
    LIST_OF(ClientGame) games;
    LIST_OF(ClientMember) members;
    RoomPermissions permissions;
    ClientRace race; /* if the mode is MODE_RACE */
    ClientHints hints;
    Ranking ranking;
    Buffer results; /* what the last `tally` brought; see results.h */
} ClientRoom;

/* Applies one of the room's messages and tells the listener what it meant. Gives false if the
 * message makes no sense. */
bool client_room_apply(ClientRoom *room, const Message *message, const EventListener *listener,
                       Error *err);
void client_room_free(ClientRoom *room);

/* Whether it has a scene and knows who "you" are. The two below need that. */
bool client_room_is_complete(const ClientRoom *room);
const ClientMember *client_room_you(const ClientRoom *room);
const ClientGame *client_room_game(const ClientRoom *room);

static inline bool client_game_is_visible(const ClientGame *game) {
    return game->epoch > 0;
}

/* Appends who has a copy of a race: a player's name, or "Team 2". Nothing if nobody has it. */
void client_room_game_name(const ClientRoom *room, uint32_t game, Buffer *out);

/* NULL if there is no such person. */
const ClientMember *client_room_find_member(const ClientRoom *room, uint32_t id);

/* Of the player in a seat of your game; NULL if it is free. */
const char *client_room_name_in_seat(const ClientRoom *room, uint32_t seat);

/* How many ticks the server's game has probably run since its state arrived. */
double client_room_ticks_since(const ClientRoom *room, const ClientGame *game, uint64_t now_ms);
