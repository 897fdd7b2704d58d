#include "client/window/views/transforms/input.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/transforms/panel.h"
#include "common/kinds/transforms/text.h"

static const struct {
    double up, down;
} key_steps[PART_COUNT] = {
    [PART_POSITION] = {0.5, -0.5}, [PART_TURN] = {15, -15}, [PART_SCALE] = {1.25, 0.8}};

/* Returns the distance along the ray at which it enters a node's box, or INFINITY. */
static double distance_into(mat4s pose, Ray ray) {
    mat4s inverse = glms_mat4_inv(pose);
    vec3s from = glms_mat4_mulv3(inverse, ray.origin, 1),
          along = glms_mat4_mulv3(inverse, ray.direction, 0);
    double enters = 0, leaves = INFINITY;
    for (size_t axis = 0; axis < 3; axis++) {
        double a = (-1 - from.raw[axis]) / along.raw[axis],
               b = (1 - from.raw[axis]) / along.raw[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters < leaves ? enters : INFINITY;
}

static void label_axes(const TransformsView *view, WorldLabels *labels, Ui *ui) {
    for (size_t axis = 0; axis < 3; axis++) {
        vec3s tip = v3_splat(0);
        tip.raw[axis] = (float)ARROW_LENGTH;
        world_label_add(labels, ui, glms_mat4_mulv3(view->poses[view->chosen], tip, 1),
                        axis_names[axis], axis_colour(axis));
    }
}

/* Returns the node's distance along the pointer's ray: 0 on its label, and INFINITY for a miss. */
static double label_node(const TransformsView *view, uint32_t node, WorldLabels *labels, Ui *ui) {
    const char *name = view->spec->links.names[node];
    mat4s pose = view->poses[node];
    char text[2 * MAX_ID];
    vec2s centre;
    if (world_to_screen(&labels->camera, ui, glms_vec3(pose.col[3]), &centre))
        ui_report_target(ui, FORMAT("node %s", name), centre.x, centre.y);
    double shear = affine_shear(transforms_world(view->spec, view->shown, node));
    snprintf(text, sizeof text, _("%s, slanted %.0f°"), translate_scene_text(name), shear);
    Rect label = world_label_add(labels, ui, glms_mat4_mulv3(pose, v3(0, ARROW_LENGTH, 0), 1),
                                 shear > NOTICEABLE_SHEAR ? text : translate_scene_text(name), 0);
    if (rect_contains(label, ui->pointer_x, ui->pointer_y)) return 0;
    return distance_into(pose, pointer_ray(&labels->camera, ui));
}

static bool nudge_by_keys(const TransformsView *view, Ui *ui, Message *action) {
    TransformPart part = view->part;
    bool goes_down = ui_has_shift(ui);
    /* These keys are the letters X, Y and Z, wherever the layout has them. */
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        if (!ui_shortcut(ui, 'x' + (KeySymbol)axis)) continue;
        *action = transform_action(view->chosen, part, axis, true,
                                   goes_down ? key_steps[part].down : key_steps[part].up);
        return true;
    }
    return false;
}

bool transforms_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame;
    TransformsView *view = self;
    WorldLabels labels = {.camera = view->camera.camera};
    if (view->shows_panel) label_axes(view, &labels, ui);
    double nearest = INFINITY;
    view->pointed_at = NO_NODE;
    for (uint32_t node = 0; node < view->spec->links.count; node++) {
        double distance = label_node(view, node, &labels, ui);
        if (distance >= nearest || ui->pointer_is_taken || ui->is_disabled || ui->pointer_x < 0)
            continue;
        nearest = distance;
        view->pointed_at = node;
        ui->pointer_is_on_target = true;
    }
    if (orbit_camera_handle(&view->camera, ui) && view->pointed_at != NO_NODE)
        transforms_choose(view, view->pointed_at);
    if (ui_command(ui, BIND_NODE)) transforms_choose(view, view->chosen + 1);
    bool resets = ui_command(ui, BIND_RESET);
    if (resets) *action = transforms_reset_action(view);
    /* This comes first, because on some layouts an axis's letter is on one of the camera's keys. */
    bool is_nudged = nudge_by_keys(view, ui, action);
    orbit_camera_move_keys(&view->camera, ui);
    return resets || is_nudged;
}
