/* The commands that only a race has: start, finish, team, teams, follow and tally. */
#pragma once

#include "server/room/commands/command.h"

bool race_carry_out(RoomCommand *cmd);
