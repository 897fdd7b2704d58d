/* Takes members' inputs into a room's games. */
#pragma once

#include "server/room/room.h"

/* Gives false if the message is malformed. `member` is NULL for someone in no room. */
bool steering_hear(Member *member, const Message *steer);

/* Gives each player's mover its input for the coming tick. */
void steering_apply(Room *room, uint32_t game);

/* Inputs that were sent ahead of a pause would otherwise be played out after it. */
void steering_forget(Room *room);
