/* Takes members' inputs into a room's games, and their logs out to those who record them. */
#pragma once

#include "server/room/room.h"

/* Gives false if the message is malformed. `member` is NULL for someone in no room. */
bool steering_hear(Member *member, const Message *steer);

/* Gives each player's mover its input for the coming tick. */
void steering_apply(Room *room, uint32_t game);

/* Inputs that were sent ahead of a pause would otherwise be played out after it. */
void steering_forget(Room *room);

/* For someone who has just been greeted. */
void steering_set_recording(Member *member, bool is_wanted);

/* Call once a tick. */
void steering_send_logs(Room *room);
