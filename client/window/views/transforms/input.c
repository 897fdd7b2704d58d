#include "client/window/views/transforms/view_state.h"

#include "client/window/ui/slider.h"
#include "client/window/views/parts/world_labels.h"
#include "common/kinds/transforms/text.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { TAB_HEIGHT = 28, TAB_GAP = 4 };

static const struct {
    const char *label, *unit;
    double slider_step, up, down; /* the last two are what a key changes it by */
} handling[ASPECT_COUNT] = {
    [ASPECT_POSITION] = {N_("Move"), " m", 0.1, 0.5, -0.5},
    [ASPECT_TURN] = {N_("Turn"), "°", 1, 15, -15},
    [ASPECT_SCALE] = {N_("Scale"), "×", 0.05, 1.25, 0.8},
};

bool workshop_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    Workshop *workshop = self;
    const Family *family = &workshop->hierarchy->family;
    Button reset = {"reset", _("Reset"), .dimmed = !moment->may_play, .key = BIND_RESET};
    bool resets = button(ui, rect_cut_right(bar, (bar->width - GAP) / 2 + 2, GAP), reset);
    if (button(ui, *bar, (Button){"next node", _("Next"), true, .key = BIND_NODE}))
        workshop->chosen = (workshop->chosen + 1) % family->count;
    *action = transform_action(workshop->chosen, PART_RESET, EVERY_AXIS, false, 0);
    return resets;
}

static void aspect_tabs(Workshop *workshop, Ui *ui, Rect row) {
    double width = (row.width + TAB_GAP) / ASPECT_COUNT - TAB_GAP;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        Button tab = {aspects[aspect].verb, _(handling[aspect].label), aspect == workshop->aspect,
                      .key = BIND_MOVE + aspect};
        if (button(ui, rect_cut_left(&row, width, TAB_GAP), tab)) workshop->aspect = aspect;
    }
}

bool workshop_panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action) {
    Workshop *workshop = self;
    aspect_tabs(workshop, ui, card_row(card, TAB_HEIGHT));
    uint32_t node = workshop->chosen;
    Aspect aspect = workshop->aspect;
    const AspectInfo *info = &aspects[aspect];
    const char *name = workshop->hierarchy->family.names[node];
    Transform local = ((const Arrangement *)moment->game->state)->locals[node];
    Transform start = workshop->hierarchy->nodes[node].start;
    Rect rows = card_row(card, EVERY_AXIS * SLIDER_HEIGHT);
    bool changed = false;
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        char id[2 * MAX_ID], label[2 * MAX_ID];
        snprintf(id, sizeof id, "%s %s %s", name, info->name, axis_names[axis]);
        snprintf(label, sizeof label, "%s %s %s", scene_words(name), _(info->name),
                 axis_names[axis]);
        Slider spec = {.id = id,
                       .label = label,
                       .unit = handling[aspect].unit,
                       .least = info->least,
                       .most = info->most,
                       .usual = *transform_number(&start, aspect, axis),
                       .step = handling[aspect].slider_step,
                       .read_only = !moment->may_play};
        double *value = transform_number(&local, aspect, axis);
        if (!slider(ui, rect_cut_top(&rows, SLIDER_HEIGHT, 0), spec, value)) continue;
        *action = transform_action(node, aspect, axis, false, *value);
        changed = true;
    }
    workshop_show_matrices(workshop, ui, card);
    return changed;
}

/* How far along the sightline it enters a node's cage, or INFINITY. */
static double distance_into(mat4s pose, Sightline sight) {
    mat4s inverse = glms_mat4_inv(pose);
    vec3s from = glms_mat4_mulv3(inverse, sight.from, 1),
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

static void label_axes(const Workshop *workshop, Tags *tags, Ui *ui) {
    for (int axis = 0; axis < 3; axis++) {
        vec3s tip = cube_of(0);
        tip.raw[axis] = (float)ARROW_LENGTH;
        tag_pin(tags, ui, glms_mat4_mulv3(workshop->poses[workshop->chosen], tip, 1),
                axis_names[axis], axis_colours[axis]);
    }
}

/* Gives how far away the pointer finds it: 0 on its label, and INFINITY if it misses. */
static double present_node(const Workshop *workshop, uint32_t node, Tags *tags, Ui *ui) {
    const char *name = workshop->hierarchy->family.names[node];
    mat4s pose = workshop->poses[node];
    char text[2 * MAX_ID];
    vec2s centre;
    snprintf(text, sizeof text, "node %s", name);
    if (point_on_screen(&tags->camera, ui, glms_vec3(pose.col[3]), &centre))
        ui_report_target(ui, text, centre.x, centre.y);
    double shear = affine_shear(hierarchy_world(workshop->hierarchy, workshop->shown, node));
    snprintf(text, sizeof text, _("%s, sheared %.0f°"), scene_words(name), shear);
    Rect label = tag_pin(tags, ui, glms_mat4_mulv3(pose, v3(0, ARROW_LENGTH, 0), 1),
                         shear > NOTICEABLE_SHEAR ? text : scene_words(name), 0);
    if (rect_holds(label, ui->pointer_x, ui->pointer_y)) return 0;
    return distance_into(pose, pointer_sightline(&tags->camera, ui));
}

static bool nudge_by_keys(const Workshop *workshop, Ui *ui, Message *action) {
    Aspect aspect = workshop->aspect;
    bool goes_down = ui_has_shift(ui);
    /* These keys are the axes' own letters, wherever the layout has them. */
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++) {
        if (!ui_shortcut(ui, SDLK_x + (SDL_Keycode)axis)) continue;
        *action = transform_action(workshop->chosen, aspect, axis, true,
                                   goes_down ? handling[aspect].down : handling[aspect].up);
        return true;
    }
    return false;
}

bool workshop_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    (void)moment;
    Workshop *workshop = self;
    Tags tags = {.camera = workshop->camera.camera};
    label_axes(workshop, &tags, ui);
    double nearest = INFINITY;
    workshop->pointed_at = NO_NODE;
    for (uint32_t node = 0; node < workshop->hierarchy->family.count; node++) {
        double distance = present_node(workshop, node, &tags, ui);
        if (distance >= nearest || ui->pointer_is_taken || ui->is_inert) continue;
        nearest = distance;
        workshop->pointed_at = node;
        ui->pointer_is_on_target = true;
    }
    if (orbit_camera_handle(&workshop->camera, ui) && workshop->pointed_at != NO_NODE)
        workshop->chosen = workshop->pointed_at;
    /* First, since on some layouts an axis has its letter on one of the camera's keys. */
    bool is_nudged = nudge_by_keys(workshop, ui, action);
    orbit_camera_steer(&workshop->camera, ui);
    return is_nudged;
}
