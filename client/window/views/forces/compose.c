#include "client/window/views/forces/view_state.h"

static const double DECK_HEIGHT = 0.06, LARGEST_RADIUS = 0.46;

/* Beyond the end of a lane, where its numbers stand. */
static const double ROOM_FOR_NUMBERS = 5.5;

/* A weight from a pair of scales, standing on the origin, with a radius of 1. */
static Mesh build_weight(void) {
    MeshBuilder model = {0};
    vec3s white = v3_splat(1);
    mesh_add_cone(&model, matrix_ts(v3(0, 0.55, 0), v3(1, 0.55, 1)), 0.86, white);
    mesh_add_cone(&model, matrix_ts(v3(0, 1.25, 0), v3(0.26, 0.2, 0.26)), 1, white);
    mesh_add_sphere(&model, matrix_ts(v3(0, 1.55, 0), v3(0.45, 0.3, 0.45)), white);
    return mesh_build(&model);
}

static Bounds region_of_lanes(double length) {
    return (Bounds){v3(-LANE_BEHIND - 2, 0, lane_start(LANE_COUNT - 1).z - 0.6),
                    v3(length + ROOM_FOR_NUMBERS, 0, 1.8)};
}

void forces_view_build(ForcesView *view) {
    Bounds lanes = region_of_lanes(view->bench->parameters.lane_length);
    view->shapes = shapes_build();
    view->weight = build_weight();
    view->lawn = lawn_build((Bounds){v3_offset(lanes.low, 0, 0, -0.6), lanes.high}, false);
}

void forces_view_free(ForcesView *view) {
    shapes_free(&view->shapes);
    mesh_free(&view->weight);
    lawn_free(&view->lawn);
}

static void add_block(const ForcesView *view, vec3s middle, vec3s half, vec3s colour,
                      DrawList *draw_list) {
    draw_list_add(draw_list,
                  (DrawItem){&view->shapes.box, matrix_ts(middle, half), .tint = colour,
                             .casts_no_shadow = half.y<DECK_HEIGHT, .has_grid = half.x> 1});
}

static void draw_lane(const ForcesView *view, size_t lane, double length, DrawList *draw_list) {
    double z = lane_start(lane).z, half_width = LANE_SPACING * 0.47;
    double first = -LANE_BEHIND - LARGEST_RADIUS, last = length + LARGEST_RADIUS;
    vec3s colour = rgb(mode_hex(lane_mode(lane)));
    add_block(view, v3((first + last) / 2, DECK_HEIGHT / 2, z),
              v3((last - first) / 2, DECK_HEIGHT / 2, half_width),
              v3_lerp(rgb(0xF1EBDB), colour, 0.1), draw_list);
    add_block(view, v3(last + 0.08, 0.16, z), v3(0.08, 0.16, half_width), colour, draw_list);
    add_block(view, v3(first - 0.08, 0.16, z), v3(0.08, 0.16, half_width), colour, draw_list);
    draw_list_line(draw_list, v3(0, DECK_HEIGHT + 0.01, z - half_width),
                   v3(0, DECK_HEIGHT + 0.01, z + half_width), (LineStyle){.colour = rgb(0x23343F)});
}

/* They are all of one metal, so volume goes with mass, and the heaviest just fits its lane. */
static double radius_of(const ForcesState *trial, size_t lane) {
    double heaviest = 0;
    for (size_t i = 0; i < MASS_COUNT; i++) heaviest = fmax(heaviest, lane_mass(trial, i));
    return LARGEST_RADIUS * cbrt(lane_mass(trial, lane) / heaviest);
}

static void draw_puck(const ForcesView *view, const RenderState *render, size_t lane,
                      DrawList *draw_list) {
    const ForcesState *before = render->before, *after = render->after;
    double radius = radius_of(after, lane), z = lane_start(lane).z;
    double x = lerp(before->pucks[lane].distance, after->pucks[lane].distance, render->alpha);
    vec3s colour = rgb(mode_hex(lane_mode(lane))), foot = v3(x, DECK_HEIGHT, z);
    draw_list_add(draw_list, (DrawItem){&view->weight, matrix_ts(foot, v3_splat(radius)),
                                        .gloss = 0.6, .tint = colour});
    draw_list_line(draw_list, v3(0, DECK_HEIGHT + 0.01, z), v3_offset(foot, 0, 0.01, 0),
                   (LineStyle){colour, 4, .transparency = 0.35});

    bool is_held = force_modes[lane_mode(lane)].is_held;
    if (!is_held || after->ticks_pushed == after->push.ticks || after->push.amount == 0) return;
    double way = after->push.amount > 0 ? 1 : -1;
    vec3s tip = v3_offset(foot, -way * radius, radius / 2, 0);
    draw_list_arrow(draw_list, v3_offset(tip, -way * 0.8, 0, 0), tip,
                    (LineStyle){rgb(0x23343F), .width = 3});
}

void forces_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    ForcesView *view = self;
    double length = ((const ForcesState *)frame->render.after)->parameters.lane_length;
    Bounds lanes = region_of_lanes(length);
    /* A narrow window has height to spare, which a steeper view gives to the lanes' labels. */
    view->orbit.home.pitch = draw_list->camera.aspect < 1.5 ? 75 : 50;
    orbit_camera_fit(&view->orbit, lanes, frame, draw_list->camera.aspect);
    orbit_camera_update(&view->orbit, frame, draw_list);
    draw_list->shadow_centre = v3_lerp(lanes.low, lanes.high, 0.5);
    draw_list->shadow_radius = glms_vec3_distance(lanes.low, lanes.high) / 2;
    if (frame->game->status == STATUS_PAUSED) draw_list->dimming = 0.3;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        draw_puck(view, &frame->render, lane, draw_list);
        draw_lane(view, lane, length, draw_list);
    }
    lawn_draw(&view->lawn, draw_list);
}
