/* What the server keeps of one member's `steer` messages: their inputs for the ticks to come, and
 * the snapshots that they have. A plain value, which starts as all zeroes.
 *
 * A tick takes exactly one input, so no amount of sending makes anyone faster. */
#pragma once

#include "common/motion/input.h"

typedef struct {
    uint32_t tick; /* 0 for none */
    PlayerInput steering;
} TimedInput;

typedef struct {
    uint32_t epoch;                /* of the game that the rest is about */
    uint32_t confirmed[MAX_PARTS]; /* the tick of the newest snapshot of each part; 0 for none */
    uint32_t serial, heard_tick;   /* of the latest message, and the game's tick when it came */

    uint32_t missing;  /* ticks in a row that had no input */
    bool missed;       /* a moving player's input was missing, since the last snapshot */
    uint32_t furthest; /* no input is for a later tick */
    TimedInput inputs[INPUT_HORIZON];
} InputBuffer;

/* Starts afresh if the game has. */
void input_buffer_set_epoch(InputBuffer *buffer, uint32_t epoch);

/* Gives false if the message is malformed. One for another epoch is checked, and dropped.
 * Inputs beyond the last that it gets accepted are withdrawn. */
bool input_buffer_receive(InputBuffer *buffer, const Message *steer, uint32_t game_tick);

/* The input for a tick, given the one that is held from the tick before. */
PlayerInput input_buffer_take(InputBuffer *buffer, uint32_t tick, PlayerInput held);

void input_buffer_clear(InputBuffer *buffer);
