/* Mouse look. Clients run it, as often as they draw, and send the result with their inputs.
 * A Look is a plain value that starts as all zeroes. Positive pitch looks down. */
#pragma once

#include "common/motion/mover.h"

typedef struct {
    double yaw, pitch;
    double target_yaw, target_pitch;
} MouseLook;

/* In the mouse's raw counts. */
void mouse_look_turn(MouseLook *look, const MoverParams *params, double right, double up);

/* Closes on the target, by the same amount in a tick however many calls that is split into. */
void mouse_look_update(MouseLook *look, const MoverParams *params, double seconds);
