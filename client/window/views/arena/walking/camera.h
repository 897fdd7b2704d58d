/* The camera among walkers: in someone's head, behind them, or flying. Eyes are a plain value that
 * starts as all zeroes. */
#pragma once

#include "client/window/views/arena/actors.h"
#include "client/window/views/arena/walking/footsteps.h"
#include "common/motion/look.h"

typedef enum { VANTAGE_EYES, VANTAGE_BEHIND, VANTAGE_FLYING } Vantage;

typedef struct {
    Vantage wanted, vantage; /* it flies while there is nobody to follow */
    uint32_t seat;           /* whom it follows, or last did */
    bool has_begun, is_playing;

    /* A player's own. For a spectator it is where they fly, or their turn about a player. */
    Look look;
    Vec3 thrust;             /* right, up and forward, as a spectator's keys ask */
    double turning, tilting; /* right and up, from -1 to 1, as keys or a stick ask */
    Vec3 velocity;           /* in flight */
    double boom;             /* how far behind it is, in metres */

    /* As last aimed. */
    Camera camera;
    Vec3 eye;
    double yaw, pitch;
} Eyes;

void eyes_choose(Eyes *eyes, Vantage vantage, uint32_t seat);

/* Also brings the shadows to where it looks, and turns a player's own figure with the mouse. */
void eyes_aim(Eyes *eyes, Actors *actors, const Strides *strides, const ViewMoment *moment,
              Frame *frame);
