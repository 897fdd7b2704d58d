#include "client/window/views/forces/view_state.h"

static const double DECK_HEIGHT = 0.06, LARGEST_RADIUS = 0.46;

/* Beyond the end of a lane, where its numbers stand. */
static const double ROOM_FOR_NUMBERS = 5.5;

/* A weight from a pair of scales, standing on the origin, with a radius of 1. */
static Mesh build_weight(void) {
    Model model = {0};
    vec3s white = cube_of(1);
    model_cone(&model, placed(v3(0, 0.55, 0), v3(1, 0.55, 1)), 0.86, white);
    model_cone(&model, placed(v3(0, 1.25, 0), v3(0.26, 0.2, 0.26)), 1, white);
    model_sphere(&model, placed(v3(0, 1.55, 0), v3(0.45, 0.3, 0.45)), white);
    return mesh_from(&model);
}

static Region region_of_lanes(double length) {
    return (Region){v3(-LANE_BEHIND - 2, 0, lane_start(LANE_COUNT - 1).z - 0.6),
                    v3(length + ROOM_FOR_NUMBERS, 0, 1.8)};
}

void rink_build(Rink *rink) {
    Region lanes = region_of_lanes(rink->bench->parameters.lane_length);
    rink->shapes = shapes_build();
    rink->weight = build_weight();
    rink->lawn = lawn_build((Region){moved(lanes.low, 0, 0, -0.6), lanes.high}, false);
}

void rink_free(Rink *rink) {
    shapes_free(&rink->shapes);
    mesh_free(&rink->weight);
    lawn_free(&rink->lawn);
}

static void add_block(const Rink *rink, vec3s middle, vec3s half, vec3s colour, Stage *stage) {
    stage_add(stage, (Prop){&rink->shapes.box, placed(middle, half), .tint = colour,
                            .casts_no_shadow = half.y<DECK_HEIGHT, .has_grid = half.x> 1});
}

static void compose_lane(const Rink *rink, size_t lane, double length, Stage *stage) {
    double z = lane_start(lane).z, half_width = LANE_SPACING * 0.47;
    double first = -LANE_BEHIND - LARGEST_RADIUS, last = length + LARGEST_RADIUS;
    vec3s colour = rgb(mode_hex(lane_mode(lane)));
    add_block(rink, v3((first + last) / 2, DECK_HEIGHT / 2, z),
              v3((last - first) / 2, DECK_HEIGHT / 2, half_width),
              blend(rgb(0xF1EBDB), colour, 0.1), stage);
    add_block(rink, v3(last + 0.08, 0.16, z), v3(0.08, 0.16, half_width), colour, stage);
    add_block(rink, v3(first - 0.08, 0.16, z), v3(0.08, 0.16, half_width), colour, stage);
    stage_line(stage, v3(0, DECK_HEIGHT + 0.01, z - half_width),
               v3(0, DECK_HEIGHT + 0.01, z + half_width), (Stroke){.colour = rgb(0x23343F)});
}

/* They are all of one metal, so volume goes with mass, and the heaviest just fits its lane. */
static double radius_of(const Trial *trial, size_t lane) {
    double heaviest = 0;
    for (size_t i = 0; i < MASS_COUNT; i++) heaviest = fmax(heaviest, lane_mass(trial, i));
    return LARGEST_RADIUS * cbrt(lane_mass(trial, lane) / heaviest);
}

static void compose_puck(const Rink *rink, const Picture *picture, size_t lane, Stage *stage) {
    const Trial *before = picture->before, *after = picture->after;
    double radius = radius_of(after, lane), z = lane_start(lane).z;
    double x = lerp(before->pucks[lane].distance, after->pucks[lane].distance, picture->share);
    vec3s colour = rgb(mode_hex(lane_mode(lane))), foot = v3(x, DECK_HEIGHT, z);
    stage_add(stage,
              (Prop){&rink->weight, placed(foot, cube_of(radius)), .gloss = 0.6, .tint = colour});
    stage_line(stage, v3(0, DECK_HEIGHT + 0.01, z), moved(foot, 0, 0.01, 0),
               (Stroke){colour, 4, .transparency = 0.35});

    bool is_held = mode_facts[lane_mode(lane)].is_held;
    if (!is_held || after->ticks_pushed == after->push.ticks || after->push.amount == 0) return;
    double way = after->push.amount > 0 ? 1 : -1;
    vec3s tip = moved(foot, -way * radius, radius / 2, 0);
    stage_arrow(stage, moved(tip, -way * 0.8, 0, 0), tip, (Stroke){rgb(0x23343F), .width = 3});
}

void rink_compose(void *self, const ViewMoment *moment, Stage *stage) {
    Rink *rink = self;
    double length = ((const Trial *)moment->picture.after)->parameters.lane_length;
    Region lanes = region_of_lanes(length);
    /* A narrow window has height to spare, which a steeper view gives to the lanes' labels. */
    rink->orbit.home.pitch = stage->camera.aspect < 1.5 ? 75 : 50;
    orbit_camera_frame(&rink->orbit, lanes, moment, stage->camera.aspect);
    orbit_camera_aim(&rink->orbit, moment, stage);
    stage->shadow_centre = blend(lanes.low, lanes.high, 0.5);
    stage->shadow_reach = glms_vec3_distance(lanes.low, lanes.high) / 2;
    if (moment->game->status == STATUS_PAUSED) stage->gloom = 0.3;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        compose_puck(rink, &moment->picture, lane, stage);
        compose_lane(rink, lane, length, stage);
    }
    lawn_compose(&rink->lawn, stage);
}
