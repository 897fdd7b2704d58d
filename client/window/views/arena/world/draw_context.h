/* What every part of an arena's view needs in order to draw one pass, and the helpers that they
 * share. A DrawContext borrows everything that it points to. */
#pragma once

#include "client/window/views/arena/world/particles.h"
#include "client/window/views/base/view.h"
#include "common/kinds/arena/arena.h"

typedef struct {
    const ArenaSpec *spec;
    const ArenaProgress *progress;
    const RenderState *render;
    double seconds, step; /* by the window's clock; `step` is the time since the last pass */
    double game_seconds;  /* like `seconds`, but it stops during a pause */
    double decor_seconds; /* as in ViewFrame */
    bool is_first;        /* the first pass of a game, whose state is shown without animation */
    bool is_paused, is_over;
    double cheer;               /* 1 after a win, until it dies down to 0 */
    double defeat;              /* from 0 to 1, as the players slump after a loss */
    uint32_t first_person_seat; /* the seat whose eyes the camera looks through, or NO_SEAT */
    DrawList *list;
    Sound *sound;
    const ViewSettings *settings;
    Particles *particles;
} DrawContext;

static inline bool is_walking_arena(const ArenaSpec *spec) {
    return controller_walks(spec->controller);
}

/* In a RenderState, the loose bodies come after the seats. */
static inline const Piece *loose_body(const ArenaSpec *spec, size_t pose_index) {
    return &arena_pieces(spec, PIECE_BODY)[pose_index - MAX_MOVERS];
}

static inline const ArenaProgress *arena_progress(const RenderState *render) {
    return &((const ArenaState *)render->after)->progress;
}

static inline const MoverParams *mover_params(const RenderState *render) {
    return &((const ArenaState *)render->after)->values;
}

static inline void draw_item(const DrawContext *ctx, DrawItem item) {
    draw_list_add(ctx->list, item);
}

static inline void add_burst(const DrawContext *ctx, vec3s at, vec3s colour, double radius,
                             bool sparks) {
    particles_add(ctx->particles, (Burst){at, colour, radius, sparks, ctx->seconds});
}

/* Decals are brighter at eye level, where they must be legible under a roof and against the sun. */
static inline void draw_tinted_decal(const DrawContext *ctx, const Mesh *mesh, mat4s pose,
                                     vec3s tint) {
    draw_item(ctx, (DrawItem){mesh, pose, .casts_no_shadow = true, .tint = tint,
                              .emission = is_walking_arena(ctx->spec) ? 0.7 : 0.25});
}

static inline void draw_decal(const DrawContext *ctx, const Mesh *mesh, mat4s pose) {
    draw_tinted_decal(ctx, mesh, pose, v3_splat(1));
}

/* Stands a decal up to face the camera, with its layers spread apart to avoid z-fighting. */
static inline mat4s upright_sign_pose(const DrawContext *ctx, vec3s at, double size) {
    vec3s ahead = glms_vec3_sub(at, ctx->list->camera.eye);
    return matrix_trs(at, v3(-90, atan2_deg(ahead.x, ahead.z), 0), v3(size, 2, size));
}

/* Turns a flat decal so that it reads upright from the overhead camera. At eye level it does not
 * turn, or the ground would seem to rotate with the player's head. */
static inline mat4s flat_sign_pose(const DrawContext *ctx, vec3s at, double size) {
    if (is_walking_arena(ctx->spec)) return matrix_ts(at, v3_splat(size));
    vec3s ahead = glms_vec3_sub(ctx->list->camera.target, ctx->list->camera.eye);
    return matrix_trs(at, v3(0, atan2_deg(ahead.x, ahead.z), 0), v3_splat(size));
}

/* Returns this pass's lerp factor for exponential smoothing with the given time constant. */
static inline double smoothing(const DrawContext *ctx, double seconds) {
    return ctx->is_first ? 1 : 1 - exp(-ctx->step / seconds);
}

/* A flag of the game, and the time at which it was seen to change. */
typedef struct {
    bool is_on;
    double changed_at;
} Toggle;

/* Returns true if the flag has just turned on. */
static inline bool toggle_update(Toggle *toggle, bool is_on, const DrawContext *ctx) {
    bool changes = is_on != toggle->is_on && !ctx->is_first;
    if (changes || ctx->is_first) *toggle = (Toggle){is_on, changes ? ctx->seconds : -INFINITY};
    return changes && is_on;
}

/* Returns a value that eases between 0 (off) and 1 (on) in the given time. */
static inline double toggle_progress(const Toggle *toggle, const DrawContext *ctx, double seconds) {
    double fraction = smoothstep(0, seconds, fmin(ctx->seconds - toggle->changed_at, seconds));
    return toggle->is_on ? fraction : 1 - fraction;
}

/* Call this after the camera's update. It attenuates and pans the cue by its position. */
void play_sound_at(const DrawContext *ctx, SoundCue cue, vec3s at);

/* Returns the fraction of the way that a sphere gets before the floor, a solid or a shut door. */
double sweep_level(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                   double radius);

/* This does the same against crates only. */
double sweep_crates(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                    double radius);
