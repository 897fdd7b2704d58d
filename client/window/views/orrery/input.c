#include "client/window/views/orrery/input.h"

#include "client/window/ui/labels.h"
#include "client/window/views/base/world_labels.h"

enum { PICK_RADIUS = 10, FINGER_PICK_RADIUS = CONTROL_HEIGHT / 2 };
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

/* Labels a body, and returns the pointer's distance from its disc or its label. */
static double label_body(const OrreryView *view, uint32_t index, WorldLabels *labels, Ui *ui) {
    const OrreryBody *body = &view->spec->bodies[index];
    const Camera *camera = &labels->camera;
    vec3s position = view->positions[index], ahead = glms_vec3_sub(camera->target, camera->eye);
    vec3s up = glms_vec3_cross(ahead, glms_vec3_cross(v3(0, 1, 0), ahead));
    vec3s top = glms_vec3_add(position, glms_vec3_scale_as(up, (float)body->radius * 1.06F));
    vec2s centre, edge, pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}};
    if (!world_to_screen(camera, ui, position, &centre) ||
        !world_to_screen(camera, ui, top, &edge) || is_eclipsed(view, index))
        return INFINITY;
    ui_report_target(ui, FORMAT("body %s", view->spec->links.names[index]), centre.x, centre.y);
    if (view->shows_labels || index == view->pointed_at) {
        Rect label = world_label_add(labels, ui, top, translate_scene_text(body->label), 0);
        if (rect_contains(label, pointer.x, pointer.y)) return 0;
    }
    return fmax(glms_vec2_distance(pointer, centre) - glms_vec2_distance(edge, centre), 0);
}

bool orrery_handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame, (void)action;
    OrreryView *view = self;
    WorldLabels labels = {.camera = view->camera.camera};
    uint32_t nearest = NO_BODY;
    double min_gap = ui->device == DEVICE_TOUCH ? FINGER_PICK_RADIUS : PICK_RADIUS;
    for (uint32_t body = 0; body < view->spec->links.count; body++) {
        double gap = label_body(view, body, &labels, ui);
        if (gap < min_gap) min_gap = gap, nearest = body;
    }
    if (ui_command(ui, BIND_OVERVIEW)) orrery_follow(view, NO_BODY);
    int numbered = ui_digit(ui, view->spec->links.count, 0);
    if (numbered >= 0) orrery_follow(view, (uint32_t)numbered);
    /* Bodies move during a click, so keep the one that was under the pointer at the press. */
    if (!ui->drag.id)
        view->pointed_at = ui->pointer_is_taken || ui->is_disabled || ui->pointer_x < 0 ? NO_BODY : nearest;
    bool is_selectable = view->pointed_at != NO_BODY && view->pointed_at != view->followed;
    if (is_selectable) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(&view->camera, ui) && is_selectable) {
        orrery_follow(view, view->pointed_at);
        ui->command = BIND_FOLLOW;
    }
    orbit_camera_move_keys(&view->camera, ui);
    return false;
}
