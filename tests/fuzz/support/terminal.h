/* Runs the whole of `ferryctl play` with stubs for its connection, clock and standard streams. Only
 * one runs at a time. It also samples every frame as the window would. */
#pragma once

#include "common/net/secure_link.h"

/* Is called once a tick with the server's end of an open link. Returns false to stop the client. */
typedef bool ServerTurn(SecureLink *link);

/* The first byte of `header` selects a shipped scene, and the second holds these flags. */
enum {
    AS_JSON = 1,
    AS_RACE = 2,
    AS_SPECTATOR = 4,
    AS_RECORDER = 8,
    IN_CLASS = 16,
    HEADER_SIZE = 2
};

/* Appends what the client printed. Returns true if it reached the end of its input without
 * error. */
bool terminal_run(Bytes header, ServerTurn *turn, Buffer *printed);

/* Runs a bare Client instead, which logs in with a code and follows its teacher, as a window's
 * does. It sends `ask_classes`, `ask_marks` and `ask_live`, with the tokens 1 to 3. Returns true if
 * it ends with the class's overview. A caller may choose this for a header with IN_CLASS. */
bool terminal_run_in_class(ServerTurn *turn);

/* A ServerTurn may call these. */
void terminal_type(Bytes text);
void terminal_end_input(void);
void terminal_pass_time(uint32_t ms);

enum { TICKS_BEFORE_TYPING = 2 };

/* Plays the lines that follow a header against a real server, where a second player joins the room.
 * Appends what was printed, and what the server sent, with an empty frame of type 0 for each
 * tick. */
bool terminal_play(Bytes header_and_lines, Buffer *printed, Buffer *transcript);

/* Visits the example inputs for terminal_play, in JSON and in text. */
void terminal_visit_examples(void (*visit)(Bytes header_and_lines));
