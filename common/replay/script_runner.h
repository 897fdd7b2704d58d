/* Plays a script into a game, a tick at a time. Each player has a timeline of their own, and lines
 * that fall on the same tick are applied in the file's order. A Playback borrows both. */
#pragma once

#include "common/game/game.h"
#include "common/replay/script.h"

typedef struct {
    size_t next;           /* the index of their next line, or the number of lines */
    uint64_t due;          /* the tick at which it begins */
    bool move_in_progress; /* their last line was a move that is answered once nothing moves */
} Timeline;

typedef struct {
    const Script *script;
    Game *game;
    uint32_t tick; /* unlike the game's, it goes on after the end */
    Timeline timelines[MAX_SEATS];
} ScriptRunner;

/* Seats the players who are there from the start, in a game that has not been stepped. */
ScriptRunner script_runner_make(const Script *script, Game *game);

/* Applies the lines that are due, and steps the game. Gives false, and a fault that names the
 * line, if the rules refuse one for any reason but that the game is over. */
bool script_runner_step(ScriptRunner *runner, ErrorList *errors);
