/* Reads again what another node has changed, and makes it take effect here. It reads on the thread
 * that also does this node's own writes, so an older state never replaces a newer one. Each reload
 * owns itself until its job has finished. */
#pragma once

#include "server/lobby/server.h"

/* If this fails, everything of that kind is reloaded a little later. */
void reload_begin(Server *server, const Change *change);
