/* Mouse look. Clients run it, as often as they draw, and send the result with their inputs.
 * A Look is a plain value that starts as all zeroes. Positive pitch looks down. */
#pragma once

#include "common/motion/mover.h"

typedef struct {
    double yaw, pitch;
    double target_yaw, target_pitch;
} Look;

/* In the mouse's raw counts. */
void look_turn(Look *look, const MoverValues *values, double right, double up);

/* Closes on the target, by the same amount in a tick however many calls that is split into. */
void look_follow(Look *look, const MoverValues *values, double seconds);
