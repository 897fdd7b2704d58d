/* What every part of the arena's view needs to draw one pass. All of it is borrowed. */
#pragma once

#include "client/window/views/arena/particles.h"
#include "client/window/views/view.h"
#include "common/kinds/arena/arena.h"

typedef struct {
    const ArenaSpec *spec;
    const Progress *progress;
    const Picture *picture;
    double seconds, step; /* by the screen's clock; the step is since the pass before */
    double game_seconds;  /* the same, but it waits during a pause */
    double idle_seconds;  /* as in ViewMoment */
    bool is_first;        /* of a game: what is so already is shown without a fuss */
    bool is_paused, is_over;
    uint32_t looked_out_of; /* the seat whose eyes the camera is, or NO_SEAT */
    Stage *stage;
    Sound *sound;
    const Comfort *comfort;
    Bursts *bursts;
} Frame;

static inline Vec3 vec_of(vec3s point) {
    return vec(point.x, point.y, point.z);
}

/* A box's own axes, in metres, from a point that is so far above its centre. */
static inline mat4s box_frame(const Box *box, double height) {
    return (mat4s){.col = {glms_vec4(point_of(box->axes.right), 0),
                           glms_vec4(point_of(box->axes.up), 0),
                           glms_vec4(point_of(box->axes.forward), 0),
                           glms_vec4(point_of(vec_along(box->centre, box->axes.up, height)), 1)}};
}

static inline bool is_at_eye_level(const ArenaSpec *spec) {
    return controller_walks(spec->controller);
}

static inline const MoverValues *tuned_values(const Picture *picture) {
    return &((const Arena *)picture->after)->values;
}

/* At eye level, markings must also read under a roof and against the sun. */
static inline double paint_glow(const Frame *frame) {
    return is_at_eye_level(frame->spec) ? 0.7 : 0.25;
}

static inline void paint(const Frame *frame, const Mesh *mesh, mat4s pose, vec3s tint) {
    stage_add(frame->stage, (Prop){mesh, pose, .casts_no_shadow = true, .tint = tint,
                                   .self_lit = paint_glow(frame)});
}

/* For a marking that stands up like a sign, and faces the camera. Its coats of paint are set well
 * apart, to be told from one another far off. */
static inline mat4s standing_sign(const Frame *frame, vec3s at, double size) {
    vec3s ahead = glms_vec3_sub(at, frame->stage->camera.eye);
    return posed(at, v3(-90, arctangent(ahead.x, ahead.z), 0), v3(size, 2, size));
}

/* For a flat marking that should read the right way up from above, wherever the camera is. At eye
 * level it keeps still, or the ground would seem to turn with the head. */
static inline mat4s facing_reader(const Frame *frame, vec3s at, double size) {
    if (is_at_eye_level(frame->spec)) return placed(at, cube_of(size));
    vec3s ahead = glms_vec3_sub(frame->stage->camera.target, frame->stage->camera.eye);
    return posed(at, v3(0, arctangent(ahead.x, ahead.z), 0), cube_of(size));
}

/* The share of a gap to close in this pass, for it to shrink by e in so many seconds. */
static inline double closing(const Frame *frame, double seconds) {
    return frame->is_first ? 1 : 1 - exp(-frame->step / seconds);
}

/* A flag of the game, and when it was seen to change. */
typedef struct {
    bool is_on;
    double changed_at;
} Latch;

/* Gives true if it has just come on. */
static inline bool latch_follow(Latch *latch, bool is_on, const Frame *frame) {
    bool changes = is_on != latch->is_on && !frame->is_first;
    if (changes || frame->is_first) *latch = (Latch){is_on, changes ? frame->seconds : -INFINITY};
    return changes && is_on;
}

/* From 0, off, to 1, on: a change takes so many seconds. */
static inline double latch_share(const Latch *latch, const Frame *frame, double seconds) {
    double share = ease(0, seconds, fmin(frame->seconds - latch->changed_at, seconds));
    return latch->is_on ? share : 1 - share;
}
