#include "client/window/views/transforms/view_state.h"

/* After this many time constants, what is left of a change is too small to see. */
static const double CONSTANTS_PER_EASE = 5, NEAR_ENOUGH = 0.002;

const uint32_t axis_colours[3] = {0xD2402E, 0x2E8B3D, 0x2A6FD0};

/* Gives true while anything has yet to arrive. */
static bool ease_nodes(Workshop *workshop, const ViewMoment *moment) {
    Arrangement wanted = *(const Arrangement *)moment->game->state;
    double ease_time = wanted.parameters.ease_time;
    double elapsed = moment->seconds - workshop->camera.seconds;
    double kept = workshop->camera.has_begun && ease_time > 0
                      ? exp(-elapsed * CONSTANTS_PER_EASE / ease_time)
                      : 0;
    bool is_moving = false;
    for (uint32_t node = 0; node < workshop->hierarchy->family.count; node++) {
        for (uint32_t i = 0; i < ASPECT_COUNT * EVERY_AXIS; i++) {
            Aspect aspect = (Aspect)(i / EVERY_AXIS);
            double *shown = transform_number(&workshop->shown[node], aspect, i % EVERY_AXIS);
            double goal = *transform_number(&wanted.locals[node], aspect, i % EVERY_AXIS);
            double left =
                kept * (aspect == ASPECT_TURN ? degrees_between(goal, *shown) : *shown - goal);
            *shown = fabs(left) > NEAR_ENOUGH ? goal + left : goal;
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
static void aim_camera(Workshop *workshop, const ViewMoment *moment, Stage *stage) {
    Region region = {v3(-2.6, 0, -1.8), v3(2.6, 2.9, 1.8)};
    for (uint32_t node = 0; node < workshop->hierarchy->family.count; node++) {
        for (int corner = 0; corner < 8; corner++) {
            vec3s at = glms_vec3_clamp(corner_of(workshop->poses[node], corner), -40, 40);
            region = (Region){glms_vec3_minv(region.low, at), glms_vec3_maxv(region.high, at)};
        }
    }
    orbit_camera_frame(&workshop->camera, region, moment, stage->camera.aspect);
    orbit_camera_aim(&workshop->camera, moment, stage);
    stage->shadow_centre = blend(region.low, region.high, 0.5);
    stage->shadow_reach = fmax(ceilf(glms_vec3_distance(region.low, region.high) / 4) * 4, 8);
}

/* The image of the cube from -1 to 1: where its corners are not square, the node is sheared. */
static void add_cage(mat4s pose, bool is_chosen, Stage *stage) {
    Stroke stroke = {rgb(is_chosen ? 0xD98E04 : 0x566873), is_chosen ? 2.2 : 1.2,
                     .transparency = is_chosen ? 0 : 0.45};
    Stroke hidden = {stroke.colour, 1, .transparency = 0.8, .on_top = true};
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (corner & bit) continue;
            stage_line(stage, corner_of(pose, corner), corner_of(pose, corner | bit), stroke);
            stage_line(stage, corner_of(pose, corner), corner_of(pose, corner | bit), hidden);
        }
    }
}

static void add_axes(mat4s pose, bool is_chosen, Stage *stage) {
    vec3s origin = glms_vec3(pose.col[3]);
    for (int axis = 0; axis < 3; axis++) {
        vec3s tip = glms_vec3_muladds(glms_vec3(pose.col[axis]), (float)ARROW_LENGTH, origin);
        stage_arrow(stage, origin, tip,
                    (Stroke){rgb(axis_colours[axis]), is_chosen ? 3.4 : 2,
                             .transparency = is_chosen ? 0 : 0.25, .on_top = true});
    }
}

static void add_node(const Workshop *workshop, uint32_t node, Stage *stage) {
    mat4s pose = workshop->poses[node];
    bool is_chosen = node == workshop->chosen;
    stage_add(stage, (Prop){&workshop->toys[node], pose, .gloss = 0.3,
                            .glow = node == workshop->pointed_at && !is_chosen ? 0.5 : 0});
    add_cage(pose, is_chosen, stage);
    uint32_t parent = workshop->hierarchy->family.parents[node];
    vec3s anchor = parent == NO_PARENT ? cube_of(0) : glms_vec3(workshop->poses[parent].col[3]);
    stage_line(stage, anchor, glms_vec3(pose.col[3]),
               (Stroke){rgb(0x23343F), 1.5, .transparency = 0.4, .dash = 0.08, .on_top = true});
    add_axes(pose, is_chosen, stage);
}

void workshop_compose(void *self, const ViewMoment *moment, Stage *stage) {
    Workshop *workshop = self;
    const Hierarchy *hierarchy = workshop->hierarchy;
    stage->is_gliding = ease_nodes(workshop, moment);
    for (uint32_t node = 0; node < hierarchy->family.count; node++)
        workshop->poses[node] = pose_of(hierarchy_world(hierarchy, workshop->shown, node));
    aim_camera(workshop, moment, stage);
    double edge = aspects[ASPECT_POSITION].most;
    stage_line(stage, v3(-edge, 0.01, 0), v3(edge, 0.01, 0),
               (Stroke){rgb(axis_colours[0]), 1.5, .transparency = 0.55});
    stage_line(stage, v3(0, 0.01, -edge), v3(0, 0.01, edge),
               (Stroke){rgb(axis_colours[2]), 1.5, .transparency = 0.55});
    for (uint32_t node = 0; node < hierarchy->family.count; node++) add_node(workshop, node, stage);
    lawn_compose(&workshop->lawn, stage);
}
