/* Streams a game's log to the members who record it. Each Member holds its own position. */
#pragma once

#include "server/room/state/room.h"

/* Call when the member has joined. */
void log_stream_set(Member *member, bool is_wanted);

/* Call once a tick. */
void log_stream_send(Room *room);
