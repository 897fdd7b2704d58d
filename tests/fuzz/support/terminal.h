/* `ferryctl play`, whole, with a stand-in for its server, its clock and its standard streams. Only
 * one runs at a time. Every frame is also drawn as the window would ask for it. */
#pragma once

#include "common/net/secure_link.h"

/* The server's turn, once a tick, with its end of an open link. Gives false to stop the client. */
typedef bool ServerTurn(SecureLink *link);

/* The first byte of `header` names a shipped scene, and the bits of the second are these. */
enum { AS_JSON = 1, AS_RACE = 2, AS_SPECTATOR = 4, AS_RECORDER = 8, HEADER_SIZE = 2 };

/* Appends what it printed. Gives true if it ended well, at the end of its input. */
bool terminal_run(Bytes header, ServerTurn *turn, Buffer *printed);

/* These are for a server's turn. */
void terminal_type(Bytes text);
void terminal_end_input(void);
void terminal_pass_time(uint32_t ms);

enum { TICKS_BEFORE_TYPING = 2 };

/* Plays the lines after a heading against a real lobby, in which someone else joins the room.
 * Appends what was printed, and what the server sent, with an empty frame of type 0 for each tick.
 */
bool terminal_play(Bytes header_and_lines, Buffer *printed, Buffer *transcript);

/* Visits inputs for that, in JSON and in words. */
void terminal_visit_examples(void (*visit)(Bytes header_and_lines));
