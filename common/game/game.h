/* One game: a scene, the state that it has reached, and the log of how it got there. The clock
 * lives here, because it works the same for every kind. A Game holds its scene and owns its state,
 * history and log, from game_init until game_free. */
#pragma once

#include "common/game/undo.h"

typedef struct {
    Scene *scene;
    void *state;
    UndoHistory history;
    Buffer log;
    uint32_t tick;
    uint32_t ticks_played;    /* since it was begun */
    bool started;             /* an action has been accepted */
    bool practice;            /* without the scene's time limit */
    bool started_as_practice; /* an undo or other help can end the clock later */
    bool seated[MAX_SEATS];
    bool assisted; /* by an undo, a hint or any other help */
    /* The log has stopped, and no longer leads to the state. The owner may set this at any time. */
    bool is_unlogged;
    bool was_stepped; /* tick by tick, while paused. Its owner sets this; it is in no save. */
} Game;

bool game_init(Game *game, Scene *scene, bool practice);
void game_free(Game *game);

/* Applies and logs an action. A refused one changes nothing.
 * An undo leaves the clock as it is, unless that has run out: then it takes only the clock away. */
ActionResult game_apply(Game *game, uint32_t seat, Message *action, Error *err);

/* Sets what a seat does in the next tick, through the log. Only for a kind that is steered. */
void game_set_input(Game *game, uint32_t seat, PlayerInput input);

/* Tunes a game that has just started as another of the same scene is tuned. */
void game_copy_tuning(Game *game, const Game *source);

/* Gives true if something happened that a client could not foresee. */
bool game_step(Game *game);

/* Takes a game on to `tick`, or to its end if that comes first, with the actions logged at that
 * tick applied. It takes them from the front of `log`, so that the next call can go on from there.
 * Gives false if the log is damaged, or holds an action that the rules refuse. */
bool game_run_log(Game *game, Bytes *log, uint32_t tick, Error *err);

/* Never STATUS_PAUSED: a paused game is one that its room does not step. */
Status game_status(const Game *game);
bool game_busy(const Game *game);
ClockState game_clock(const Game *game);
uint32_t game_ticks_left(const Game *game);
Score game_score(const Game *game);

/* All three are 0 for a kind that is not played in turns. */
uint32_t game_turns(const Game *game);
uint32_t game_undos(const Game *game);
uint32_t game_redos(const Game *game);

/* Writes or reads the exact state, without the log. */
void game_stream_state(Game *game, Stream *stream);
uint64_t game_hash(Game *game);

/* Call after each step. Once the game has begun, it logs the game's hash each second and at the
 * end, as a `check`. game_apply refuses a `check` that does not match. */
void game_log_hash_if_due(Game *game);
