/* The camera among walkers: in someone's head, behind them, or flying. Eyes are a plain value that
 * starts as all zeroes. */
#pragma once

#include "client/window/views/arena/actors.h"
#include "client/window/views/arena/walk_effects.h"
#include "common/motion/mouse_look.h"

typedef enum { WALKING_FIRST_PERSON, WALKING_THIRD_PERSON, WALKING_FLYING } WalkingMode;

typedef struct {
    WalkingMode wanted, mode; /* it flies while there is nobody to follow */
    uint32_t seat;            /* whom it follows, or last did */
    bool has_started, is_playing;

    /* A player's own. For a spectator it is where they fly, or their turn about a player. */
    MouseLook look;
    Vec3 thrust;             /* right, up and forward, as a spectator's keys ask */
    double turning, tilting; /* right and up, from -1 to 1, as keys or a stick ask */
    Vec3 velocity;           /* in flight */
    double boom;             /* how far behind it is, in metres */

    /* As last aimed. */
    Camera camera;
    Vec3 eye;
    double yaw, pitch;
} WalkingCamera;

void walking_camera_set_mode(WalkingCamera *walking, WalkingMode mode, uint32_t seat);

/* Also brings the shadows to where it looks, and turns a player's own figure with the mouse. */
void walking_camera_update(WalkingCamera *walking, Actors *actors, const WalkEffects *effects,
                           const ViewFrame *frame, DrawContext *context);
