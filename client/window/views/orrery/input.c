#include "client/window/views/orrery/input.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/world_labels.h"

enum { PICK_RADIUS = 10, FINGER_PICK_RADIUS = CONTROL_HEIGHT / 2, LABEL_GAP = 3 };
enum { CLOSE_PITCH = 30, YAW_FROM_LIGHT = 55 };

/* The camera moves to the body's lit side, and then keeps its direction so that phases show. */
void orrery_follow(OrreryView *view, uint32_t body) {
    Viewpoint *home = &view->camera.home;
    view->followed = body;
    orbit_camera_reset(&view->camera);
    home->yaw = OVERVIEW_YAW, home->pitch = OVERVIEW_PITCH;
    if (body == NO_BODY || vec_is_zero(view->spec->bodies[body].orbit.arm)) return;
    home->yaw = atan2_deg(view->positions[body].x, view->positions[body].z) + YAW_FROM_LIGHT;
    home->pitch = CLOSE_PITCH;
}

static bool is_eclipsed(const OrreryView *view, uint32_t body) {
    vec3s eye = view->camera.camera.eye, sight = glms_vec3_sub(view->positions[body], eye);
    for (uint32_t other = 0; other < view->spec->links.count; other++) {
        vec3s to_other = glms_vec3_sub(view->positions[other], eye);
        float fraction = glms_vec3_dot(to_other, sight) / glms_vec3_norm2(sight);
        if (other != body && fraction > 0 && fraction < 1 &&
            glms_vec3_distance(to_other, glms_vec3_scale(sight, fraction)) <
                view->spec->bodies[other].radius)
            return true;
    }
    return false;
}

/* Returns the square around a body on the screen, which has no width if it is out of sight. */
static Rect disc_of(const OrreryView *view, uint32_t index, const Ui *ui) {
    const Camera *camera = &view->camera.camera;
    vec3s position = view->positions[index], ahead = glms_vec3_sub(camera->target, camera->eye);
    vec3s up = glms_vec3_cross(ahead, glms_vec3_cross(v3(0, 1, 0), ahead));
    float radius = (float)view->spec->bodies[index].radius * 1.06F;
    vec2s centre, edge;
    if (!world_to_screen(camera, ui, position, &centre) ||
        !world_to_screen(camera, ui, glms_vec3_add(position, glms_vec3_scale_as(up, radius)),
                         &edge) ||
        is_eclipsed(view, index))
        return (Rect){0};
    return rect_of_circle(centre.x, centre.y, glms_vec2_distance(edge, centre));
}

/* A name goes just above its body or just below, and hides no larger body. Returns its frame, which
 * is empty if neither place is free. */
static Rect label_body(const OrreryView *view, uint32_t index, const Rect *discs, Ui *ui) {
    const char *name = translate_scene_text(view->spec->bodies[index].label);
    Rect disc = discs[index], frame = world_label_size(ui, name, 0);
    frame.x = round(disc.x + (disc.width - frame.width) / 2);
    for (int is_below = 0; is_below < 2; is_below++) {
        frame.y =
            round(is_below ? disc.y + disc.height + LABEL_GAP : disc.y - LABEL_GAP - frame.height);
        bool is_free = world_label_fits(ui, frame);
        for (uint32_t other = 0; other < view->spec->links.count; other++)
            is_free &= discs[other].width <= disc.width || other == view->followed ||
                       !rects_overlap(frame, discs[other]);
        if (!is_free) continue;
        world_label_draw(ui, frame, name, 0);
        return frame;
    }
    return (Rect){0};
}

/* Labels the bodies, and returns the one whose disc or label the pointer is on or near. */
static uint32_t label_and_pick(const OrreryView *view, Ui *ui) {
    uint32_t count = view->spec->links.count, nearest = NO_BODY;
    Rect discs[MAX_ORRERY_BODIES];
    for (uint32_t body = 0; body < count; body++) discs[body] = disc_of(view, body, ui);
    double min_gap = ui->device == DEVICE_TOUCH ? FINGER_PICK_RADIUS : PICK_RADIUS;
    for (uint32_t body = 0; body < count; body++) {
        Rect disc = discs[body], centre = rect_centred(disc, 0, 0);
        if (disc.width == 0) continue;
        ui_report_target(ui, FORMAT("body %s", view->spec->links.names[body]), centre.x, centre.y);
        double gap = hypot(ui->pointer_x - centre.x, ui->pointer_y - centre.y) - disc.width / 2;
        if ((view->shows_labels || body == view->pointed_at) &&
            rect_contains(label_body(view, body, discs, ui), ui->pointer_x, ui->pointer_y))
            gap = fmin(gap, 0);
        if (gap < min_gap) min_gap = gap, nearest = body;
    }
    return nearest;
}

/* This counts as the Follow command, which ends the tip about following. */
static void pick(OrreryView *view, uint32_t body, Ui *ui) {
    orrery_follow(view, body);
    ui->command = BIND_FOLLOW;
}

bool orrery_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame, (void)action;
    OrreryView *view = self;
    uint32_t nearest = label_and_pick(view, ui);
    if (ui_command(ui, BIND_OVERVIEW)) orrery_follow(view, NO_BODY);
    int numbered = ui_digit(ui, view->spec->links.count, 0);
    if (numbered >= 0) pick(view, (uint32_t)numbered, ui);
    /* Bodies move during a click, so keep the one that was under the pointer at the press. */
    if (!ui->drag.id)
        view->pointed_at =
            ui->pointer_is_taken || ui->is_disabled || ui->pointer_x < 0 ? NO_BODY : nearest;
    bool is_selectable = view->pointed_at != NO_BODY && view->pointed_at != view->followed;
    if (is_selectable) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(&view->camera, ui) && is_selectable) pick(view, view->pointed_at, ui);
    orbit_camera_move_keys(&view->camera, ui);
    return false;
}
