/* Advances a room by one tick: its games, its race, and the replies that wait for them. */
#pragma once

#include "server/room/state/room.h"

/* Nothing advances while no member is present. The caller commits the room afterwards. */
void room_tick(Room *room);
