/* The ground, the solids and the targets, and the camera that takes them in. */
#include "client/window/views/base/confetti.h"
#include "client/window/views/range/view_state.h"

enum { BANDS = 20, BANDS_PER_STRIPE = 2, SECTORS = 28, SHARDS = 14 };

static const double BURST_SECONDS = 0.8;

/* The lawn's horizon is not much further. */
static const float MAX_FRAMED_DISTANCE = 150;

static Vertex on_bullseye(int band, int sector, vec3s colour) {
    double from_pole = PI * band / BANDS, around = 2 * PI * sector / SECTORS;
    vec3s at = v3(sin(from_pole) * cos(around), sin(from_pole) * sin(around), cos(from_pole));
    return (Vertex){at, at, colour};
}

/* A ball with rings about the Z axis. */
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
        const Box *box = &solid->box;
        mat4s pose = {
            .col = {glms_vec4(v3_from_vec(vec_scale(box->axes.right, box->half_size.x)), 0),
                    glms_vec4(v3_from_vec(vec_scale(box->axes.up, box->half_size.y)), 0),
                    glms_vec4(v3_from_vec(vec_scale(box->axes.forward, box->half_size.z)), 0),
                    glms_vec4(v3_from_vec(box->centre), 1)}};
        mesh_add_box(&model, pose, rgb(solid->colour));
    }
    return mesh_build(&model);
}

/* The launcher turns about the origin, points along +X, and fits a ball with a radius of 1. */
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

static Bounds include_point(Bounds region, Vec3 point) {
    vec3s at = glms_vec3_clamp(v3_from_vec(point), -MAX_FRAMED_DISTANCE, MAX_FRAMED_DISTANCE);
    return (Bounds){glms_vec3_minv(region.low, at), glms_vec3_maxv(region.high, at)};
}

static Bounds play_bounds(const RangeSpec *range, const Arc *arc) {
    vec3s from = v3_from_vec(range->from);
    Bounds region = {v3(from.x - 1.2, 0, from.z - 1.5), v3_offset(from, 4, 3, 1.5)};
    region = include_point(include_point(region, range->level.aabb.min), range->level.aabb.max);
    if (range_is_sandbox(range)) {
        region = include_point(region,
                               vec_mul_add(arc_exact(arc, arc_exact_apex_seconds(arc)), VEC_UP, 1));
        region = include_point(region, arc_exact(arc, arc_exact_flight_seconds(arc)));
    } else {
        /* Room for a lob. */
        region.high.y = fmaxf(region.high.y, 0.25F * (region.high.x - region.low.x));
    }
    region.high.x += 1;
    region.low.y = 0;
    return region;
}

void range_view_build(RangeView *view) {
    const RangeSpec *range = view->range;
    Arc usual = range_arc(range, default_launch(&range->parameters), range->parameters.gravity);
    Bounds play = play_bounds(range, &usual);
    view->lawn = lawn_build((Bounds){v3_offset(play.low, -2, 0, -2), v3_offset(play.high, 3, 0, 2)},
                            range_is_sandbox(range));
    view->shapes = shapes_build();
    view->solids = build_solids(&range->level.pieces[PIECE_SOLID]);
    view->bullseye = build_bullseye();
    view->confetti = confetti_build();
    build_launcher(view);
}

void range_view_free(RangeView *view) {
    lawn_free(&view->lawn);
    shapes_free(&view->shapes);
    mesh_free(&view->solids);
    mesh_free(&view->bullseye);
    mesh_free(&view->confetti);
    mesh_free(&view->carriage);
    mesh_free(&view->barrel);
}

static void draw_burst(const RangeView *view, vec3s centre, double radius, double share,
                       DrawList *draw_list) {
    double spread = radius * (0.6 + 3 * (1 - (1 - share) * (1 - share)));
    for (uint32_t i = 0; i < SHARDS; i++) {
        vec3s way = glms_vec3_normalize(
            v3(hash_random(i, 1) - 0.5, hash_random(i, 2) - 0.2, hash_random(i, 3) - 0.5));
        vec3s at =
            v3_offset(centre, way.x * spread, way.y * spread - share * share, way.z * spread);
        draw_list_add(draw_list,
                      (DrawItem){&view->shapes.box,
                                 matrix_trs(at, glms_vec3_scale(way, (float)(600 * share)),
                                            v3_splat(radius * 0.25 * (1 - share))),
                                 .tint = rgb(i % 2 ? 0xFBF6EA : 0xD8402B)});
    }
}

/* A target that a solid hides is drawn through it, as a dashed circle. */
static void outline_if_hidden(const RangeView *view, vec3s centre, double radius,
                              DrawList *draw_list) {
    vec3s eye = draw_list->camera.eye, towards = glms_vec3_sub(centre, eye);
    Hit hit;
    if (!level_sweep(&view->range->level, sphere_at_foot(vec(eye.x, eye.y, eye.z), 0.01),
                     vec(towards.x, towards.y, towards.z), &hit))
        return;
    Viewpoint from = view->orbit.current;
    mat4s pose = matrix_trs(centre, v3(from.pitch, from.yaw, 0), v3_splat(radius));
    vec3s points[SECTORS + 1];
    for (int i = 0; i <= SECTORS; i++)
        points[i] = glms_mat4_mulv3(pose, on_bullseye(BANDS / 2, i, centre).position, 1);
    draw_list_path(draw_list, points, COUNT_OF(points),
                   (LineStyle){rgb(0xD8402B), 2.5, .dash = radius * PI / 8, .on_top = true});
}

static void draw_target(RangeView *view, const ViewFrame *frame, size_t index,
                        DrawList *draw_list) {
    const Piece *target = &range_targets(view->range)->items[index];
    const RangeState *before = frame->render.before, *after = frame->render.after;
    vec3s centre =
        v3_from_vec(target_centre(target, lerp(before->tick, after->tick, frame->render.alpha)));
    if (range_has_hit(after, index)) {
        double share = (frame->seconds - view->standing_until[index]) / BURST_SECONDS;
        if (share < 1) draw_burst(view, centre, target->radius, share, draw_list);
        return;
    }
    view->standing_until[index] = frame->seconds;
    Viewpoint eye = view->orbit.current;
    draw_list_add(draw_list, (DrawItem){&view->bullseye,
                                        matrix_trs(centre, v3(eye.pitch, eye.yaw, 0),
                                                   v3_splat(target->radius)),
                                        .gloss = 0.4, .emission = 0.2});
    outline_if_hidden(view, centre, target->radius, draw_list);
    if (piece_swings(target))
        draw_list_line(draw_list, v3_offset(v3_from_vec(target->at), 0, target->radius, 0),
                       v3_offset(v3_from_vec(target->to), 0, target->radius, 0),
                       (LineStyle){rgb(0xFBF6EA), .transparency = 0.4, .dash = 0.2});
}

void range_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    RangeView *view = self;
    const RangeSpec *range = view->range;
    Arc latest = shot_arc(range, &((const RangeState *)frame->render.after)->comparison.shot);
    Bounds play = play_bounds(range, &latest);
    orbit_camera_fit(&view->orbit, play, frame, draw_list->camera.aspect);
    draw_list->camera.far_plane = 600 + 2 * view->orbit.current.distance;
    orbit_camera_update(&view->orbit, frame, draw_list);
    draw_list->shadow_centre = v3_lerp(play.low, play.high, 0.5);
    draw_list->shadow_centre.y = 0;
    draw_list->shadow_radius = glms_vec3_distance(play.low, play.high) / 2 + 3;

    Status status = frame->game->status;
    if (status != STATUS_WON) view->playing_until = frame->seconds;
    if (status == STATUS_PAUSED || status == STATUS_LOST) draw_list->dimming = 0.3;
    if (status == STATUS_WON)
        confetti_draw(&view->confetti, play, frame->seconds - view->playing_until, draw_list);
    for (size_t i = 0; i < range_targets(range)->count; i++) draw_target(view, frame, i, draw_list);
    aim_draw(view, frame, draw_list);
    flights_draw(view, frame, draw_list);
    if (range_is_sandbox(range)) methods_draw(view, frame, draw_list);
    draw_list_add(draw_list, (DrawItem){&view->solids, .pose = glms_mat4_identity()});
    lawn_draw(&view->lawn, draw_list);
}
