/* Takes a room's changes to the store. Its news goes out from the commit's callback, so nobody
 * hears of a change that could still be lost. If a commit with something at stake fails, the stored
 * state is put back. */
#pragma once

#include "server/room/state/room.h"

/* Call once a tick. News with no change behind it needs no commit, but still waits its turn. */
void room_commit(Room *room);
