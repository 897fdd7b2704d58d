/* Makes the rooms that a store was read with live again. Their members are away, as after a lost
 * connection, so nothing runs until someone comes back. */
#pragma once

#include "server/lobby/server.h"

/* Gives false if a record makes no sense, or memory has run out. */
bool rooms_recover(Server *server);
