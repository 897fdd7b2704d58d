/* The commands with which an owner directs any room. In a race, a restart may also be a player's,
 * of their own copy. */
#pragma once

#include "server/room/commands/command.h"

bool on_pause_or_resume(RoomCommand *cmd); /* and resume */
bool on_restart(RoomCommand *cmd);
bool on_change_scene(RoomCommand *cmd);
bool on_tune(RoomCommand *cmd);
bool on_step(RoomCommand *cmd);
bool on_allow(RoomCommand *cmd);
