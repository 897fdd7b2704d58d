/* Handlers for the commands that help with a turn-based game. Those that need the scene solved
 * defer their reply until the solver thread has finished, so they never delay a tick. */
#pragma once

#include "server/room/commands/command.h"

bool on_undo_or_redo(RoomCommand *cmd);
bool on_hint(RoomCommand *cmd);
bool on_review(RoomCommand *cmd);
bool on_show(RoomCommand *cmd);
bool on_map(RoomCommand *cmd);

/* Call after each step of a game. If its solution is being shown, this makes the next move. */
void assist_continue_showing(Room *room, uint32_t game);
