/* Scripts, or inputs files, which say line by line what each player does. This module reads a
 * script, runs it in a game, and writes one from a game's log. A Script starts as all zeroes, and
 * owns its lines until script_free. */
#pragma once

#include "common/game/game.h"

enum { MAX_SCRIPT = 256 << 20 };

typedef enum {
    LINE_INPUT,     /* holds an input for `ticks` */
    LINE_WAIT,      /* waits for `ticks`, with the keys still held */
    LINE_WAIT_IDLE, /* waits until the game is not busy */
    LINE_ACTION,    /* applies an action, and takes no time */
} LineType;

typedef struct {
    LineType type;
    uint32_t seat, ticks;
    PlayerInput input;
    size_t frame;  /* the offset of its encoded action in Script.frames */
    size_t number; /* its line number in the file */
} ScriptLine;

typedef struct {
    LIST_OF(ScriptLine) lines;
    Buffer frames;
    /* The first line that gives input to a scene that takes none, and so only waits; or 0. */
    size_t ignored_input_line;
} Script;

/* Returns false if there was any error. */
bool script_read(Script *script, const Scene *scene, Bytes file, ErrorList *errors);
void script_free(Script *script);

/* Returns the action of a LINE_ACTION. It points into the script. */
Message script_action(const Script *script, const ScriptLine *line);

/* Appends a script that reproduces the logged game exactly, up to `last_tick`. Returns false if the
 * log is damaged or memory has run out. */
bool script_from_log(const Scene *scene, Bytes log, uint32_t last_tick, Buffer *out);

typedef struct {
    size_t next;           /* the index of the player's next line, or the number of lines */
    uint64_t due;          /* the tick at which that line begins */
    bool move_in_progress; /* the last line was a move that gave ACTION_IN_PROGRESS */
} Timeline;

/* Runs a script in a game, and borrows both. Each player has a timeline of their own, and lines
 * that fall on the same tick are applied in the file's order. */
typedef struct {
    const Script *script;
    Game *game;
    uint32_t tick; /* unlike the game's tick, it keeps counting after the game ends */
    Timeline timelines[MAX_SEATS];
} ScriptRunner;

/* Seats the players who are present from the start. The game must not have been stepped yet. */
ScriptRunner script_runner_make(const Script *script, Game *game);

/* Applies the lines that are due, and steps the game. Returns false, with an error that names the
 * line, if the rules refuse a line for any reason except that the game is over. */
bool script_runner_step(ScriptRunner *runner, ErrorList *errors);
