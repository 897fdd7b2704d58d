#include "client/window/views/transforms/view_state.h"

#include "client/window/ui/slider.h"
#include "client/window/views/base/world_labels.h"
#include "common/kinds/transforms/text.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { TAB_HEIGHT = 28, TAB_GAP = 4 };

static const struct {
    const char *label, *unit;
    double slider_step, up, down; /* the last two are what a key changes it by */
} handling[PART_COUNT] = {
    [PART_POSITION] = {N_("Move"), " m", 0.1, 0.5, -0.5},
    [PART_TURN] = {N_("Turn"), "°", 1, 15, -15},
    [PART_SCALE] = {N_("Scale"), "×", 0.05, 1.25, 0.8},
};

bool transforms_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar,
                             Message *action) {
    TransformsView *view = self;
    const ParentLinks *family = &view->hierarchy->family;
    Button reset = {"reset", _("Reset"), .dimmed = !frame->may_play, .key = BIND_RESET};
    bool resets = button(ui, rect_cut_right(bar, (bar->width - GAP) / 2 + 2, GAP), reset);
    if (button(ui, *bar, (Button){"next node", _("Next"), true, .key = BIND_NODE}))
        view->chosen = (view->chosen + 1) % family->count;
    *action = transform_action(view->chosen, PART_RESET, EVERY_AXIS, false, 0);
    return resets;
}

static void aspect_tabs(TransformsView *view, Ui *ui, Rect row) {
    double width = (row.width + TAB_GAP) / PART_COUNT - TAB_GAP;
    for (TransformPart aspect = 0; aspect < PART_COUNT; aspect++) {
        Button tab = {transform_parts[aspect].verb, _(handling[aspect].label),
                      aspect == view->aspect, .key = BIND_MOVE + aspect};
        if (button(ui, rect_cut_left(&row, width, TAB_GAP), tab)) view->aspect = aspect;
    }
}

bool transforms_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card,
                           Message *action) {
    TransformsView *view = self;
    aspect_tabs(view, ui, card_row(card, TAB_HEIGHT));
    uint32_t node = view->chosen;
    TransformPart aspect = view->aspect;
    const TransformPartInfo *info = &transform_parts[aspect];
    const char *name = view->hierarchy->family.names[node];
    Transform local = ((const TransformsState *)frame->game->state)->locals[node];
    Transform start = view->hierarchy->nodes[node].start;
    Rect rows = card_row(card, EVERY_AXIS * SLIDER_HEIGHT);
    bool changed = false;
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        char id[2 * MAX_ID], label[2 * MAX_ID];
        snprintf(id, sizeof id, "%s %s %s", name, info->name, axis_names[axis]);
        snprintf(label, sizeof label, "%s %s %s", translate_scene_text(name), _(info->name),
                 axis_names[axis]);
        Slider spec = {.id = id,
                       .label = label,
                       .unit = handling[aspect].unit,
                       .min = info->least,
                       .max = info->most,
                       .default_value = *transform_number(&start, aspect, axis),
                       .step = handling[aspect].slider_step,
                       .read_only = !frame->may_play};
        double *value = transform_number(&local, aspect, axis);
        if (!slider(ui, rect_cut_top(&rows, SLIDER_HEIGHT, 0), spec, value)) continue;
        *action = transform_action(node, aspect, axis, false, *value);
        changed = true;
    }
    transforms_view_show_matrices(view, ui, card);
    return changed;
}

/* How far along the sightline it enters a node's cage, or INFINITY. */
static double distance_into(mat4s pose, Ray sight) {
    mat4s inverse = glms_mat4_inv(pose);
    vec3s from = glms_mat4_mulv3(inverse, sight.origin, 1),
          along = glms_mat4_mulv3(inverse, sight.direction, 0);
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double a = (-1 - from.raw[axis]) / along.raw[axis],
               b = (1 - from.raw[axis]) / along.raw[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters < leaves ? enters : INFINITY;
}

static void label_axes(const TransformsView *view, WorldLabels *labels, Ui *ui) {
    for (int axis = 0; axis < 3; axis++) {
        vec3s tip = v3_splat(0);
        tip.raw[axis] = (float)ARROW_LENGTH;
        world_label_add(labels, ui, glms_mat4_mulv3(view->poses[view->chosen], tip, 1),
                        axis_names[axis], axis_colours[axis]);
    }
}

/* Gives how far away the pointer finds it: 0 on its label, and INFINITY if it misses. */
static double label_node(const TransformsView *view, uint32_t node, WorldLabels *labels, Ui *ui) {
    const char *name = view->hierarchy->family.names[node];
    mat4s pose = view->poses[node];
    char text[2 * MAX_ID];
    vec2s centre;
    snprintf(text, sizeof text, "node %s", name);
    if (world_to_screen(&labels->camera, ui, glms_vec3(pose.col[3]), &centre))
        ui_report_target(ui, text, centre.x, centre.y);
    double shear = affine_shear(transforms_world(view->hierarchy, view->shown, node));
    snprintf(text, sizeof text, _("%s, sheared %.0f°"), translate_scene_text(name), shear);
    Rect label = world_label_add(labels, ui, glms_mat4_mulv3(pose, v3(0, ARROW_LENGTH, 0), 1),
                                 shear > NOTICEABLE_SHEAR ? text : translate_scene_text(name), 0);
    if (rect_contains(label, ui->pointer_x, ui->pointer_y)) return 0;
    return distance_into(pose, pointer_ray(&labels->camera, ui));
}

static bool nudge_by_keys(const TransformsView *view, Ui *ui, Message *action) {
    TransformPart aspect = view->aspect;
    bool goes_down = ui_has_shift(ui);
    /* These keys are the axes' own letters, wherever the layout has them. */
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        if (!ui_shortcut(ui, SDLK_x + (SDL_Keycode)axis)) continue;
        *action = transform_action(view->chosen, aspect, axis, true,
                                   goes_down ? handling[aspect].down : handling[aspect].up);
        return true;
    }
    return false;
}

bool transforms_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame;
    TransformsView *view = self;
    WorldLabels labels = {.camera = view->camera.camera};
    label_axes(view, &labels, ui);
    double nearest = INFINITY;
    view->pointed_at = NO_NODE;
    for (uint32_t node = 0; node < view->hierarchy->family.count; node++) {
        double distance = label_node(view, node, &labels, ui);
        if (distance >= nearest || ui->pointer_is_taken || ui->is_disabled) continue;
        nearest = distance;
        view->pointed_at = node;
        ui->pointer_is_on_target = true;
    }
    if (orbit_camera_handle(&view->camera, ui) && view->pointed_at != NO_NODE)
        view->chosen = view->pointed_at;
    /* First, since on some layouts an axis has its letter on one of the camera's keys. */
    bool is_nudged = nudge_by_keys(view, ui, action);
    orbit_camera_move_keys(&view->camera, ui);
    return is_nudged;
}
