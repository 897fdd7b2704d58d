#include "client/window/views/orrery/view_state.h"

#include "client/window/ui/slider.h"
#include "client/window/views/base/world_labels.h"

#include <stdio.h>

enum { SMALL_BUTTON = 28, CHECKBOX_HEIGHT = 24, PICKING_SLACK = 10 };

enum { CLOSE_PITCH = 30, YAW_FROM_LIGHT = 55 };

/* The camera arrives on the body's lit side. It then keeps its bearing, and the phases go by. */
static void follow(OrreryView *view, uint32_t orb) {
    Viewpoint *home = &view->camera.home;
    view->followed = orb;
    orbit_camera_reset(&view->camera);
    home->yaw = OVERVIEW_YAW, home->pitch = OVERVIEW_PITCH;
    if (orb == NO_ORB || vec_is_zero(view->system->bodies[orb].orbit.arm)) return;
    home->yaw = atan2_deg(view->places[orb].x, view->places[orb].z) + YAW_FROM_LIGHT;
    home->pitch = CLOSE_PITCH;
}

bool orrery_view_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)frame, (void)action;
    OrreryView *view = self;
    bool follows = view->followed != NO_ORB;
    Button all = {"overview", _("All"), .dimmed = !follows, .key = BIND_OVERVIEW};
    if (button(ui, rect_cut_left(bar, 76, GAP), all)) follow(view, NO_ORB);
    if (button(ui, *bar,
               (Button){"follow", follows ? _("Next") : _("Follow"), true, .key = BIND_FOLLOW}))
        follow(view, follows ? (view->followed + 1) % view->system->family.count : 0);
    return false;
}

static bool speed_controls(const OrrerySpec *system, const ViewFrame *frame, Ui *ui, Card *card,
                           double *speed) {
    static const struct {
        const char *id, *label;
        double speed;
    } presets[] = {{"speed -1", "−1", -1},
                   {"speed 0", "0", 0},
                   {"speed 0.2", "0.2", 0.2},
                   {"speed 1", "1", 1},
                   {"speed 4", "4", 4}};
    const Parameter *scale = &orrery_parameters.rows[0];
    Slider spec = {.id = "speed",
                   .label = _("Speed of time"),
                   .unit = "×",
                   .min = scale->min,
                   .max = scale->max,
                   .default_value = system->parameters.time_scale,
                   .step = 0.1,
                   .read_only = !frame->owns_room};
    bool changed = slider(ui, card_row(card, SLIDER_HEIGHT), spec, speed);
    if (!frame->owns_room) return false;
    Rect row = card_row(card, SMALL_BUTTON);
    size_t count = COUNT_OF(presets);
    double width = (row.width + 4) / (double)count - 4;
    for (size_t i = 0; i < count; i++) {
        Button preset = {presets[i].id, presets[i].label, .primary = *speed == presets[i].speed};
        if (!button(ui, rect_cut_left(&row, width, 4), preset)) continue;
        *speed = presets[i].speed;
        changed = true;
    }
    return changed;
}

static void describe_followed(const OrreryView *view, Ui *ui, Card *card) {
    const OrrerySpec *system = view->system;
    const OrreryBody *orb = &system->bodies[view->followed];
    double turning = orb->orbit.rate + orb->orbit.spin;
    Buffer text = {0};
    buffer_printf(&text, _("Following %s"), translate_scene_text(orb->label));
    card_text(ui, card, buffer_text(&text), (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    buffer_clear(&text);
    if (orb->orbit.rate != 0)
        add_sentence(&text, _("Goes round %s in %.3g s, %.3g m out."),
                     orrery_centre_label(system, view->followed), 360 / fabs(orb->orbit.rate),
                     vec_length(orb->orbit.arm));
    if (turning != 0) add_sentence(&text, _("Turns once in %.3g s."), 360 / fabs(turning));
    if (text.size > 0)
        card_text(ui, card, buffer_text(&text), (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 3});
    buffer_free(&text);
}

bool orrery_view_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    OrreryView *view = self;
    double speed = ((const OrreryState *)frame->game->state)->speed;
    bool changed = speed_controls(view->system, frame, ui, card, &speed);
    Rect row = card_row(card, CHECKBOX_HEIGHT);
    checkbox(ui, rect_cut_left(&row, row.width / 2, 0), "labels", _("Labels"), &view->shows_labels);
    checkbox(ui, row, "trails", _("Trails"), &view->shows_trails);
    if (view->followed != NO_ORB) describe_followed(view, ui, card);
    *action = (Message){MSG_TUNE, .tune = {orrery_parameters.rows[0].name, speed}};
    return changed;
}

static bool is_eclipsed(const OrreryView *view, uint32_t orb) {
    vec3s eye = view->camera.camera.eye, sight = glms_vec3_sub(view->places[orb], eye);
    for (uint32_t other = 0; other < view->system->family.count; other++) {
        vec3s to_other = glms_vec3_sub(view->places[other], eye);
        float share = glms_vec3_dot(to_other, sight) / glms_vec3_norm2(sight);
        if (other != orb && share > 0 && share < 1 &&
            glms_vec3_distance(to_other, glms_vec3_scale(sight, share)) <
                view->system->bodies[other].radius)
            return true;
    }
    return false;
}

/* Labels a body, and gives how far the pointer is from its disc or its label. */
static double label_body(const OrreryView *view, uint32_t index, WorldLabels *labels, Ui *ui) {
    const OrreryBody *orb = &view->system->bodies[index];
    const Camera *camera = &labels->camera;
    vec3s place = view->places[index], ahead = glms_vec3_sub(camera->target, camera->eye);
    vec3s up = glms_vec3_cross(ahead, glms_vec3_cross(v3(0, 1, 0), ahead));
    vec3s top = glms_vec3_add(place, glms_vec3_scale_as(up, (float)orb->radius * 1.06F));
    vec2s centre, edge, pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}};
    if (!world_to_screen(camera, ui, place, &centre) || !world_to_screen(camera, ui, top, &edge) ||
        is_eclipsed(view, index))
        return INFINITY;
    char id[MAX_WIDGET_ID];
    snprintf(id, sizeof id, "body %s", view->system->family.names[index]);
    ui_report_target(ui, id, centre.x, centre.y);
    if (view->shows_labels || index == view->pointed_at) {
        Rect label = world_label_add(labels, ui, top, translate_scene_text(orb->label), 0);
        if (rect_contains(label, pointer.x, pointer.y)) return 0;
    }
    return fmax(glms_vec2_distance(pointer, centre) - glms_vec2_distance(edge, centre), 0);
}

bool orrery_view_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame, (void)action;
    OrreryView *view = self;
    WorldLabels labels = {.camera = view->camera.camera};
    uint32_t nearest = NO_ORB;
    double least_gap = PICKING_SLACK;
    for (uint32_t orb = 0; orb < view->system->family.count; orb++) {
        double gap = label_body(view, orb, &labels, ui);
        if (gap < least_gap) least_gap = gap, nearest = orb;
    }
    int numbered = ui_digit(ui, view->system->family.count, 0);
    if (numbered >= 0) follow(view, (uint32_t)numbered);
    /* Bodies move, so a click means the one that was under the press. */
    if (!ui->drag.id) view->pointed_at = ui->pointer_is_taken || ui->is_disabled ? NO_ORB : nearest;
    bool is_selectable = view->pointed_at != NO_ORB && view->pointed_at != view->followed;
    if (is_selectable) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(&view->camera, ui) && is_selectable) follow(view, view->pointed_at);
    orbit_camera_move_keys(&view->camera, ui);
    return false;
}
