/* The commands with which an owner directs any room. In a race, a restart may also be a player's,
 * of their own copy. */
#pragma once

#include "server/room/commands/context.h"

bool direct_pause(Request *request); /* and resume */
bool direct_restart(Request *request);
bool direct_change_scene(Request *request);
bool direct_tune(Request *request);
bool direct_step(Request *request);
bool direct_allow(Request *request);
