/* The ground, the solids and the targets, and the camera that takes them in. */
#include "client/window/views/parts/confetti.h"
#include "client/window/views/range/view_state.h"

enum { BANDS = 20, BANDS_PER_STRIPE = 2, SECTORS = 28, SHARDS = 14 };

static const double BURST_SECONDS = 0.8;

/* The lawn's horizon is not much further. */
static const float FURTHEST_FRAMED = 150;

static Vertex on_bullseye(int band, int sector, vec3s colour) {
    double from_pole = PI * band / BANDS, around = 2 * PI * sector / SECTORS;
    vec3s at = v3(sin(from_pole) * cos(around), sin(from_pole) * sin(around), cos(from_pole));
    return (Vertex){at, at, colour};
}

/* A ball with rings about the Z axis. */
static Mesh build_bullseye(void) {
    Model model = {0};
    for (int band = 0; band < BANDS; band++) {
        int stripe = (BANDS - 1 - band) / BANDS_PER_STRIPE;
        vec3s colour = rgb(stripe % 2 ? 0xFBF6EA : 0xD8402B);
        for (int sector = 0; sector < SECTORS; sector++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = on_bullseye(band + i / 2, sector + i % 2, colour);
            model_triangle(&model, corners[0], corners[2], corners[1]);
            model_triangle(&model, corners[1], corners[2], corners[3]);
        }
    }
    return mesh_from(&model);
}

static Mesh build_solids(const Pieces *solids) {
    Model model = {0};
    for (size_t index = 0; index < solids->count; index++) {
        const Piece *solid = &solids->items[index];
        const Box *box = &solid->box;
        mat4s pose = {.col = {glms_vec4(point_of(vec_scale(box->axes.right, box->half.x)), 0),
                              glms_vec4(point_of(vec_scale(box->axes.up, box->half.y)), 0),
                              glms_vec4(point_of(vec_scale(box->axes.forward, box->half.z)), 0),
                              glms_vec4(point_of(box->centre), 1)}};
        model_box(&model, pose, rgb(solid->colour));
    }
    return mesh_from(&model);
}

/* The launcher turns about the origin, points along +X, and fits a ball with a radius of 1. */
static void build_launcher(Gallery *gallery) {
    Model model = {0};
    model_cone(&model, placed(v3(0, -0.9, 0), v3(3.4, 0.15, 3.4)), 0.94, rgb(0x8C6A48));
    for (int side = -1; side <= 1; side += 2)
        model_cone(&model, posed(v3(0, 0.2, side * 1.9), v3(90, 0, 0), v3(1.5, 0.25, 1.5)), 1,
                   rgb(0x6B4E33));
    gallery->carriage = mesh_from(&model);
    model_sphere(&model, placed(v3(0, 0, 0), cube_of(1.6)), rgb(0x47525E));
    model_limb(&model, v3(0, 0, 0), v3(4.6, 0, 0), 1.55, 1.2, rgb(0x47525E));
    model_limb(&model, v3(4.2, 0, 0), v3(4.9, 0, 0), 1.45, 1.45, rgb(0xE9A823));
    gallery->barrel = mesh_from(&model);
}

static Region taking_in(Region region, Vec3 point) {
    vec3s at = glms_vec3_clamp(point_of(point), -FURTHEST_FRAMED, FURTHEST_FRAMED);
    return (Region){glms_vec3_minv(region.low, at), glms_vec3_maxv(region.high, at)};
}

static Region region_of_play(const Range *range, const Arc *arc) {
    vec3s from = point_of(range->from);
    Region region = {v3(from.x - 1.2, 0, from.z - 1.5), moved(from, 4, 3, 1.5)};
    region = taking_in(taking_in(region, range->level.extent.low), range->level.extent.high);
    if (range_is_sandbox(range)) {
        region = taking_in(region, vec_along(arc_true(arc, arc_true_apex_seconds(arc)), VEC_UP, 1));
        region = taking_in(region, arc_true(arc, arc_true_flight_seconds(arc)));
    } else {
        /* Room for a lob. */
        region.high.y = fmaxf(region.high.y, 0.25F * (region.high.x - region.low.x));
    }
    region.high.x += 1;
    region.low.y = 0;
    return region;
}

void gallery_build(Gallery *gallery) {
    const Range *range = gallery->range;
    Arc usual = range_arc(range, usual_launch(&range->parameters), range->parameters.gravity);
    Region play = region_of_play(range, &usual);
    gallery->lawn = lawn_build((Region){moved(play.low, -2, 0, -2), moved(play.high, 3, 0, 2)},
                               range_is_sandbox(range));
    gallery->shapes = shapes_build();
    gallery->solids = build_solids(&range->level.pieces[PIECE_SOLID]);
    gallery->bullseye = build_bullseye();
    gallery->confetti = confetti_build();
    build_launcher(gallery);
}

void gallery_free(Gallery *gallery) {
    lawn_free(&gallery->lawn);
    shapes_free(&gallery->shapes);
    mesh_free(&gallery->solids);
    mesh_free(&gallery->bullseye);
    mesh_free(&gallery->confetti);
    mesh_free(&gallery->carriage);
    mesh_free(&gallery->barrel);
}

static void compose_burst(const Gallery *gallery, vec3s centre, double radius, double share,
                          Stage *stage) {
    double spread = radius * (0.6 + 3 * (1 - (1 - share) * (1 - share)));
    for (uint32_t i = 0; i < SHARDS; i++) {
        vec3s way =
            glms_vec3_normalize(v3(scatter(i, 1) - 0.5, scatter(i, 2) - 0.2, scatter(i, 3) - 0.5));
        vec3s at = moved(centre, way.x * spread, way.y * spread - share * share, way.z * spread);
        stage_add(stage, (Prop){&gallery->shapes.box,
                                posed(at, glms_vec3_scale(way, (float)(600 * share)),
                                      cube_of(radius * 0.25 * (1 - share))),
                                .tint = rgb(i % 2 ? 0xFBF6EA : 0xD8402B)});
    }
}

/* A target that a solid hides is drawn through it, as a dashed circle. */
static void outline_if_hidden(const Gallery *gallery, vec3s centre, double radius, Stage *stage) {
    vec3s eye = stage->camera.eye, towards = glms_vec3_sub(centre, eye);
    Hit hit;
    if (!level_sweep(&gallery->range->level, sphere_on(vec(eye.x, eye.y, eye.z), 0.01),
                     vec(towards.x, towards.y, towards.z), &hit))
        return;
    Viewpoint from = gallery->orbit.shown;
    mat4s pose = posed(centre, v3(from.pitch, from.yaw, 0), cube_of(radius));
    vec3s points[SECTORS + 1];
    for (int i = 0; i <= SECTORS; i++)
        points[i] = glms_mat4_mulv3(pose, on_bullseye(BANDS / 2, i, centre).position, 1);
    stage_path(stage, points, COUNT_OF(points),
               (Stroke){rgb(0xD8402B), 2.5, .dash = radius * PI / 8, .on_top = true});
}

static void compose_target(Gallery *gallery, const ViewMoment *moment, size_t index, Stage *stage) {
    const Piece *target = &range_targets(gallery->range)->items[index];
    const Round *before = moment->picture.before, *after = moment->picture.after;
    vec3s centre =
        point_of(target_centre(target, lerp(before->tick, after->tick, moment->picture.share)));
    if (round_has_hit(after, index)) {
        double share = (moment->seconds - gallery->standing_until[index]) / BURST_SECONDS;
        if (share < 1) compose_burst(gallery, centre, target->radius, share, stage);
        return;
    }
    gallery->standing_until[index] = moment->seconds;
    Viewpoint eye = gallery->orbit.shown;
    stage_add(stage, (Prop){&gallery->bullseye,
                            posed(centre, v3(eye.pitch, eye.yaw, 0), cube_of(target->radius)),
                            .gloss = 0.4, .self_lit = 0.2});
    outline_if_hidden(gallery, centre, target->radius, stage);
    if (piece_swings(target))
        stage_line(stage, moved(point_of(target->at), 0, target->radius, 0),
                   moved(point_of(target->to), 0, target->radius, 0),
                   (Stroke){rgb(0xFBF6EA), .transparency = 0.4, .dash = 0.2});
}

void gallery_compose(void *self, const ViewMoment *moment, Stage *stage) {
    Gallery *gallery = self;
    const Range *range = gallery->range;
    Arc latest = shot_arc(range, &((const Round *)moment->picture.after)->comparison.shot);
    Region play = region_of_play(range, &latest);
    orbit_camera_frame(&gallery->orbit, play, moment, stage->camera.aspect);
    stage->camera.far_plane = 600 + 2 * gallery->orbit.shown.distance;
    orbit_camera_aim(&gallery->orbit, moment, stage);
    stage->shadow_centre = blend(play.low, play.high, 0.5);
    stage->shadow_centre.y = 0;
    stage->shadow_reach = glms_vec3_distance(play.low, play.high) / 2 + 3;

    Status status = moment->game->status;
    if (status != STATUS_WON) gallery->playing_until = moment->seconds;
    if (status == STATUS_PAUSED || status == STATUS_LOST) stage->gloom = 0.3;
    if (status == STATUS_WON)
        confetti_compose(&gallery->confetti, play, moment->seconds - gallery->playing_until, stage);
    for (size_t i = 0; i < range_targets(range)->count; i++)
        compose_target(gallery, moment, i, stage);
    aim_compose(gallery, moment, stage);
    flights_compose(gallery, moment, stage);
    if (range_is_sandbox(range)) methods_compose(gallery, moment, stage);
    stage_add(stage, (Prop){&gallery->solids, .pose = glms_mat4_identity()});
    lawn_compose(&gallery->lawn, stage);
}
