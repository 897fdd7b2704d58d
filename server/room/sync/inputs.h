/* Takes members' inputs into a room's games. */
#pragma once

#include "server/room/state/room.h"

/* Gives false if the message is malformed. `member` is NULL for someone in no room. */
bool on_inputs(Member *member, const Message *steer);

/* Gives each player's mover its input for the coming tick. */
void inputs_apply(Room *room, uint32_t game);

/* Inputs that were sent ahead of a pause would otherwise be played out after it. */
void inputs_clear(Room *room);
