/* One tick of a player's input, as a plain value. It is quantised before use, so the server, the
 * log and the client's prediction all see the same numbers, and every value is within range. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "common/math/vector.h"

typedef struct {
    int8_t x, z;   /* in hundredths */
    uint16_t yaw;  /* in hundredths of a degree */
    int16_t pitch; /* in hundredths of a degree; positive looks down */
    bool run, jump;
} PlayerInput;

/* Clamps the axes and the pitch, and wraps the yaw. A value that is not finite counts as 0. */
PlayerInput input_quantize(double x, double z, double yaw, double pitch);

bool input_equal(PlayerInput a, PlayerInput b);

/* Returns whether the input asks for no movement. It may still turn the view. */
bool input_is_idle(PlayerInput input);

/* Returns the input with every key released and the view unchanged. */
PlayerInput input_released(PlayerInput input);

/* Returns the movement to the right (x) and forward (z), with a length of at most 1. */
Vec3 input_direction(PlayerInput input);
double input_yaw(PlayerInput input);
double input_pitch(PlayerInput input);

/* These convert to and from an `input` message. */
Message input_to_action(PlayerInput input);
PlayerInput input_from_action(const Message *action);

/* Writes or reads a mask of the fields that differ from `before`, and then those fields. */
void input_stream(Stream *stream, PlayerInput *input, PlayerInput before);

/* Advances a keyboard axis by one tick. It takes a third of a second to follow the keys. */
double input_smooth_key_axis(double axis, double key_direction);
