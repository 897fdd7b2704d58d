/* Each walker's gait, run a tick at a time from where it is shown: what that does to its eyes, and
 * the sounds that it makes. Strides are a plain value that starts as all zeroes. */
#pragma once

#include "client/window/views/arena/draw_context.h"
#include "common/motion/view_bob.h"

typedef struct {
    ViewBob before, after; /* the eyes are somewhere between these */
    bool is_present;
    uint8_t warps;
    double height;    /* of its feet, in the pass before */
    double landed_at; /* the first pass of this stay on the ground */
    double lag;       /* how far its head is above where it belongs, after a stair */
    WalkSounds pending_sounds;
} WalkerEffects;

typedef struct {
    WalkerEffects all[MAX_MOVERS];
    double ticks;  /* of the game's seconds, as of the last pass */
    RawInput own;  /* the viewer's; the view keeps it up to date */
    Vec3 own_axes; /* as its keys have eased them */
} WalkEffects;

/* Where the effects that are turned on put an eye. */
typedef struct {
    double right, up; /* in metres */
    double field_of_view;
} ViewOffset;

void walk_effects_update(WalkEffects *effects, const DrawContext *context);
ViewOffset walk_effects_view_offset(const WalkEffects *effects, uint32_t seat,
                                    const DrawContext *context);

/* After the camera is aimed. */
void walk_effects_play_sounds(WalkEffects *effects, const DrawContext *context);
