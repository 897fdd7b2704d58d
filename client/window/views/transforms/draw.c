#include "client/window/views/transforms/draw.h"

/* An easing lasts this many time constants, after which the rest is too small to see. */
static const double TIME_CONSTANTS = 5, SNAP_DISTANCE = 0.002;

/* Returns true while any node is still moving. */
static bool ease_nodes(TransformsView *view, const ViewFrame *frame) {
    TransformsState wanted = *(const TransformsState *)frame->game->state;
    double ease_time = wanted.parameters.ease_time;
    double elapsed = frame->seconds - view->camera.seconds;
    double kept =
        view->camera.has_started && ease_time > 0 ? exp(-elapsed * TIME_CONSTANTS / ease_time) : 0;
    bool is_moving = false;
    for (uint32_t node = 0; node < view->spec->links.count; node++) {
        for (uint32_t i = 0; i < PART_COUNT * EVERY_AXIS; i++) {
            TransformPart part = (TransformPart)(i / EVERY_AXIS);
            double *shown = transform_number(&view->shown[node], part, i % EVERY_AXIS);
            double goal = *transform_number(&wanted.locals[node], part, i % EVERY_AXIS);
            double left =
                kept * (part == PART_TURN ? degrees_between(goal, *shown) : *shown - goal);
            *shown = fabs(left) > SNAP_DISTANCE ? goal + left : goal;
            is_moving |= *shown != goal;
        }
    }
    return is_moving;
}

static mat4s pose_of(Affine affine) {
    mat4s pose;
    for (int cell = 0; cell < 16; cell++)
        pose.raw[cell / 4][cell % 4] = (float)affine_cell(affine, cell % 4, cell / 4);
    return pose;
}

static vec3s corner_of(mat4s pose, int corner) {
    return glms_mat4_mulv3(pose, v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1),
                           1);
}

/* The camera keeps still unless something leaves the middle of the floor. */
static void aim_camera(TransformsView *view, const ViewFrame *frame, DrawList *list) {
    Bounds bounds = {v3(-2.6, 0, -1.8), v3(2.6, 2.9, 1.8)};
    for (uint32_t node = 0; node < view->spec->links.count; node++) {
        for (int corner = 0; corner < 8; corner++) {
            vec3s at = glms_vec3_clamp(corner_of(view->poses[node], corner), -40, 40);
            bounds = (Bounds){glms_vec3_minv(bounds.low, at), glms_vec3_maxv(bounds.high, at)};
        }
    }
    orbit_camera_fit(&view->camera, bounds, frame, list->camera.aspect);
    orbit_camera_update(&view->camera, frame, list);
    list->shadow_centre = v3_lerp(bounds.low, bounds.high, 0.5);
    list->shadow_radius = fmax(ceilf(glms_vec3_distance(bounds.low, bounds.high) / 4) * 4, 8);
}

/* Draws the transformed unit cube, whose corners are not square if the node is sheared. */
static void add_wire_box(mat4s pose, bool is_chosen, DrawList *list) {
    LineStyle style = {rgb(is_chosen ? 0xD98E04 : 0x566873), is_chosen ? 2.2 : 1.2,
                       .transparency = is_chosen ? 0 : 0.45};
    LineStyle hidden = {style.colour, 1, .transparency = 0.8, .on_top = true};
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (corner & bit) continue;
            draw_list_line(list, corner_of(pose, corner), corner_of(pose, corner | bit), style);
            draw_list_line(list, corner_of(pose, corner), corner_of(pose, corner | bit), hidden);
        }
    }
}

static void add_axes(mat4s pose, bool is_chosen, DrawList *list) {
    vec3s origin = glms_vec3(pose.col[3]);
    for (size_t axis = 0; axis < 3; axis++) {
        vec3s tip = glms_vec3_muladds(glms_vec3(pose.col[axis]), (float)ARROW_LENGTH, origin);
        draw_list_arrow(list, origin, tip,
                        (LineStyle){rgb(axis_colour(axis)), is_chosen ? 3.4 : 2,
                                    .transparency = is_chosen ? 0 : 0.25, .on_top = true});
    }
}

static void add_node(const TransformsView *view, uint32_t node, DrawList *list) {
    mat4s pose = view->poses[node];
    bool is_chosen = node == view->chosen;
    draw_list_add(list, (DrawItem){&view->models[node], pose, .gloss = 0.3,
                                   .glow = node == view->pointed_at && !is_chosen ? 0.5 : 0});
    add_wire_box(pose, is_chosen, list);
    uint32_t parent = view->spec->links.parents[node];
    vec3s anchor = parent == NO_PARENT ? v3_splat(0) : glms_vec3(view->poses[parent].col[3]);
    draw_list_line(
        list, anchor, glms_vec3(pose.col[3]),
        (LineStyle){rgb(0x23343F), 1.5, .transparency = 0.4, .dash = 0.08, .on_top = true});
    add_axes(pose, is_chosen, list);
}

void transforms_draw(void *self, const ViewFrame *frame, DrawList *list) {
    TransformsView *view = self;
    const TransformsSpec *spec = view->spec;
    list->is_moving = ease_nodes(view, frame);
    for (uint32_t node = 0; node < spec->links.count; node++)
        view->poses[node] = pose_of(transforms_world(spec, view->shown, node));
    aim_camera(view, frame, list);
    double edge = transform_parts[PART_POSITION].max;
    draw_list_line(list, v3(-edge, 0.01, 0), v3(edge, 0.01, 0),
                   (LineStyle){rgb(axis_colour(0)), 1.5, .transparency = 0.55});
    draw_list_line(list, v3(0, 0.01, -edge), v3(0, 0.01, edge),
                   (LineStyle){rgb(axis_colour(2)), 1.5, .transparency = 0.55});
    for (uint32_t node = 0; node < spec->links.count; node++) add_node(view, node, list);
    lawn_draw(&view->lawn, list);
}
