/* One game: a scene, its current state, and the log of actions that led there. The game clock is
 * here because it works the same way for every kind. From game_init until game_free, a Game retains
 * its scene and owns its state, undo history and log. */
#pragma once

#include "common/game/undo.h"

typedef struct {
    Scene *scene;
    void *state;
    UndoHistory history;
    Buffer log;
    uint32_t tick;
    uint32_t ticks_played;    /* since `started` was set */
    bool started;             /* a move has been accepted */
    bool practice;            /* the scene's time limit is off */
    bool started_as_practice; /* an undo or other help can turn `practice` on later */
    bool seated[MAX_SEATS];
    bool assisted; /* an undo, a hint or other help was used */
    /* Logging has stopped, so the log no longer leads to the state. The owner may set this. */
    bool is_unlogged;
    bool was_stepped; /* it was single-stepped while paused; set by the owner, and not saved */
    bool was_slowed;  /* it ran at less than full speed; set by the owner, and not saved */
} Game;

bool game_init(Game *game, Scene *scene, bool practice);
void game_free(Game *game);

/* Applies and logs an action. A refused action changes nothing. An undo does not turn the clock
 * back. If time has run out, it removes the time limit instead of undoing a turn. */
ActionResult game_apply(Game *game, uint32_t seat, Message *action, Error *err);

/* Sets a seat's input for the next tick, and logs it if it changed. Only for real-time kinds. */
void game_set_input(Game *game, uint32_t seat, PlayerInput input);

/* Gives a new game the tuning of another game of the same scene. */
void game_copy_tuning(Game *game, const Game *source);

/* Returns how many bytes at the start of the state can change. */
size_t game_used_state_size(const Game *game);

/* Advances one tick. Returns true if something happened that a client could not predict. */
bool game_step(Game *game);

/* These are game_step, and game_apply for a `sit`, with a limit on their work; see base/work.h. If
 * they would exceed it, or memory runs out, they return false and leave the game unchanged. */
bool game_try_step(Game *game, uint32_t work_limit, bool *has_changed);
bool game_try_sit(Game *game, uint32_t seat, uint32_t work_limit);

/* Runs the game to `tick`, or to its end if that is sooner, and applies the logged actions up to
 * and including that tick. It removes them from `log`, so the next call continues from there. Fails
 * if the log is damaged or holds an action that the rules refuse. */
bool game_run_log(Game *game, Bytes *log, uint32_t tick, Error *err);

/* Never returns STATUS_PAUSED. A room pauses a game by not stepping it. */
Status game_status(const Game *game);
bool game_busy(const Game *game);
ClockState game_clock(const Game *game);
uint32_t game_ticks_left(const Game *game);
Score game_score(const Game *game);

/* All three return 0 for a kind that is not turn-based. */
uint32_t game_turns(const Game *game);
uint32_t game_undos(const Game *game);
uint32_t game_redos(const Game *game);

/* Writes or reads the exact state, without the log. */
void game_stream_state(Game *game, Stream *stream);
uint64_t game_hash(Game *game);

/* Call after each step. Once the game has started, it logs the game's hash as a `check` action each
 * second and at the end. game_apply refuses a `check` that does not match. */
void game_log_hash_if_due(Game *game);
