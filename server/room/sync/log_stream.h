/* Sends a room's logs to the members who record them. What has been sent is in each Member. */
#pragma once

#include "server/room/state/room.h"

/* For someone who has just been greeted. */
void log_stream_set(Member *member, bool is_wanted);

/* Call once a tick. */
void log_stream_send(Room *room);
