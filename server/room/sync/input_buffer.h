/* Buffers the inputs that clients send ahead of time, and feeds them to a room's games. Each tick
 * takes exactly one input from each player, so sending more never makes a player faster.
 * An input that comes late is dropped, but its jump is applied on the next tick, once.
 * Each Member holds its own InputBuffer. */
#pragma once

#include "server/room/state/room.h"

/* Handles MSG_INPUTS. `member` is NULL outside a room. Returns false if it is malformed. */
bool on_inputs(Member *member, const Message *message);

/* Gives each player of the game their input for the coming tick. */
void inputs_apply(Room *room, uint32_t game);

/* Drops all buffered inputs, and any jump that is yet to come for a past tick, so that those sent
 * before a pause are not played after it. */
void inputs_clear(Room *room);

/* Resets the buffer if the epoch has changed. */
void input_buffer_set_epoch(InputBuffer *buffer, uint32_t epoch);

/* Returns false if the message is malformed. A message for another epoch is checked and ignored.
 * Buffered inputs for ticks after the message's last accepted input are dropped. */
bool input_buffer_receive(InputBuffer *buffer, const Message *message, uint32_t game_tick);

/* Prefetches the inputs of the tick and the next few. */
void input_buffer_prefetch(const InputBuffer *buffer, uint32_t tick);

/* Returns a tick's input. If that is missing, it repeats `previous` for a few ticks. */
PlayerInput input_buffer_take(InputBuffer *buffer, uint32_t tick, PlayerInput previous);
