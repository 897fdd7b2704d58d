#include "client/window/views/arena/goals.h"

#include "client/window/views/arena/actors.h"
#include "client/window/views/arena/circuits.h"
#include "client/window/views/arena/decals.h"
#include "client/window/views/arena/sound.h"

enum { GEM_SIDES = 6, STOP_SIDES = 8, BEACON_RINGS = 3 };

/* In metres, and in seconds. */
static const double MIN_OVERLAP = 0.05, SIGN_HEIGHT = 2.3, MAX_PREDICTION_SECONDS = 1;

#define PALE rgb(0xFFFDF5)
#define WAITING rgb(0xF2BE45)
#define DONE rgb(0x4DB86E)
#define GEM rgb(0xF043A8)

/* A pad to stay on has the rim of a chequered flag, and one to stop on is an octagon. */
static void build_pads(Goals *goals) {
    mat4s flat = glms_mat4_identity();
    MeshBuilder model = {0};
    for (PadNeed needs = 0; needs <= PAD_STOP; needs++) {
        int sides = needs == PAD_STOP ? STOP_SIDES : CIRCLE_SIDES;
        decal_ring(&model, flat, needs == PAD_TOUCH ? 0.7 : 0, 0.8, sides, v3_splat(1));
        goals->faces[needs] = mesh_build(&model);
        for (int side = 0; side < sides; side++) {
            bool is_odd = side / 2 % 2;
            if (needs == PAD_TOUCH && is_odd) continue;
            decal_ring_side(&model, flat, 0.8, needs == PAD_STOP ? 1.04 : 1, side, sides,
                            needs == PAD_STAY && is_odd ? rgb(0x2B3942) : PALE);
        }
        goals->rims[needs] = mesh_build(&model);
    }
    mesh_add_ring(&model, flat, 0.075, 1, v3_splat(1));
    goals->hoop = mesh_build(&model);
    decal_ring(&model, flat, 0, 0.86, CIRCLE_SIDES, rgb(0x2C8A4C));
    decal_ring(&model, flat, 0.86, 1, CIRCLE_SIDES, PALE);
    decal_tick(&model, matrix_scale_xz(matrix_raise(flat, 2 * DECAL_GAP), 0.8), PALE);
    goals->tick = mesh_build(&model);
}

/* A star is for a player, a chequered ball is for a ball, and a plain ring is for either. */
static void build_emblems(Goals *goals) {
    mat4s flat = glms_mat4_identity();
    MeshBuilder model = {0};
    decal_star(&model, flat, PALE);
    goals->emblems[BY_PLAYER] = mesh_build(&model);
    for (int side = 0; side < CIRCLE_SIDES; side++)
        decal_ring_side(&model, flat, 0, 0.8, side, CIRCLE_SIDES,
                        side / (CIRCLE_SIDES / 4) % 2 ? rgb(0x6B5320) : PALE);
    goals->emblems[BY_BODY] = mesh_build(&model);
    decal_ring(&model, flat, 0.5, 0.8, CIRCLE_SIDES, PALE);
    goals->emblems[BY_ANY] = mesh_build(&model);
}

/* A gem is as light as the floor, and would be lost on it without its colour. */
static Mesh build_setting(void) {
    MeshBuilder model = {0};
    decal_ring(&model, glms_mat4_identity(), 0, 1, GEM_SIDES, rgb(0x2A1B33));
    return mesh_build(&model);
}

static Mesh build_gem(void) {
    MeshBuilder model = {0};
    for (int side = 0; side < GEM_SIDES; side++) {
        vec3s girdle[2], table[2];
        for (int i = 0; i < 2; i++) {
            double around = 2 * PI * (side + i) / GEM_SIDES;
            girdle[i] = v3(cos(around), 0.3, sin(around));
            table[i] = v3(0.55 * cos(around), 0.8, 0.55 * sin(around));
        }
        vec3s facet = v3_lerp(GEM, side % 2 ? rgb(0xA01FB8) : PALE, 0.3), up = v3(0, 1, 0);
        mesh_add_facet(&model, girdle[0], girdle[1], v3(0, -1.1, 0), girdle[0],
                       v3_lerp(facet, rgb(0x6A1490), 0.45));
        mesh_add_facet(&model, girdle[0], girdle[1], table[0], up, facet);
        mesh_add_facet(&model, table[0], girdle[1], table[1], up, facet);
        mesh_add_facet(&model, table[0], table[1], v3(0, 0.8, 0), up, v3_lerp(GEM, PALE, 0.55));
    }
    return mesh_build(&model);
}

static Mesh build_key(void) {
    MeshBuilder model = {0};
    mesh_add_ring(&model, matrix_ts(v3(-0.75, 0, 0), v3_splat(0.5)), 0.36, 1, v3_splat(1));
    mesh_add_limb(&model, v3(-0.3, 0, 0), v3(1.4, 0, 0), 0.17, 0.17, v3_splat(1));
    for (int tooth = 0; tooth < 2; tooth++)
        mesh_add_box(&model, matrix_ts(v3(0.75 + 0.48 * tooth, 0, -0.35), v3(0.14, 0.12, 0.28)),
                     v3_splat(1));
    return mesh_build(&model);
}

void goals_build(Goals *goals) {
    build_pads(goals);
    build_emblems(goals);
    goals->gem = build_gem();
    goals->gem_base = build_setting();
    goals->key = build_key();
}

void goals_free(Goals *goals) {
    for (size_t i = 0; i < PAD_NEED_COUNT; i++)
        mesh_free(&goals->faces[i]), mesh_free(&goals->rims[i]);
    for (size_t i = 0; i < PRESSER_COUNT; i++) mesh_free(&goals->emblems[i]);
    mesh_free(&goals->hoop);
    mesh_free(&goals->tick);
    mesh_free(&goals->gem);
    mesh_free(&goals->gem_base);
    mesh_free(&goals->key);
}

/* From eye level a pad is only a sliver, so rings rise from it and a sign hangs above. */
static void add_beacon(const Goals *goals, const Piece *pad, vec3s at, double done,
                       const DrawContext *context) {
    vec3s colour = v3_lerp(WAITING, DONE, done);
    for (int ring = 0; ring < BEACON_RINGS; ring++) {
        double risen = fmod(0.2 * context->decor_seconds + (double)ring / BEACON_RINGS, 1);
        draw_list_add(context->draw_list,
                      (DrawItem){&goals->hoop,
                                 matrix_ts(v3_offset(at, 0, 1.3 * risen, 0),
                                           v3(pad->radius, 0.3, pad->radius)),
                                 .casts_no_shadow = true, .tint = colour, .emission = 1,
                                 .transparency = 0.15 + 0.85 * risen});
    }
    mat4s sign = upright_sign_pose(context, v3_offset(at, 0, SIGN_HEIGHT, 0), 0.42);
    if (done > 0.5) {
        draw_decal(context, &goals->tick, sign, v3_splat(1));
        return;
    }
    draw_decal(context, &goals->faces[pad->needs], sign, colour);
    draw_decal(context, &goals->rims[pad->needs], sign, v3_splat(1));
    draw_decal(context, &goals->emblems[pad->by],
               matrix_scale_xz(matrix_raise(sign, 2 * DECAL_GAP), 0.6), v3_splat(1));
}

static void add_pad(Goals *goals, uint32_t index, const DrawContext *context) {
    const Piece *pad = &arena_pieces(context->spec, PIECE_PAD)[index];
    vec3s at = v3_offset(v3_from_vec(pad->at), 0, 2 * DECAL_GAP, 0);
    if (toggle_update(&goals->pads[index], context->progress->pads[index], context)) {
        particles_add(context->particles,
                      (Burst){at, DONE, pad->radius + 1, true, context->seconds});
        if (!context->progress->is_won)
            play_sound_at(context, (SoundCue){SOUND_GEM, .gain = 0.5}, at);
    }
    double done = toggle_progress(&goals->pads[index], context, 0.25);
    vec3s colour = v3_lerp(WAITING, DONE, done);
    mat4s pose = matrix_scale_xz(glms_translate_make(at), pad->radius);
    bool is_ring = pad->needs == PAD_TOUCH;
    draw_decal(context, &goals->faces[pad->needs], pose, colour);
    draw_decal(context, &goals->rims[pad->needs], pose, v3_splat(1));
    if (!is_ring || (pad->by != BY_PLAYER && done == 0))
        draw_decal(context, &goals->emblems[pad->by],
                   flat_sign_pose(context, v3_offset(at, 0, DECAL_GAP, 0), 0.55 * pad->radius),
                   v3_splat(1));
    if (is_ring && done < 1) {
        double height = (0.45 + 0.08 * sin(2.5 * context->decor_seconds + index)) * (1 - done);
        draw_list_add(context->draw_list, (DrawItem){&goals->hoop,
                                                     matrix_ts(v3_offset(at, 0, height, 0),
                                                               v3_splat(0.9 * pad->radius)),
                                                     .gloss = 1, .tint = colour, .emission = 0.3});
    }
    if (is_walking_arena(context->spec)) add_beacon(goals, pad, at, done, context);
    if (done == 0) return;
    /* Whatever holds a pad also covers it, so the tick stands beside that. */
    mat4s tick = flat_sign_pose(context, v3_offset(at, 0, is_ring ? 2 * DECAL_GAP : 0.6, 0), 1);
    if (!is_ring) tick = glms_translate(tick, v3(0.85 * pad->radius, 0, -0.85 * pad->radius));
    draw_decal(context, &goals->tick,
               matrix_scale_xz(tick, done * (is_ring ? 0.5 * pad->radius : 0.36)), v3_splat(1));
}

/* The player's own mover is drawn ahead of the server, whose word would come a stride too late. */
static bool is_shown_collected(Goals *goals, uint32_t index, const DrawContext *context) {
    const Piece *gem = &arena_pieces(context->spec, PIECE_GEM)[index];
    const RenderState *render = context->render;
    if (context->is_first) goals->touched_at[index] = -INFINITY;
    if (render->seat < MAX_MOVERS && render->seat < render->pose_count &&
        render->poses[render->seat].is_predicted) {
        Collider sphere = capsule_collider(sphere_at_foot(gem->at, gem->radius), 0);
        Vec3 foot = render->poses[render->seat].pose.position;
        Capsule own = actor_shape(context->spec, render, render->seat, foot).capsule;
        if (capsule_separation(&sphere, own).distance < -MIN_OVERLAP)
            goals->touched_at[index] = context->seconds;
    }
    return context->progress->gems[index] ||
           context->seconds - goals->touched_at[index] < MAX_PREDICTION_SECONDS;
}

static void add_gem(Goals *goals, uint32_t index, const Mesh *badges, const DrawContext *context) {
    const Piece *gem = &arena_pieces(context->spec, PIECE_GEM)[index];
    vec3s foot = v3_from_vec(gem->at),
          colour = gem->signal_id ? circuit_colour(gem->signal_id) : GEM;
    if (toggle_update(&goals->gems[index], is_shown_collected(goals, index, context), context)) {
        particles_add(context->particles,
                      (Burst){foot, colour, gem->radius + 1, true, context->seconds});
        play_sound_at(context, (SoundCue){SOUND_GEM, .gain = 0.8}, foot);
    }
    double gone = toggle_progress(&goals->gems[index], context, 0.35);
    double size = 1.25 * gem->radius * (1 + 2 * gone) * (1 - gone);
    if (size < 0.01) return;
    double height =
        1.4 * gem->radius + 0.1 + 0.07 * sin(2.2 * context->decor_seconds + index) + 1.6 * gone;
    double yaw = fmod(80 * context->decor_seconds + 47 * index, 360) + 300 * gone;
    vec3s at = v3_offset(foot, 0, height, 0);
    if (!is_walking_arena(context->spec))
        draw_decal(
            context, &goals->gem_base,
            matrix_trs(v3_offset(foot, 0, 3 * DECAL_GAP, 0), v3(0, 0, 0), v3_splat(1.5 * size)),
            v3_splat(1));
    if (!gem->signal_id) {
        draw_list_add(context->draw_list,
                      (DrawItem){&goals->gem, matrix_trs(at, v3(0, yaw, 12), v3_splat(size)),
                                 .gloss = 1, .emission = 0.45});
        return;
    }
    draw_list_add(context->draw_list,
                  (DrawItem){&goals->key,
                             matrix_trs(at, v3(is_walking_arena(context->spec) ? -80 : -20, yaw, 0),
                                        v3_splat(size)),
                             .gloss = 1, .tint = colour, .emission = 0.3});
    draw_decal(context, &badges[gem->signal_id - 1],
               (is_walking_arena(context->spec) ? upright_sign_pose : flat_sign_pose)(
                   context, v3_offset(at, 0, 2 * gem->radius + 0.45, 0), 0.38 * (1 - gone)),
               v3_splat(1));
}

void goals_draw(Goals *goals, const Mesh *badges, const DrawContext *context) {
    for (uint32_t i = 0; i < arena_count(context->spec, PIECE_GEM); i++)
        add_gem(goals, i, badges, context);
    for (uint32_t i = 0; i < arena_count(context->spec, PIECE_PAD); i++) add_pad(goals, i, context);
}
