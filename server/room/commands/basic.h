/* Handlers for the commands of any member in any room. on_move takes every game action. */
#pragma once

#include "server/room/commands/command.h"

bool on_move(RoomCommand *cmd);
bool on_say(RoomCommand *cmd);
bool on_wait(RoomCommand *cmd);
bool on_look(RoomCommand *cmd);
bool on_spectate(RoomCommand *cmd);
