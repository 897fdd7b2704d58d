/* What goes on in a room, in sentences that the window and the terminal share. The narrate
 * functions raise EVENT_NEWS; the others append to the caller's buffer. */
#pragma once

#include "client/core/state/room.h"

/* `before` is NULL for an arrival, and `after` for a departure. */
void narrate_person(const RoomView *room, const Person *before, const Person *after,
                    const Listener *listener);
void narrate_owner(const RoomView *room, const Listener *listener);
void narrate_policy(const Policy *before, const Policy *after, const Listener *listener);
void narrate_finisher(const Standing *standing, const Listener *listener);
void narrate_deed(const RoomView *room, const Message *did, const Listener *listener);

/* "Ann paused the game." */
void describe_deed(const char *name, const char *deed, Buffer *out);

/* Whether you play or watch, and if you wanted a seat, why you have none. */
void describe_your_part(const RoomView *room, Buffer *out);

/* Why a game that is over was won or lost. */
void describe_ending(const RoomView *room, const GameView *game, Buffer *out);

/* "1 minute 5 seconds", rounded up. */
void describe_ticks(uint32_t ticks, Buffer *out);

/* Between a race's rounds: who has too few in their team to win. Nothing if nobody has. */
void describe_short_teams(const RoomView *room, Buffer *out);
