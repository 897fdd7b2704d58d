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
} Steering;

/* Clamps the axes and the pitch, and wraps the yaw. What is not finite counts as 0. */
Steering steering_from(double x, double z, double yaw, double pitch);

bool steering_equal(Steering a, Steering b);

/* It asks for no movement, though it may look about. */
bool steering_is_idle(Steering steering);

/* With every key let go, and the view where it was. */
Steering steering_released(Steering steering);

/* Right and forward, with a length of at most 1. */
Vec3 steering_direction(Steering steering);
double steering_yaw(Steering steering);
double steering_pitch(Steering steering);

/* To and from an `input` message. */
Message steering_to_action(Steering steering);
Steering steering_of_action(const Message *input);

/* Writes or reads it as a mask of the fields that differ from `before`, and those fields. */
void steering_stream(Stream *stream, Steering *steering, Steering before);

/* One tick of a keyboard's axis, which takes a third of a second to follow its keys. */
double key_smoothed(double axis, double key_direction);
