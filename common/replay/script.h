/* An inputs file: what each player does, line by line. docs/sim.md describes it, and playback.h
 * runs it. A Script starts as all zeroes, and owns its lines until script_free. */
#pragma once

#include "common/game/game.h"

enum { MAX_SCRIPT = 256 << 20 };

typedef enum {
    LINE_INPUT,     /* for `ticks` */
    LINE_WAIT,      /* for `ticks`, with the keys still held */
    LINE_WAIT_IDLE, /* until the game is not busy */
    LINE_ACTION,    /* takes no time */
} LineType;

typedef struct {
    LineType type;
    uint32_t seat, ticks;
    PlayerInput input;
    size_t frame;  /* where its action begins in the script's frames */
    size_t number; /* in the file */
} ScriptLine;

typedef struct {
    LIST_OF(ScriptLine) lines;
    Buffer frames;
    /* The first line that steers though the scene is not steered, and so only waits; or 0. */
    size_t ignored_input_line;
} Script;

/* Gives false if there was any fault. */
bool script_read(Script *script, const Scene *scene, Bytes file, ErrorList *errors);
void script_free(Script *script);

/* The action of a LINE_ACTION. It points into the script. */
Message script_action(const Script *script, const ScriptLine *line);

/* Appends an inputs file that plays the logged game again, exactly, as far as `last_tick`. Gives
 * false if the log is damaged or memory has run out. */
bool script_from_log(const Scene *scene, Bytes log, uint32_t last_tick, Buffer *out);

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
