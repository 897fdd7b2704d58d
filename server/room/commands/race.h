/* Handlers for the commands that only a race has. */
#pragma once

#include "server/room/commands/command.h"

bool on_start(RoomCommand *cmd);
bool on_finish(RoomCommand *cmd);
bool on_team(RoomCommand *cmd);
bool on_teams(RoomCommand *cmd);
bool on_follow(RoomCommand *cmd);
bool on_ask_results(RoomCommand *cmd);
