/* Handlers for the owner's commands that control a room's games. In a race, a player may also
 * restart their own game. */
#pragma once

#include "server/room/commands/command.h"

bool on_pause_or_resume(RoomCommand *cmd);
bool on_restart(RoomCommand *cmd);
bool on_change_scene(RoomCommand *cmd);
bool on_tune(RoomCommand *cmd);
bool on_step(RoomCommand *cmd);
bool on_allow(RoomCommand *cmd);
