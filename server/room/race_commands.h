/* The commands that only a race has: start, finish, team, teams, follow and tally. */
#pragma once

#include "server/room/request.h"

bool race_carry_out(Request *request);
