/* The commands that help with a game that is played in turns: undo, redo, hint, review, show and
 * map. Those that need the scene solved wait for the room's study, and never hold up a tick. */
#pragma once

#include "server/room/commands/command.h"

bool help_carry_out(RoomCommand *cmd);

/* For an answer that waits UNTIL_SOLVED. */
void help_try_again(Member *member, PendingReply *reply);

/* Call after each tick of a game. If a solution is being shown, makes its next move when due. */
void assist_continue_showing(Room *room, uint32_t game);
