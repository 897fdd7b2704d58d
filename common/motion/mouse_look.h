/* Mouse look. A client updates it on every frame, and sends the result with its inputs. A MouseLook
 * is a plain value that starts as all zeroes. A positive pitch looks down. */
#pragma once

#include "common/motion/mover.h"

typedef struct {
    double yaw, pitch;
    double target_yaw, target_pitch;
} MouseLook;

/* Turns the target by a mouse movement, given in raw counts. */
void mouse_look_turn(MouseLook *look, const MoverParams *params, double right, double up);

/* Eases the view towards the target, at a rate that does not depend on the frame rate. */
void mouse_look_update(MouseLook *look, const MoverParams *params, double seconds);
