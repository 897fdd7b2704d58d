/* Whether someone may make another room, and which abandoned room gives way to it. */
#pragma once

#include "server/lobby/lobby.h"

enum { NO_ROOM = -1 };

/* On success, `yields` is the index of a room that must be closed first, or NO_ROOM. */
bool quota_allows_a_room(const Lobby *lobby, const Session *maker, ptrdiff_t *yields, Refusal *why);

/* While abandoned rooms hold too much, the index of the largest; otherwise NO_ROOM. */
ptrdiff_t quota_find_excess(const Lobby *lobby);
