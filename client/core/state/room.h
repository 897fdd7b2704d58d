/* A client's copy of the room that it is in, built from the server's messages and only ever read by
 * the program. It starts as all zeroes, owns its games and people, and holds its scene. */
#pragma once

#include "client/core/event.h"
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
    bool showing;      /* the server is playing a solution */
    void *state;       /* the kind's, filled in from its view */
    uint64_t heard_ms; /* when this arrived */
    uint32_t states_heard;
    /* For a steered kind: when the poses in `state` were so, and when they were last exact. */
    uint32_t poses_tick, exact_tick;
    bool awaits_state; /* that goes with those exact poses, so no snapshot may replace them yet */
} GameView;

typedef struct {
    uint32_t id;
    char name[MAX_NAME + 1];
    Part part;
    uint32_t seat, game; /* your own `game`, if you watch, is the one that you follow */
    uint32_t team;
    bool away, bot;
} Person;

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
    LIST_OF(GameView) games;
    LIST_OF(Person) people;
    Policy policy;
    RaceView race; /* if the mode is MODE_RACE */
    Counsel counsel;
    Ranking ranking;
    Buffer results; /* what the last `tally` brought; see results.h */
} RoomView;

/* Applies one of the room's messages and tells the listener what it meant. Gives false if the
 * message makes no sense. */
bool room_view_apply(RoomView *room, const Message *message, const Listener *listener,
                     Refusal *why);
void room_view_free(RoomView *room);

/* Whether it has a scene and knows who "you" are. The two below need that. */
bool room_view_is_whole(const RoomView *room);
const Person *room_view_you(const RoomView *room);
const GameView *room_view_game(const RoomView *room);

static inline bool game_is_seen(const GameView *game) {
    return game->epoch > 0;
}

/* Appends who has a copy of a race: a player's name, or "Team 2". Nothing if nobody has it. */
void room_view_name_copy(const RoomView *room, uint32_t game, Buffer *out);

/* NULL if there is no such person. */
const Person *room_view_person(const RoomView *room, uint32_t id);

/* Of the player in a seat of your game; NULL if it is free. */
const char *room_view_name_in_seat(const RoomView *room, uint32_t seat);

/* How many ticks the server's game has probably run since its state arrived. */
double room_view_ticks_since(const RoomView *room, const GameView *game, uint64_t now_ms);
