/* One tick of a player's input. It is quantised before anything uses it, so the server, the log and
 * the client's prediction all see the same numbers, and no value of it is too large. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "common/math/vector.h"

typedef struct {
    int8_t x, z;   /* hundredths */
    uint16_t yaw;  /* hundredths of a degree */
    int16_t pitch; /* the same; positive looks down */
    bool run, jump;
} PlayerInput;

/* Clamps the axes and the pitch, and wraps the yaw. What is not finite counts as 0. */
PlayerInput input_quantize(double x, double z, double yaw, double pitch);

bool input_equal(PlayerInput a, PlayerInput b);

/* It asks for no movement, though it may look about. */
bool input_is_idle(PlayerInput input);

/* With every key let go, and the view where it was. */
PlayerInput input_released(PlayerInput input);

/* Right and forward, with a length of at most 1. */
Vec3 input_direction(PlayerInput input);
double input_yaw(PlayerInput input);
double input_pitch(PlayerInput input);

/* To and from an `input` message. */
Message input_to_action(PlayerInput input);
PlayerInput input_from_action(const Message *action);

/* Writes or reads it as a mask of the fields that differ from `before`, and those fields. */
void input_stream(Stream *stream, PlayerInput *input, PlayerInput before);

/* One tick of a keyboard's axis, which takes a third of a second to follow its keys. */
double input_smooth_key_axis(double axis, double key_direction);
