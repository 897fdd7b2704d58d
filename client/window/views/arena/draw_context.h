/* What every part of an arena's view needs in order to draw one pass, and the helpers that they
 * share. A DrawContext borrows everything that it points to. */
#pragma once

#include "client/window/views/arena/particles.h"
#include "client/window/views/base/view.h"
#include "common/kinds/arena/arena.h"

typedef struct {
    const ArenaSpec *spec;
    const ArenaProgress *progress;
    const RenderState *render;
    double seconds, step; /* by the screen's clock; the step is since the pass before */
    double game_seconds;  /* the same, but it waits during a pause */
    double decor_seconds; /* as in ViewFrame */
    bool is_first;        /* of a game: what is so already is shown without a fuss */
    bool is_paused, is_over;
    uint32_t first_person_seat; /* the seat whose eyes the camera is, or NO_SEAT */
    DrawList *draw_list;
    Sound *sound;
    const ViewSettings *settings;
    Particles *particles;
} DrawContext;

static inline Vec3 vec_from_v3(vec3s point) {
    return vec(point.x, point.y, point.z);
}

/* A box's own axes, in metres, from a point that is so far above its centre. */
static inline mat4s box_matrix(const Box *box, double height) {
    return (mat4s){
        .col = {glms_vec4(v3_from_vec(box->axes.right), 0), glms_vec4(v3_from_vec(box->axes.up), 0),
                glms_vec4(v3_from_vec(box->axes.forward), 0),
                glms_vec4(v3_from_vec(vec_mul_add(box->centre, box->axes.up, height)), 1)}};
}

static inline bool is_walking_arena(const ArenaSpec *spec) {
    return controller_walks(spec->controller);
}

static inline const ArenaProgress *arena_progress(const RenderState *render) {
    return &((const ArenaState *)render->after)->progress;
}

static inline const MoverParams *tuned_values(const RenderState *render) {
    return &((const ArenaState *)render->after)->values;
}

static inline void draw_item(const DrawContext *context, DrawItem item) {
    draw_list_add(context->draw_list, item);
}

/* Decals are brighter at eye level, where they must be legible under a roof and against the sun. */
static inline void draw_decal(const DrawContext *context, const Mesh *mesh, mat4s pose,
                              vec3s tint) {
    draw_item(context, (DrawItem){mesh, pose, .casts_no_shadow = true, .tint = tint,
                                  .emission = is_walking_arena(context->spec) ? 0.7 : 0.25});
}

/* For a marking that stands up like a sign, and faces the camera. Its coats of paint are set well
 * apart, to be told from one another far off. */
static inline mat4s upright_sign_pose(const DrawContext *context, vec3s at, double size) {
    vec3s ahead = glms_vec3_sub(at, context->draw_list->camera.eye);
    return matrix_trs(at, v3(-90, atan2_deg(ahead.x, ahead.z), 0), v3(size, 2, size));
}

/* For a flat marking that should read the right way up from above, wherever the camera is. At eye
 * level it keeps still, or the ground would seem to turn with the head. */
static inline mat4s flat_sign_pose(const DrawContext *context, vec3s at, double size) {
    if (is_walking_arena(context->spec)) return matrix_ts(at, v3_splat(size));
    vec3s ahead = glms_vec3_sub(context->draw_list->camera.target, context->draw_list->camera.eye);
    return matrix_trs(at, v3(0, atan2_deg(ahead.x, ahead.z), 0), v3_splat(size));
}

/* The share of a gap to close in this pass, for it to shrink by e in so many seconds. */
static inline double smoothing_factor(const DrawContext *context, double seconds) {
    return context->is_first ? 1 : 1 - exp(-context->step / seconds);
}

/* A flag of the game, and when it was seen to change. */
typedef struct {
    bool is_on;
    double changed_at;
} Toggle;

/* Gives true if it has just come on. */
static inline bool toggle_update(Toggle *toggle, bool is_on, const DrawContext *context) {
    bool changes = is_on != toggle->is_on && !context->is_first;
    if (changes || context->is_first)
        *toggle = (Toggle){is_on, changes ? context->seconds : -INFINITY};
    return changes && is_on;
}

/* From 0, off, to 1, on: a change takes so many seconds. */
static inline double toggle_progress(const Toggle *toggle, const DrawContext *context,
                                     double seconds) {
    double share = smoothstep(0, seconds, fmin(context->seconds - toggle->changed_at, seconds));
    return toggle->is_on ? share : 1 - share;
}

/* After the camera is aimed. The cue's gain is for close by, and its pan is worked out. */
void play_sound_at(const DrawContext *context, SoundCue cue, vec3s at);

/* For a sound that comes from nowhere in particular, or from the viewer. */
void play_sound(const DrawContext *context, SoundCue cue);

/* How much of the way from one point to another a ball gets, from 0 to 1, before it meets the
 * floor, a solid or a shut door. */
double sweep_level_and_doors(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                             double radius);

/* The same, but only crates stop it. */
double sweep_crates(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                    double radius);
