#include "client/window/views/orrery/view_state.h"

#include "client/window/ui/slider.h"
#include "client/window/views/parts/world_labels.h"

#include <stdio.h>

enum { SMALL_BUTTON = 28, CHECKBOX_HEIGHT = 24, PICKING_SLACK = 10 };

enum { CLOSE_PITCH = 30, OFF_THE_LIGHT = 55 };

/* The camera arrives on the body's lit side. It then keeps its bearing, and the phases go by. */
static void follow(Heavens *heavens, uint32_t orb) {
    Viewpoint *home = &heavens->camera.home;
    heavens->followed = orb;
    orbit_camera_reset(&heavens->camera);
    home->yaw = OVERVIEW_YAW, home->pitch = OVERVIEW_PITCH;
    if (orb == NO_ORB || vec_is_zero(heavens->system->orbs[orb].orbit.arm)) return;
    home->yaw = arctangent(heavens->places[orb].x, heavens->places[orb].z) + OFF_THE_LIGHT;
    home->pitch = CLOSE_PITCH;
}

bool heavens_buttons(void *self, const ViewMoment *moment, Ui *ui, Rect *bar, Message *action) {
    (void)moment, (void)action;
    Heavens *heavens = self;
    bool follows = heavens->followed != NO_ORB;
    Button all = {"overview", _("All"), .dimmed = !follows, .key = BIND_OVERVIEW};
    if (button(ui, rect_cut_left(bar, 76, GAP), all)) follow(heavens, NO_ORB);
    if (button(ui, *bar,
               (Button){"follow", follows ? _("Next") : _("Follow"), true, .key = BIND_FOLLOW}))
        follow(heavens, follows ? (heavens->followed + 1) % heavens->system->family.count : 0);
    return false;
}

static bool speed_controls(const System *system, const ViewMoment *moment, Ui *ui, Card *card,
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
                   .least = scale->least,
                   .most = scale->most,
                   .usual = system->parameters.time_scale,
                   .step = 0.1,
                   .read_only = !moment->owns_room};
    bool changed = slider(ui, card_row(card, SLIDER_HEIGHT), spec, speed);
    if (!moment->owns_room) return false;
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

static void describe_followed(const Heavens *heavens, Ui *ui, Card *card) {
    const System *system = heavens->system;
    const Orb *orb = &system->orbs[heavens->followed];
    double turning = orb->orbit.rate + orb->orbit.spin;
    Buffer text = {0};
    buffer_printf(&text, _("Following %s"), scene_words(orb->label));
    card_text(ui, card, buffer_text(&text), (Style){TEXT_BODY, INK, .bold = true});
    buffer_clear(&text);
    if (orb->orbit.rate != 0)
        say(&text, _("Goes round %s in %.3g s, %.3g m out."),
            system_centre_label(system, heavens->followed), 360 / fabs(orb->orbit.rate),
            vec_length(orb->orbit.arm));
    if (turning != 0) say(&text, _("Turns once in %.3g s."), 360 / fabs(turning));
    if (text.size > 0)
        card_text(ui, card, buffer_text(&text), (Style){TEXT_SMALL, INK_SOFT, .lines = 3});
    buffer_free(&text);
}

bool heavens_panel(void *self, const ViewMoment *moment, Ui *ui, Card *card, Message *action) {
    Heavens *heavens = self;
    double speed = ((const Orrery *)moment->game->state)->speed;
    bool changed = speed_controls(heavens->system, moment, ui, card, &speed);
    Rect row = card_row(card, CHECKBOX_HEIGHT);
    checkbox(ui, rect_cut_left(&row, row.width / 2, 0), "labels", _("Labels"),
             &heavens->shows_labels);
    checkbox(ui, row, "trails", _("Trails"), &heavens->shows_trails);
    if (heavens->followed != NO_ORB) describe_followed(heavens, ui, card);
    *action = (Message){MSG_TUNE, .tune = {orrery_parameters.rows[0].name, speed}};
    return changed;
}

static bool is_eclipsed(const Heavens *heavens, uint32_t orb) {
    vec3s eye = heavens->camera.camera.eye, sight = glms_vec3_sub(heavens->places[orb], eye);
    for (uint32_t other = 0; other < heavens->system->family.count; other++) {
        vec3s to_other = glms_vec3_sub(heavens->places[other], eye);
        float share = glms_vec3_dot(to_other, sight) / glms_vec3_norm2(sight);
        if (other != orb && share > 0 && share < 1 &&
            glms_vec3_distance(to_other, glms_vec3_scale(sight, share)) <
                heavens->system->orbs[other].radius)
            return true;
    }
    return false;
}

/* Labels a body, and gives how far the pointer is from its disc or its label. */
static double present_orb(const Heavens *heavens, uint32_t index, Tags *tags, Ui *ui) {
    const Orb *orb = &heavens->system->orbs[index];
    const Camera *camera = &tags->camera;
    vec3s place = heavens->places[index], ahead = glms_vec3_sub(camera->target, camera->eye);
    vec3s up = glms_vec3_cross(ahead, glms_vec3_cross(v3(0, 1, 0), ahead));
    vec3s top = glms_vec3_add(place, glms_vec3_scale_as(up, (float)orb->radius * 1.06F));
    vec2s centre, edge, pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}};
    if (!point_on_screen(camera, ui, place, &centre) || !point_on_screen(camera, ui, top, &edge) ||
        is_eclipsed(heavens, index))
        return INFINITY;
    char id[LONGEST_WIDGET_ID];
    snprintf(id, sizeof id, "body %s", heavens->system->family.names[index]);
    ui_report_target(ui, id, centre.x, centre.y);
    if (heavens->shows_labels || index == heavens->pointed_at) {
        Rect label = tag_pin(tags, ui, top, scene_words(orb->label), 0);
        if (rect_holds(label, pointer.x, pointer.y)) return 0;
    }
    return fmax(glms_vec2_distance(pointer, centre) - glms_vec2_distance(edge, centre), 0);
}

bool heavens_handle(void *self, const ViewMoment *moment, Ui *ui, Message *action) {
    (void)moment, (void)action;
    Heavens *heavens = self;
    Tags tags = {.camera = heavens->camera.camera};
    uint32_t nearest = NO_ORB;
    double least_gap = PICKING_SLACK;
    for (uint32_t orb = 0; orb < heavens->system->family.count; orb++) {
        double gap = present_orb(heavens, orb, &tags, ui);
        if (gap < least_gap) least_gap = gap, nearest = orb;
    }
    int numbered = ui_digit(ui, heavens->system->family.count, 0);
    if (numbered >= 0) follow(heavens, (uint32_t)numbered);
    /* Bodies move, so a click means the one that was under the press. */
    if (!ui->grip.id) heavens->pointed_at = ui->pointer_is_taken || ui->is_inert ? NO_ORB : nearest;
    bool is_offered = heavens->pointed_at != NO_ORB && heavens->pointed_at != heavens->followed;
    if (is_offered) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(&heavens->camera, ui) && is_offered)
        follow(heavens, heavens->pointed_at);
    orbit_camera_steer(&heavens->camera, ui);
    return false;
}
