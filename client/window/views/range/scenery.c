#include "client/window/views/range/scenery.h"

#include "client/window/views/base/confetti.h"
#include "client/window/views/base/palette.h"

enum { BANDS = 20, BANDS_PER_STRIPE = 2, SECTORS = 28, SHARDS = 14 };

static Vertex on_bullseye(int band, int sector, vec3s colour) {
    double from_pole = PI * band / BANDS, around = 2 * PI * sector / SECTORS;
    vec3s at = v3(sin(from_pole) * cos(around), sin(from_pole) * sin(around), cos(from_pole));
    return (Vertex){at, at, colour};
}

/* Builds a sphere with stripes around the Z axis. */
static Mesh build_bullseye(void) {
    MeshBuilder model = {0};
    for (int band = 0; band < BANDS; band++) {
        int stripe = (BANDS - 1 - band) / BANDS_PER_STRIPE;
        vec3s colour = rgb(stripe % 2 ? 0xFBF6EA : 0xD8402B);
        for (int sector = 0; sector < SECTORS; sector++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = on_bullseye(band + i / 2, sector + i % 2, colour);
            mesh_add_quad(&model, corners);
        }
    }
    return mesh_build(&model);
}

static Mesh build_solids(const PieceList *solids) {
    MeshBuilder model = {0};
    for (size_t index = 0; index < solids->count; index++) {
        const Piece *solid = &solids->items[index];
        mesh_add_box(&model,
                     glms_scale(box_matrix(&solid->box, 0), v3_from_vec(solid->box.half_size)),
                     rgb(solid->colour));
    }
    return mesh_build(&model);
}

/* The launcher rotates about the origin, points along +X, and fits a ball of radius 1. */
static void build_launcher(RangeView *view) {
    MeshBuilder model = {0};
    mesh_add_cone(&model, matrix_ts(v3(0, -0.9, 0), v3(3.4, 0.15, 3.4)), 0.94, rgb(0x8C6A48));
    for (int side = -1; side <= 1; side += 2)
        mesh_add_cone(&model, matrix_trs(v3(0, 0.2, side * 1.9), v3(90, 0, 0), v3(1.5, 0.25, 1.5)),
                      1, rgb(0x6B4E33));
    view->carriage = mesh_build(&model);
    mesh_add_sphere(&model, matrix_ts(v3(0, 0, 0), v3_splat(1.6)), rgb(0x47525E));
    mesh_add_limb(&model, v3(0, 0, 0), v3(4.6, 0, 0), 1.55, 1.2, rgb(0x47525E));
    mesh_add_limb(&model, v3(4.2, 0, 0), v3(4.9, 0, 0), 1.45, 1.45, rgb(0xE9A823));
    view->barrel = mesh_build(&model);
}

static void build_shapes(RangeView *view) {
    MeshBuilder model = {0};
    mesh_add_sphere(&model, glms_mat4_identity(), v3_splat(1));
    view->sphere = mesh_build(&model);
    mesh_add_box(&model, glms_mat4_identity(), v3_splat(1));
    view->box = mesh_build(&model);
    mesh_add_ring(&model, matrix_ts(v3_splat(0), v3_splat(1 / 1.08)), 0.08, 1, v3_splat(1));
    view->ring = mesh_build(&model);
}

void range_scenery_build(RangeView *view, Bounds play) {
    view->lawn = lawn_build((Bounds){v3_offset(play.low, -2, 0, -2), v3_offset(play.high, 3, 0, 2)},
                            range_is_sandbox(view->spec));
    build_shapes(view);
    view->solids = build_solids(&view->spec->level.pieces[PIECE_SOLID]);
    view->bullseye = build_bullseye();
    view->confetti = confetti_build();
    build_launcher(view);
}

void range_scenery_free(RangeView *view) {
    lawn_free(&view->lawn);
    mesh_free(&view->sphere);
    mesh_free(&view->box);
    mesh_free(&view->ring);
    mesh_free(&view->solids);
    mesh_free(&view->bullseye);
    mesh_free(&view->confetti);
    mesh_free(&view->carriage);
    mesh_free(&view->barrel);
}

static void draw_burst(const RangeView *view, vec3s centre, double radius, double fraction,
                       DrawList *list) {
    double spread = radius * (0.6 + 3 * (1 - (1 - fraction) * (1 - fraction)));
    for (uint32_t i = 0; i < SHARDS; i++) {
        vec3s way = glms_vec3_normalize(
            v3(hash_random(i, 1) - 0.5, hash_random(i, 2) - 0.2, hash_random(i, 3) - 0.5));
        vec3s at =
            v3_offset(centre, way.x * spread, way.y * spread - fraction * fraction, way.z * spread);
        draw_list_add(list, (DrawItem){&view->box,
                                       matrix_trs(at, glms_vec3_scale(way, (float)(600 * fraction)),
                                                  v3_splat(radius * 0.25 * (1 - fraction))),
                                       .tint = rgb(i % 2 ? 0xFBF6EA : 0xD8402B)});
    }
}

/* A target that is hidden behind a solid is drawn through it, as a dashed circle. */
static void outline_if_hidden(const RangeView *view, vec3s centre, double radius, DrawList *list) {
    vec3s eye = list->camera.eye, towards = glms_vec3_sub(centre, eye);
    Hit hit;
    if (!level_sweep(&view->spec->level, sphere_at_foot(vec_from_v3(eye), 0.01),
                     vec_from_v3(towards), &hit))
        return;
    Viewpoint from = view->orbit.current;
    mat4s pose = matrix_trs(centre, v3(from.pitch, from.yaw, 0), v3_splat(radius));
    vec3s points[SECTORS + 1];
    for (int i = 0; i <= SECTORS; i++)
        points[i] = glms_mat4_mulv3(pose, on_bullseye(BANDS / 2, i, centre).position, 1);
    draw_list_path(list, points, COUNT_OF(points),
                   (LineStyle){rgb(0xD8402B), 2.5, .dash = radius * PI / 8, .on_top = true});
}

static void draw_target(RangeView *view, const ViewFrame *frame, size_t index, DrawList *list) {
    const Piece *target = &range_targets(view->spec)->items[index];
    const RangeState *before = frame->render.before, *after = frame->render.after;
    vec3s centre =
        v3_from_vec(target_centre(target, lerp(before->tick, after->tick, frame->render.alpha)));
    if (range_has_hit(after, index)) {
        double fraction = (frame->seconds - view->standing_until[index]) / BURST_SECONDS;
        list->is_moving |= fraction < 1;
        if (fraction < 1) draw_burst(view, centre, target->radius, fraction, list);
        return;
    }
    view->standing_until[index] = frame->seconds;
    Viewpoint eye = view->orbit.current;
    draw_list_add(
        list, (DrawItem){&view->bullseye,
                         matrix_trs(centre, v3(eye.pitch, eye.yaw, 0), v3_splat(target->radius)),
                         .gloss = 0.4, .emission = 0.2});
    outline_if_hidden(view, centre, target->radius, list);
    if (piece_swings(target))
        draw_list_line(list, v3_above(target->at, target->radius),
                       v3_above(target->to, target->radius),
                       (LineStyle){rgb(0xFBF6EA), .transparency = 0.4, .dash = 0.2});
}

/* Those who only watch see the launcher point where the latest shot went. */
static void draw_launcher(const RangeView *view, const ViewFrame *frame, DrawList *list) {
    const RangeState *state = frame->render.after;
    bool follows_others = !frame->may_play && state->shot_count > 0;
    Launch aim = follows_others ? state->shots[state->shot_count - 1].shot.launch : view->aim;
    double radius = drawn_radius(view, state);
    vec3s pivot = v3_above(view->spec->from, radius), size = v3_splat(radius);
    draw_list_add(list,
                  (DrawItem){&view->carriage, .pose = matrix_trs(pivot, v3(0, aim.yaw, 0), size)});
    draw_list_add(list,
                  (DrawItem){&view->barrel, matrix_trs(pivot, v3(0, aim.yaw, aim.angle), size),
                             .gloss = 0.5});
}

void range_scenery_draw(RangeView *view, const ViewFrame *frame, DrawList *list) {
    for (size_t i = 0; i < range_targets(view->spec)->count; i++) draw_target(view, frame, i, list);
    draw_launcher(view, frame, list);
    draw_list_add(list, (DrawItem){&view->solids, .pose = glms_mat4_identity()});
    lawn_draw(&view->lawn, list);
}
