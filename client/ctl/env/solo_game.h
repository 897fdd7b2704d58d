/* A game for one player that needs no server, and in which time passes only on request. It follows
 * the rules of a room, and refuses with the same reasons. A function that fails changes nothing. A
 * SoloGame starts zeroed, and owns its games and its solution until solo_game_free. */
#pragma once

#include "client/core/state/room.h"
#include "common/game/game.h"

typedef struct {
    Game game;
    Game before_restart; /* what an undo returns to after a restart; all zeroes if there is none */
    bool practice;       /* no scene has a time limit; the owner sets this first */
    void *solution;      /* NULL until it is needed */
    Error solve_error;   /* why the scene could not be solved, so that it is tried only once */
    ClientRoom room;     /* only the scene and the latest hints, for those that describe a room */
} SoloGame;

/* Starts the scene with that id or path, or for NULL the current one, with its author's tuning. */
bool solo_game_reset(SoloGame *solo, const char *scene, Error *err);
void solo_game_free(SoloGame *solo);

/* Carries out a move, `tune`, `restart`, `undo`, `redo` or `show`. In a scene that is played in
 * turns, it returns only when nothing is moving. */
bool solo_game_apply(SoloGame *solo, Message *action, Error *err);

/* Carries out a `hint`, `review` or `map`, and stores the reply in the room's hints. */
bool solo_game_ask(SoloGame *solo, MessageType question, Error *err);

/* Holds the input for that many ticks, or until the game ends. */
bool solo_game_steer(SoloGame *solo, PlayerInput input, uint32_t ticks, Error *err);

/* Runs that many ticks with the keys released. For 0, it runs until nothing is moving, but for at
 * most MAX_WAIT_TICKS. */
bool solo_game_wait(SoloGame *solo, uint32_t ticks, Error *err);

/* Returns the game as a client of a server would see it. The result borrows the state. */
ClientGame solo_game_view(const SoloGame *solo);
