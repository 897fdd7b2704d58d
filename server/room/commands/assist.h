/* The commands that help with a game that is played in turns: undo, redo, hint, review, show and
 * map. Those that need the scene solved wait for the room's study, and never hold up a tick. */
#pragma once

#include "server/room/commands/context.h"

bool help_carry_out(Request *request);

/* For an answer that waits UNTIL_STUDIED. */
void help_try_again(Member *member, OwedAnswer *owed);

/* Call after each tick of a game. If a solution is being shown, makes its next move when due. */
void help_go_on_showing(Room *room, uint32_t game);
