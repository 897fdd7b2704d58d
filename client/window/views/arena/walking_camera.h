/* The camera of an arena of walkers: first person, third person or flying. A WalkingCamera is a
 * plain value that starts zeroed. */
#pragma once

#include "client/window/views/arena/walk_effects.h"
#include "client/window/views/arena/world/actors.h"
#include "common/motion/mouse_look.h"

typedef enum { WALKING_FIRST_PERSON, WALKING_THIRD_PERSON, WALKING_FLYING } WalkingMode;

typedef struct {
    WalkingMode wanted, mode; /* the view sets `wanted`; it flies if there is nobody to follow */
    uint32_t seat;            /* the seat that it follows, or last followed */
    bool has_started, is_playing;

    /* The view direction. For a spectator who follows a player, it is relative to the player. */
    MouseLook look;
    Vec3 thrust;             /* right, up and forward, from a spectator's keys */
    double turning, tilting; /* right and up, from -1 to 1, from keys or a stick */
    MouseMotion dragged;     /* by a finger since the last update, in units */
    double pinched;          /* the logarithm of how far two fingers have spread since then */
    double zoom;             /* the logarithm of how much the picture is enlarged */
    Vec3 velocity;           /* in flight */
    double boom;             /* its distance behind the subject, in metres */

    /* These are from the last update. */
    Vec3 eye;
    double yaw, pitch;
} WalkingCamera;

/* This also centres the shadows, and turns the player's own actor to follow the mouse. */
void walking_camera_update(WalkingCamera *walking, Actors *actors, const WalkEffects *effects,
                           const ViewFrame *frame, DrawContext *ctx);
