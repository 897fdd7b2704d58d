/* Head bob, stair smoothing and footstep sounds for each walker, stepped once a tick from its
 * displayed pose. WalkEffects is a plain value that starts zeroed. */
#pragma once

#include "client/window/views/arena/world/draw_context.h"
#include "common/motion/view_bob.h"

typedef struct {
    ViewBob before, after; /* the camera interpolates between these */
    bool is_present;
    uint8_t teleports;
    double height;    /* of its feet, in the last pass */
    double landed_at; /* the time of the first pass since it landed */
    double lag;       /* the head's vertical offset from stair smoothing */
    WalkSounds pending_sounds;
} WalkerEffects;

typedef struct {
    WalkerEffects all[MAX_MOVERS];
    double ticks;  /* the game's clock in the last pass */
    RawInput own;  /* the viewer's input, which the view keeps up to date */
    Vec3 own_axes; /* the same, after key smoothing */
} WalkEffects;

/* What the enabled effects do to a first-person camera. */
typedef struct {
    double right, up; /* in metres */
    double field_of_view;
} ViewOffset;

void walk_effects_update(WalkEffects *effects, const DrawContext *ctx);
ViewOffset walk_effects_view_offset(const WalkEffects *effects, uint32_t seat,
                                    const DrawContext *ctx);

/* Call this after the camera's update. */
void walk_effects_play_sounds(WalkEffects *effects, const DrawContext *ctx);
