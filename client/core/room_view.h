/* A client's copy of the room that it is in, built from the server's messages and only ever read by
 * the program. It starts as all zeroes, owns its games and people, and holds its scene. */
#pragma once

#include "client/core/event.h"
#include "common/scene/scene.h"

typedef struct {
    uint32_t epoch, tick;
    Status status;
    bool busy;
    ClockState clock;
    uint32_t ticks_left, ticks_played;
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
    uint32_t seat, game;
    bool away, bot;
} Person;

typedef struct {
    char name[MAX_NAME + 1];
    uint32_t mode, you, owner, spectators;
    uint32_t tick_rate;
    Scene *scene;
    uint32_t revision; /* of the rules that the server runs it by */
    LIST_OF(GameView) games;
    LIST_OF(Person) people;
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

/* NULL if there is no such person. */
const Person *room_view_person(const RoomView *room, uint32_t id);

/* How many ticks the server's game has probably run since its state arrived. */
double room_view_ticks_since(const RoomView *room, const GameView *game, uint64_t now_ms);
