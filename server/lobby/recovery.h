/* Brings the stored rooms back when the server starts. Their members start as away, as after a lost
 * connection, so no game advances until someone reconnects. */
#pragma once

#include "server/lobby/server.h"

/* Moves the rooms out of `stored`. Returns false if one is invalid or memory runs out. */
bool rooms_recover(Server *server, EncodedRoomList *stored);
