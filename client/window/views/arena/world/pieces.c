#include "client/window/views/arena/world/pieces.h"

#include "client/window/views/arena/world/decals.h"
#include "common/math/units.h"

/* Bumpers, and the tracks that they swing on. */

static const double PULSE_SECONDS = 0.35;

static void add_track(MeshBuilder *model, const Piece *bumper) {
    mat4s flat = glms_translate_make(v3(0, DECAL_GAP / 2, 0));
    vec3s from = v3_from_vec(bumper->at), to = v3_from_vec(bumper->to);
    decal_line(model, flat, from, to, 0.34, rgb(0x778C93));
    decal_line(model, matrix_raise(flat, DECAL_GAP / 2), from, to, 0.13, rgb(0x36444C));
}

/* A bumper looks like a pinball bumper. Its mesh has radius 1, and its heights are in metres. */
static void bumpers_build(Bumpers *bumpers, const ArenaSpec *spec) {
    MeshBuilder tinted = {0}, trim = {0}, tracks = {0};
    vec3s pale = rgb(0xFFFBF0);
    mesh_add_cone(&trim, matrix_ts(v3(0, 0.08, 0), v3(1, 0.08, 1)), 0.9, rgb(0x46565F));
    mesh_add_cone(&trim, matrix_ts(v3(0, 0.55, 0), v3(0.72, 0.4, 0.72)), 1, pale);
    mesh_add_ring(&tinted, matrix_ts(v3(0, 0.45, 0), v3(0.82, 0.65, 0.82)), 0.22, 1,
                  v3_splat(0.85));
    mesh_add_cone(&tinted, matrix_ts(v3(0, 1.02, 0), v3(0.98, 0.1, 0.98)), 0.8, v3_splat(1));
    mat4s top = glms_translate_make(v3(0, 1.12 + DECAL_GAP, 0));
    decal_ring(&trim, top, 0.42, 0.58, CIRCLE_SIDES, pale);
    decal_ring(&trim, top, 0, 0.22, CIRCLE_SIDES / 2, pale);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_BUMPER); i++)
        if (piece_swings(&arena_pieces(spec, PIECE_BUMPER)[i]))
            add_track(&tracks, &arena_pieces(spec, PIECE_BUMPER)[i]);
    *bumpers = (Bumpers){mesh_build(&tinted), mesh_build(&trim), .tracks = mesh_build(&tracks)};
}

/* The server does not report hits, so one is inferred when a nearby actor is jolted away. */
static bool is_struck(const Piece *bumper, vec3s at, const Actors *actors, const DrawContext *ctx) {
    for (const Actor *actor = actors->all; actor < actors->all + MAX_POSES; actor++) {
        if (!actor->is_present || !actor->is_jolted) continue;
        vec3s away = glms_vec3_sub(actor->foot, at);
        double slack = 0.4 + glms_vec3_norm(actor->velocity) * ctx->step;
        if (glms_vec3_norm(away) < bumper->radius + actor->radius + slack &&
            glms_vec3_dot(away, actor->jolt) > 0)
            return true;
    }
    return false;
}

static void bumpers_draw(Bumpers *bumpers, const Actors *actors, const DrawContext *ctx) {
    for (uint32_t i = 0; i < arena_count(ctx->spec, PIECE_BUMPER); i++) {
        const Piece *bumper = &arena_pieces(ctx->spec, PIECE_BUMPER)[i];
        vec3s at = v3_from_vec(piece_position(bumper, ctx->render->tick));
        if (is_struck(bumper, at, actors, ctx)) {
            bumpers->struck_at[i] = ctx->seconds;
            add_burst(ctx, at, rgb(0xFFF0B8), bumper->radius + 1, false);
        }
        double pulse = fmax(1 - (ctx->seconds - bumpers->struck_at[i]) / PULSE_SECONDS, 0);
        double swell = 0.25 * pulse * sin(3 * PI * (1 - pulse));
        double radius = bumper->radius * (1 + swell);
        mat4s pose = matrix_ts(at, v3(radius, 1 - swell / 2, radius));
        draw_item(ctx, (DrawItem){&bumpers->tinted, pose, .glow = pulse, .gloss = 0.8,
                                  .tint = rgb(bumper->colour)});
        draw_item(ctx, (DrawItem){&bumpers->trim, pose, .emission = pulse});
    }
    draw_item(ctx, (DrawItem){&bumpers->tracks, glms_mat4_identity(), .casts_no_shadow = true});
}

/* Doors, and the plates that open them. */

enum { RISING_TICKS = 6, SLATS = 4 };

/* In door heights per second, this is just fast enough to finish an announced change on time. */
static const double MAX_DOOR_SPEED = 12;
static const double BUTTON_HEIGHT = 0.12, BADGE_RADIUS = 0.48, PLATE_SIGN_HEIGHT = 1.05;

#define IRON rgb(0x46565F)

static void doors_build(Doors *doors, const ArenaSpec *spec) {
    mat4s flat = glms_mat4_identity();
    MeshBuilder model = {0};
    for (int slat = 0; slat < SLATS; slat++)
        mesh_add_box(&model, matrix_ts(v3(0, (slat + 0.5) / SLATS, 0), v3(1, 0.5 / SLATS, 1)),
                     v3_splat(slat % 2 ? 1 : 0.8));
    doors->slab = mesh_build(&model);
    decal_rectangle(&model, flat, v3(-1, 0, -1), v3(1, 0, 1), v3_splat(1));
    doors->strip = mesh_build(&model);
    decal_ring(&model, flat, 0, 1, CIRCLE_SIDES, IRON);
    doors->socket = mesh_build(&model);
    mesh_add_cone(&model, matrix_ts(v3(0, 0.5, 0), v3(0.88, 0.5, 0.88)), 0.92, v3_splat(1));
    doors->button = mesh_build(&model);
    for (uint32_t i = 0; i < spec->level.signal_count; i++)
        doors->badges[i] = signal_badge_build(i + 1);
}

static bool is_doorway_occupied(const Piece *door, const Actors *actors) {
    Collider box = box_collider(&door->box, 0);
    for (const Actor *actor = actors->all; actor < actors->all + MAX_POSES; actor++)
        if (actor->is_present &&
            capsule_separation(&box, sphere_at_foot(vec_from_v3(actor->foot), actor->radius))
                    .distance < -0.1)
            return true;
    return false;
}

/* A door falls with increasing speed, so that it looks like a barrier for as long as it is one. It
 * has risen again by the tick at which it shuts, and the server never shuts it on anything. */
static double target_height(const Door *door, double tick, bool is_held_down) {
    double fallen = clamp(1 - (door->opens_at - tick) / DOOR_DELAY_TICKS, 0, 1);
    double risen = is_held_down ? 0 : clamp(1 - (door->closes_at - tick) / RISING_TICKS, 0, 1);
    return fmax(1 - fallen * fallen, risen);
}

/* The coloured strip on an open door's sill shrinks as the time to closing runs out. */
static void add_sill(const Doors *doors, const Piece *piece, const Door *door, mat4s foot,
                     const DrawContext *ctx) {
    Vec3 half = piece->box.half_size;
    double left = clamp((door->closes_at - ctx->render->tick) * TICK_SECONDS / piece->linger, 0, 1);
    draw_tinted_decal(
        ctx, &doors->strip,
        glms_scale(matrix_raise(foot, DECAL_GAP), v3(half.x + 0.06, 1, half.z + 0.06)), IRON);
    if (left == 0) return;
    vec3s lit =
        half.x > half.z ? v3(half.x * left, 1, 0.6 * half.z) : v3(0.6 * half.x, 1, half.z * left);
    draw_tinted_decal(ctx, &doors->strip, glms_scale(matrix_raise(foot, 2 * DECAL_GAP), lit),
                      signal_colour(piece->signal_id));
}

/* The signs are on both broad faces of the door, near eye height, and sink with it. */
static void add_signs(const Mesh *badge, const Piece *piece, mat4s foot, double sunk,
                      const DrawContext *ctx) {
    Vec3 half = piece->box.half_size;
    bool is_across = half.x > half.z;
    double radius = fmin(BADGE_RADIUS, 0.8 * fmin(half.y, fmax(half.x, half.z)));
    double height = fmin(half.y, 1.6) - sunk, out = fmin(half.x, half.z) + 2 * DECAL_GAP;
    for (int side = 0; side < 2 && height > radius; side++) {
        mat4s turned = glms_rotate_y(foot, (float)(PI * side + (is_across ? 0 : PI / 2)));
        draw_decal(ctx, badge,
                   glms_mat4_mul(turned, matrix_trs(v3(0, height, -out), v3(-90, 0, 0),
                                                    v3(radius, 1, radius))));
    }
}

static void add_door(Doors *doors, uint32_t index, const Actors *actors, const DrawContext *ctx) {
    const Piece *piece = &arena_pieces(ctx->spec, PIECE_DOOR)[index];
    const Door *door = &ctx->progress->doors[index];
    Vec3 half = piece->box.half_size;
    double *fraction = &doors->heights[index];
    double due =
        target_height(door, ctx->render->tick, *fraction < 1 && is_doorway_occupied(piece, actors));
    *fraction = ctx->is_first ? due : move_toward(*fraction, due, MAX_DOOR_SPEED * ctx->step);
    bool was_open = doors->opened[index].is_on;
    toggle_update(&doors->opened[index], *fraction < 1, ctx);
    if (doors->opened[index].is_on != was_open && !ctx->is_first)
        play_sound_at(ctx, (SoundCue){SOUND_DOOR, .gain = was_open ? 0.5 : 0.9},
                      v3_from_vec(piece->at));

    /* A door that extends below the floor sinks only as far as the floor. */
    double buried = ctx->spec->level.has_floor ? clamp(half.y - piece->at.y, 0, 2 * half.y) : 0;
    mat4s foot = box_matrix(&piece->box, buried - half.y);
    double height = (2 * half.y - buried) * *fraction;
    if (height > DECAL_GAP)
        draw_item(ctx, (DrawItem){&doors->slab, glms_scale(foot, v3(half.x, height, half.z)),
                                  .tint = signal_colour(piece->signal_id),
                                  .emission = is_walking_arena(ctx->spec) ? 0.25 : 0});
    if (is_walking_arena(ctx->spec))
        add_signs(&doors->badges[piece->signal_id - 1], piece, foot, 2 * half.y - buried - height,
                  ctx);
    add_sill(doors, piece, door, foot, ctx);
    vec3s top = glms_vec3(matrix_raise(foot, height + 3 * DECAL_GAP).col[3]);
    draw_decal(ctx, &doors->badges[piece->signal_id - 1],
               flat_sign_pose(ctx, top, BADGE_RADIUS * lerp(0.75, 1, *fraction)));
}

/* Draws lines from a pressed plate to the doors that it opens. */
static void add_signal_lines(const Piece *plate, double pressed, const DrawContext *ctx) {
    for (uint32_t i = 0; i < arena_count(ctx->spec, PIECE_DOOR); i++) {
        const Piece *door = &arena_pieces(ctx->spec, PIECE_DOOR)[i];
        if (door->signal_id != plate->signal_id) continue;
        draw_list_line(
            ctx->list, v3_from_vec(plate->at), v3(door->at.x, plate->at.y, door->at.z),
            (LineStyle){signal_colour(plate->signal_id), 3, 1 - 0.8 * pressed, .dash = 0.2});
    }
}

static void add_plate(Doors *doors, uint32_t index, const DrawContext *ctx) {
    const Piece *plate = &arena_pieces(ctx->spec, PIECE_PLATE)[index];
    vec3s at = v3_above(plate->at, DECAL_GAP);
    vec3s colour = plate->signal_id ? signal_colour(plate->signal_id) : rgb(0xB9B4A6);
    if (toggle_update(&doors->plates[index], ctx->progress->plates[index], ctx)) {
        add_burst(ctx, at, colour, plate->radius + 0.7, false);
        play_sound_at(ctx, (SoundCue){SOUND_PLATE, .gain = 0.8}, at);
    }
    double pressed = toggle_progress(&doors->plates[index], ctx, 0.12);
    double height = lerp(BUTTON_HEIGHT, DECAL_GAP, pressed);
    mat4s pose = matrix_scale_xz(glms_translate_make(at), plate->radius);
    draw_item(ctx, (DrawItem){&doors->button, glms_scale(pose, v3(1, height, 1)),
                              .tint = v3_lerp(colour, v3_splat(1), 0.25 * pressed),
                              .emission = 0.7 * pressed});
    draw_decal(ctx, &doors->socket, pose);
    if (!plate->signal_id) return;
    draw_decal(ctx, &doors->badges[plate->signal_id - 1],
               flat_sign_pose(ctx, v3_offset(at, 0, height + DECAL_GAP, 0), 0.55 * plate->radius));
    if (is_walking_arena(ctx->spec) && pressed < 1)
        draw_decal(
            ctx, &doors->badges[plate->signal_id - 1],
            upright_sign_pose(ctx, v3_offset(at, 0, PLATE_SIGN_HEIGHT, 0), 0.26 * (1 - pressed)));
    if (pressed > 0) add_signal_lines(plate, pressed, ctx);
}

/* Pads and gems. */

enum { GEM_SIDES = 6, STOP_SIDES = 8, BEACON_RINGS = 3 };

/* The first two are in metres. */
static const double MIN_OVERLAP = 0.05, PAD_SIGN_HEIGHT = 2.3, MAX_PREDICTION_SECONDS = 1;

#define PALE rgb(0xFFFDF5)
#define WAITING rgb(0xF2BE45)
#define DONE rgb(0x4DB86E)
#define GEM rgb(0xF043A8)

/* A pad to stay on has a chequered rim, and a pad to stop on is an octagon. */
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

/* A star means a player, a chequered disc means a loose body, and a plain ring means either. */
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

static void build_gems(Goals *goals) {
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
    goals->gem = mesh_build(&model);
    /* A gem is as bright as the floor, so a dark base helps those who cannot see its colour. */
    decal_ring(&model, glms_mat4_identity(), 0, 1, GEM_SIDES, rgb(0x2A1B33));
    goals->gem_base = mesh_build(&model);
    /* A gem that opens a door is drawn as a key. */
    mesh_add_ring(&model, matrix_ts(v3(-0.75, 0, 0), v3_splat(0.5)), 0.36, 1, v3_splat(1));
    mesh_add_limb(&model, v3(-0.3, 0, 0), v3(1.4, 0, 0), 0.17, 0.17, v3_splat(1));
    for (int tooth = 0; tooth < 2; tooth++)
        mesh_add_box(&model, matrix_ts(v3(0.75 + 0.48 * tooth, 0, -0.35), v3(0.14, 0.12, 0.28)),
                     v3_splat(1));
    goals->key = mesh_build(&model);
}

/* A pad is hard to see from eye level, so rings rise from it and a sign hangs above it. */
static void add_beacon(const Goals *goals, const Piece *pad, vec3s at, double done,
                       const DrawContext *ctx) {
    vec3s colour = v3_lerp(WAITING, DONE, done);
    for (int ring = 0; ring < BEACON_RINGS; ring++) {
        double risen = fmod(0.2 * ctx->decor_seconds + (double)ring / BEACON_RINGS, 1);
        draw_item(ctx, (DrawItem){&goals->hoop,
                                  matrix_ts(v3_offset(at, 0, 1.3 * risen, 0),
                                            v3(pad->radius, 0.3, pad->radius)),
                                  .casts_no_shadow = true, .tint = colour, .emission = 1,
                                  .transparency = 0.15 + 0.85 * risen});
    }
    mat4s sign = upright_sign_pose(ctx, v3_offset(at, 0, PAD_SIGN_HEIGHT, 0), 0.42);
    if (done > 0.5) {
        draw_decal(ctx, &goals->tick, sign);
        return;
    }
    draw_tinted_decal(ctx, &goals->faces[pad->needs], sign, colour);
    draw_decal(ctx, &goals->rims[pad->needs], sign);
    draw_decal(ctx, &goals->emblems[pad->by],
               matrix_scale_xz(matrix_raise(sign, 2 * DECAL_GAP), 0.6));
}

static void add_pad(Goals *goals, uint32_t index, const DrawContext *ctx) {
    const Piece *pad = &arena_pieces(ctx->spec, PIECE_PAD)[index];
    vec3s at = v3_above(pad->at, 2 * DECAL_GAP);
    if (toggle_update(&goals->pads[index], ctx->progress->pads[index], ctx)) {
        add_burst(ctx, at, DONE, pad->radius + 1, true);
        if (!ctx->progress->is_won) play_sound_at(ctx, (SoundCue){SOUND_GEM, .gain = 0.5}, at);
    }
    double done = toggle_progress(&goals->pads[index], ctx, 0.25);
    vec3s colour = v3_lerp(WAITING, DONE, done);
    mat4s pose = matrix_scale_xz(glms_translate_make(at), pad->radius);
    bool is_ring = pad->needs == PAD_TOUCH;
    draw_tinted_decal(ctx, &goals->faces[pad->needs], pose, colour);
    draw_decal(ctx, &goals->rims[pad->needs], pose);
    if (!is_ring || (pad->by != BY_PLAYER && done == 0))
        draw_decal(ctx, &goals->emblems[pad->by],
                   flat_sign_pose(ctx, v3_offset(at, 0, DECAL_GAP, 0), 0.55 * pad->radius));
    if (is_ring && done < 1) {
        double height = (0.45 + 0.08 * sin(2.5 * ctx->decor_seconds + index)) * (1 - done);
        draw_item(ctx,
                  (DrawItem){&goals->hoop,
                             matrix_ts(v3_offset(at, 0, height, 0), v3_splat(0.9 * pad->radius)),
                             .gloss = 1, .tint = colour, .emission = 0.3});
    }
    if (is_walking_arena(ctx->spec)) add_beacon(goals, pad, at, done, ctx);
    if (done == 0) return;
    /* Whatever stands on a pad covers it, so the tick mark goes beside it. */
    mat4s tick = flat_sign_pose(ctx, v3_offset(at, 0, is_ring ? 2 * DECAL_GAP : 0.6, 0), 1);
    if (!is_ring) tick = glms_translate(tick, v3(0.85 * pad->radius, 0, -0.85 * pad->radius));
    draw_decal(ctx, &goals->tick,
               matrix_scale_xz(tick, done * (is_ring ? 0.5 * pad->radius : 0.36)));
}

/* The player's own mover is predicted, so waiting for the server would remove a gem too late. */
static bool is_shown_collected(Goals *goals, uint32_t index, const DrawContext *ctx) {
    const Piece *gem = &arena_pieces(ctx->spec, PIECE_GEM)[index];
    const RenderState *render = ctx->render;
    if (ctx->is_first) goals->touched_at[index] = -INFINITY;
    if (render->seat < MAX_MOVERS && render->seat < render->pose_count &&
        render->poses[render->seat].is_predicted) {
        Collider sphere = capsule_collider(sphere_at_foot(gem->at, gem->radius), 0);
        Vec3 foot = render->poses[render->seat].pose.position;
        Capsule own = actor_shape(ctx->spec, render, render->seat, foot).capsule;
        if (capsule_separation(&sphere, own).distance < -MIN_OVERLAP)
            goals->touched_at[index] = ctx->seconds;
    }
    return ctx->progress->gems[index] ||
           ctx->seconds - goals->touched_at[index] < MAX_PREDICTION_SECONDS;
}

static void add_gem(Goals *goals, uint32_t index, const Mesh *badges, const DrawContext *ctx) {
    const Piece *gem = &arena_pieces(ctx->spec, PIECE_GEM)[index];
    vec3s foot = v3_from_vec(gem->at),
          colour = gem->signal_id ? signal_colour(gem->signal_id) : GEM;
    if (toggle_update(&goals->gems[index], is_shown_collected(goals, index, ctx), ctx)) {
        add_burst(ctx, foot, colour, gem->radius + 1, true);
        play_sound_at(ctx, (SoundCue){SOUND_GEM, .gain = 0.8}, foot);
    }
    double gone = toggle_progress(&goals->gems[index], ctx, 0.35);
    double size = 1.25 * gem->radius * (1 + 2 * gone) * (1 - gone);
    if (size < 0.01) return;
    double height =
        1.4 * gem->radius + 0.1 + 0.07 * sin(2.2 * ctx->decor_seconds + index) + 1.6 * gone;
    double yaw = fmod(80 * ctx->decor_seconds + 47 * index, 360) + 300 * gone;
    vec3s at = v3_offset(foot, 0, height, 0);
    if (!is_walking_arena(ctx->spec))
        draw_decal(
            ctx, &goals->gem_base,
            matrix_trs(v3_offset(foot, 0, 3 * DECAL_GAP, 0), v3(0, 0, 0), v3_splat(1.5 * size)));
    if (!gem->signal_id) {
        draw_item(ctx, (DrawItem){&goals->gem, matrix_trs(at, v3(0, yaw, 12), v3_splat(size)),
                                  .gloss = 1, .emission = 0.45});
        return;
    }
    draw_item(ctx, (DrawItem){&goals->key,
                              matrix_trs(at, v3(is_walking_arena(ctx->spec) ? -80 : -20, yaw, 0),
                                         v3_splat(size)),
                              .gloss = 1, .tint = colour, .emission = 0.3});
    draw_decal(ctx, &badges[gem->signal_id - 1],
               (is_walking_arena(ctx->spec) ? upright_sign_pose : flat_sign_pose)(
                   ctx, v3_offset(at, 0, 2 * gem->radius + 0.45, 0), 0.38 * (1 - gone)));
}

/* Hazards, which are glowing beds of spikes inside a striped border. */

/* In a large level, spikes and stripes are spaced out so that there are at most about this many. */
enum { MAX_SPIKES = 1500, MAX_STRIPES = 3000 };

static const double SPIKE_SPACING = 0.7, STRIPE_LENGTH = 0.33, BORDER = 0.16;

/* If a hazard's top can be touched from the floor, it is raised to just above the floor. */
static Box drawn_box(const ArenaSpec *spec, uint32_t index) {
    Box box = arena_pieces(spec, PIECE_HAZARD)[index].box;
    double top = box_aabb(&box).max.y;
    if (top <= DECAL_GAP && top >= hazard_probe((Capsule){0}).foot.y)
        box.centre.y += DECAL_GAP - top;
    return box;
}

static bool is_in_a_hazard(const ArenaSpec *spec, vec3s point) {
    for (uint32_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        const Box *box = &arena_pieces(spec, PIECE_HAZARD)[i].box;
        Vec3 local = basis_to_local(&box->axes, vec_sub(vec_from_v3(point), box->centre));
        if (fabs(local.x) < box->half_size.x && fabs(local.z) < box->half_size.z &&
            fabs(local.y) < box->half_size.y + 0.1)
            return true;
    }
    return false;
}

/* Adds stripes along the far edge of a hazard's top, except where another hazard adjoins it. */
static void add_border(MeshBuilder *model, const ArenaSpec *spec, mat4s top, double half_length,
                       double half_depth, double stripe) {
    int count = 2 * (int)(half_length / stripe) + 1;
    double length = 2 * half_length / count, inner = half_depth - fmin(BORDER, half_depth / 3);
    for (int i = 0; i < count; i++) {
        double x = i * length - half_length;
        if (is_in_a_hazard(spec, glms_mat4_mulv3(top, v3(x + length / 2, 0, half_depth + 0.05), 1)))
            continue;
        decal_rectangle(model, top, v3(x, DECAL_GAP, inner), v3(x + length, DECAL_GAP, half_depth),
                        rgb(i % 2 ? 0xF5C232 : 0x2A2A30));
    }
}

static void add_spike(MeshBuilder *model, mat4s foot, double radius) {
    const vec3s corners[] = {v3(radius, 0, 0), v3(0, 0, radius), v3(-radius, 0, 0),
                             v3(0, 0, -radius)};
    vec3s tip = glms_mat4_mulv3(foot, v3(0, 2.6 * radius, 0), 1);
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        mesh_add_facet(model, glms_mat4_mulv3(foot, corners[i], 1),
                       glms_mat4_mulv3(foot, corners[(i + 1) % COUNT_OF(corners)], 1), tip,
                       glms_vec3(foot.col[1]), rgb(i == 2 ? 0xB9BEC6 : 0x4A4650));
}

static void add_spikes(MeshBuilder *model, mat4s top, Vec3 half, double spacing) {
    double width = 2 * half.x - BORDER, depth = 2 * half.z - BORDER;
    int columns = (int)fmax(width / spacing, 1), rows = (int)fmax(depth / spacing, 1);
    double radius = fmin(0.27 * fmin(spacing, 1.5), 0.7 * fmin(half.x, half.z));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            add_spike(model,
                      glms_translate(top, v3(width * ((column + 0.5) / columns - 0.5), 0,
                                             depth * ((row + 0.5) / rows - 0.5))),
                      radius);
}

static void hazards_build(PieceViews *pieces, const ArenaSpec *spec) {
    double area = 0, outline = 0;
    for (uint32_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        Vec3 size = arena_pieces(spec, PIECE_HAZARD)[i].size;
        area += size.x * size.z;
        outline += 2 * (size.x + size.z);
    }
    double spacing = fmax(fmax(SPIKE_SPACING, sqrt(area / MAX_SPIKES)), outline / 2 / MAX_SPIKES);
    double stripe = fmax(STRIPE_LENGTH, outline / MAX_STRIPES);
    MeshBuilder beds = {0}, trim = {0};
    for (uint32_t i = 0; i < arena_count(spec, PIECE_HAZARD); i++) {
        Box box = drawn_box(spec, i);
        mesh_add_box(&beds, glms_scale(box_matrix(&box, 0), v3_from_vec(box.half_size)),
                     rgb(0xE2492B));
        mat4s top = box_matrix(&box, box.half_size.y);
        add_spikes(&trim, top, box.half_size, spacing);
        for (int side = 0; side < 4; side++)
            add_border(&trim, spec, glms_rotate_y(top, (float)(side * PI / 2)),
                       side % 2 ? box.half_size.z : box.half_size.x,
                       side % 2 ? box.half_size.x : box.half_size.z, stripe);
    }
    pieces->hazard_beds = mesh_build(&beds);
    pieces->hazard_trim = mesh_build(&trim);
}

static void hazards_draw(const PieceViews *pieces, const DrawContext *ctx) {
    mat4s in_place = glms_mat4_identity();
    draw_item(ctx, (DrawItem){&pieces->hazard_trim, .pose = in_place});
    draw_item(ctx, (DrawItem){&pieces->hazard_beds, in_place,
                              .tint = v3_splat(0.94 + 0.06 * sin(3 * ctx->decor_seconds)),
                              .emission = 0.4});
}

void pieces_build(PieceViews *pieces, const ArenaSpec *spec) {
    bumpers_build(&pieces->bumpers, spec);
    doors_build(&pieces->doors, spec);
    build_pads(&pieces->goals);
    build_emblems(&pieces->goals);
    build_gems(&pieces->goals);
    hazards_build(pieces, spec);
}

void pieces_free(PieceViews *pieces) {
    mesh_free(&pieces->bumpers.tinted);
    mesh_free(&pieces->bumpers.trim);
    mesh_free(&pieces->bumpers.tracks);
    mesh_free(&pieces->doors.slab);
    mesh_free(&pieces->doors.strip);
    mesh_free(&pieces->doors.socket);
    mesh_free(&pieces->doors.button);
    for (size_t i = 0; i < MAX_DOORS; i++) mesh_free(&pieces->doors.badges[i]);
    for (size_t i = 0; i < PAD_NEED_COUNT; i++)
        mesh_free(&pieces->goals.faces[i]), mesh_free(&pieces->goals.rims[i]);
    for (size_t i = 0; i < PRESSER_COUNT; i++) mesh_free(&pieces->goals.emblems[i]);
    mesh_free(&pieces->goals.hoop);
    mesh_free(&pieces->goals.tick);
    mesh_free(&pieces->goals.gem);
    mesh_free(&pieces->goals.gem_base);
    mesh_free(&pieces->goals.key);
    mesh_free(&pieces->hazard_beds);
    mesh_free(&pieces->hazard_trim);
}

void pieces_draw(PieceViews *pieces, const Actors *actors, const DrawContext *ctx) {
    const ArenaSpec *spec = ctx->spec;
    bumpers_draw(&pieces->bumpers, actors, ctx);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_DOOR); i++)
        add_door(&pieces->doors, i, actors, ctx);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_PLATE); i++) add_plate(&pieces->doors, i, ctx);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_GEM); i++)
        add_gem(&pieces->goals, i, pieces->doors.badges, ctx);
    for (uint32_t i = 0; i < arena_count(spec, PIECE_PAD); i++) add_pad(&pieces->goals, i, ctx);
    hazards_draw(pieces, ctx);
}
