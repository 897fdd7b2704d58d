/* Whether someone may make another room, and which abandoned room gives way to it. */
#pragma once

#include "server/lobby/server.h"

enum { NO_ROOM = -1 };

/* On success, `evict` is the index of a room that must be closed first, or NO_ROOM. */
bool room_quota_check(const Server *server, const Session *creator, ptrdiff_t *evict, Error *err);

/* While abandoned rooms hold too much, the index of the largest; otherwise NO_ROOM. */
ptrdiff_t room_quota_find_excess(const Server *server);
