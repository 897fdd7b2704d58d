/* Scripts, or inputs files, which say line by line what each player does. This module reads a
 * script, runs it in a game, and writes one from a game's log. A Script starts as all zeroes, and
 * owns its lines until script_free. */
#pragma once

#include "common/game/game.h"
#include "common/replay/script_queue.h"
#include "common/text/text_reader.h"

enum { MAX_SCRIPT = 256 << 20 };

typedef struct {
    ScriptQueue lines;
    MessageType first_seat_change; /* MSG_SIT, MSG_STAND or 0 */
} ScriptSeat;

typedef struct {
    ScriptSeat seats[MAX_SEATS];
    /* The first line that gives input to a scene that takes none, and so only waits; or 0. */
    size_t ignored_input_line;
} Script;

/* Reads the rest of the text, and returns false if there was any error in it. */
bool script_read(Script *script, const Scene *scene, TextReader *text, ErrorList *errors);
void script_free(Script *script);

/* Appends a script that reproduces the logged game exactly, up to `last_tick`. Returns false if the
 * log is damaged or memory has run out. */
bool script_from_log(const Scene *scene, Bytes log, uint32_t last_tick, Buffer *out);

typedef struct {
    bool has_next;
    ScriptLine next;
    uint64_t due;          /* the tick at which that line begins */
    bool move_in_progress; /* the last line was a move that gave ACTION_IN_PROGRESS */
    uint32_t current_line; /* the number of the line that began last */
} Timeline;

/* Runs a script in a game, and borrows both. It uses up the script's lines. Each player has a
 * timeline of their own, and lines that fall on the same tick are applied in the file's order. */
typedef struct {
    Script *script;
    Game *game;
    uint32_t tick;               /* unlike the game's tick, it keeps counting after the game ends */
    bool has_failed;             /* a line could not be fetched */
    uint32_t first_ignored_line; /* of those that came after the end of the game, or 0 */
    Timeline timelines[MAX_SEATS];
} ScriptRunner;

/* Seats the players who are present from the start. The game must not have been stepped yet. */
ScriptRunner script_runner_make(Script *script, Game *game);

/* Applies the lines that are due, and steps the game. Returns false, with an error that names the
 * line, if the rules refuse a line for any reason except that the game is over. */
bool script_runner_step(ScriptRunner *runner, ErrorList *errors);

/* Ends the run. Returns the number of the first line that has not been played in full, or 0.
 * Waiting after the end of the game does not count, and nor does steering after a win. */
uint32_t script_runner_finish(ScriptRunner *runner);
