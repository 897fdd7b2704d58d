/* Sends the delta snapshots of a real-time game. Snapshots do not wait for a commit: each is soon
 * out of date, and a game that is rolled back gets a new epoch. The room owns their history. */
#pragma once

#include "server/room/state/room.h"

/* Call after each step of the game. It sends each viewer the parts that the viewer lacks. */
void snapshots_send(Room *room, uint32_t index);
