/* Decides which frames are drawn, to spare a battery. Every frame is drawn until a few seconds
 * after the last input or movement. Then the decoration, such as the water, slows to a halt, and
 * only a few frames a second are drawn. A FramePacer is a plain value that starts as all zeroes.
 * Times are in seconds. */
#pragma once

#include "client/window/render/draw_list.h"

typedef struct {
    double decor_seconds; /* the clock of the decoration */
    /* The rest is private. */
    double now, woken_at, drawn_at;
    bool has_request;
    uint64_t world_hash;
    double world_decor_seconds; /* the decoration's clock when that hash was taken */
} FramePacer;

/* Call this first in each frame. */
void frame_pacer_begin(FramePacer *pacer, double now);

/* Goes back to the full rate. */
void frame_pacer_wake(FramePacer *pacer);
/* Asks for one frame to be drawn. */
void frame_pacer_request(FramePacer *pacer);

/* Call this with each draw list that a view fills. The pacer wakes if it differs from the last one
 * although the decoration's clock is the same, so a view need not say that something moves. */
void frame_pacer_watch(FramePacer *pacer, const DrawList *list);
/* Whether the pacer needs such a list in this frame, before it decides. */
bool frame_pacer_needs_world(const FramePacer *pacer);

/* Returns whether to draw this frame, and if so advances the decoration's clock. */
bool frame_pacer_decide(FramePacer *pacer);
bool frame_pacer_is_resting(const FramePacer *pacer);
