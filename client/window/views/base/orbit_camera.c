#include "client/window/views/base/orbit_camera.h"

static const double DEGREES_PER_UNIT = 0.3, DEGREES_PER_SECOND = 90, MAX_PITCH = 89;
static const double ZOOM_PER_STEP = 0.14, ZOOM_PER_SECOND = 1.4;
/* These are the time constants of the smoothing, in seconds. */
static const double TURN_EASE = 0.06, MOVE_EASE = 0.16;

OrbitCamera orbit_camera_make(double yaw, double pitch, double distance) {
    return (OrbitCamera){.home = {.yaw = yaw, .pitch = pitch, .distance = distance},
                         .field_of_view = 40,
                         .min_pitch = 4,
                         .min_distance = 3,
                         .max_distance = 150};
}

static Camera camera_at(Viewpoint from, double field_of_view, double aspect) {
    double yaw = from.yaw * PI / 180,
           pitch = fmin(fmax(from.pitch, -MAX_PITCH), MAX_PITCH) * PI / 180;
    double level = from.distance * cos(pitch);
    return (Camera){
        v3_offset(from.target, -level * sin(yaw), from.distance * sin(pitch), -level * cos(yaw)),
        from.target,
        field_of_view,
        aspect,
        from.shift_x,
        .shift_y = from.shift_y};
}

/* Finds the screen area that the bounds cover. Returns false if a corner is behind the camera. */
static bool screen_extent(Bounds bounds, const Camera *camera, Rect *outline) {
    vec2s low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}}, at;
    for (int i = 0; i < 8; i++) {
        vec3s corner = {{(i & 1 ? bounds.high : bounds.low).x, (i & 2 ? bounds.high : bounds.low).y,
                         (i & 4 ? bounds.high : bounds.low).z}};
        if (!camera_project(camera, corner, &at)) return false;
        low = glms_vec2_minv(low, at);
        high = glms_vec2_maxv(high, at);
    }
    *outline = (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
    return true;
}

/* Returns the start of a span that is as near the screen's centre as its space allows. */
static double centred(double length, double space_start, double space_length) {
    return fmin(fmax((1 - length) / 2, space_start), space_start + space_length - length);
}

/* Finds the least distance by bisection, and shifts the image into the space. */
static Viewpoint fit_viewpoint(const OrbitCamera *orbit, Bounds bounds, Rect space, double aspect) {
    Viewpoint trial = {v3_lerp(bounds.low, bounds.high, 0.5), orbit->home.yaw,
                       .pitch = orbit->home.pitch};
    Viewpoint best = trial;
    double too_near = 0;
    best.distance = 32 * fmax(glms_vec3_distance(bounds.low, bounds.high), 1);
    for (int i = 0; i < 16; i++) {
        trial.distance = (too_near + best.distance) / 2;
        Camera camera = camera_at(trial, orbit->field_of_view, aspect);
        Rect outline;
        if (!screen_extent(bounds, &camera, &outline) || outline.width > space.width ||
            outline.height > space.height) {
            too_near = trial.distance;
            continue;
        }
        best.distance = trial.distance;
        best.shift_x = 2 * (centred(outline.width, space.x, space.width) - outline.x);
        best.shift_y = 2 * (outline.y - centred(outline.height, space.y, space.height));
    }
    return best;
}

void orbit_camera_fit(OrbitCamera *orbit, Bounds bounds, const ViewFrame *frame, double aspect) {
    Viewpoint wide = fit_viewpoint(orbit, bounds, frame->open.wide, aspect),
              tall = fit_viewpoint(orbit, bounds, frame->open.tall, aspect);
    orbit->home = wide.distance <= tall.distance ? wide : tall;
}

void orbit_camera_follow(OrbitCamera *orbit, int subject, vec3s at) {
    if (subject == orbit->subject)
        orbit->current.target =
            glms_vec3_add(orbit->current.target, glms_vec3_sub(at, orbit->home.target));
    orbit->subject = subject;
    orbit->home.target = at;
}

static Viewpoint wanted_viewpoint(OrbitCamera *orbit) {
    Viewpoint wanted = orbit->home;
    /* The limits never exclude the home viewpoint. */
    orbit->user_pitch = fmin(fmax(orbit->user_pitch, fmin(orbit->min_pitch - wanted.pitch, 0)),
                             MAX_PITCH - wanted.pitch);
    orbit->zoom = fmin(fmax(orbit->zoom, fmin(log(orbit->min_distance / wanted.distance), 0)),
                       fmax(log(orbit->max_distance / wanted.distance), 0));
    wanted.yaw += orbit->user_yaw;
    wanted.pitch += orbit->user_pitch;
    wanted.distance *= exp(orbit->zoom);
    return wanted;
}

void orbit_camera_update(OrbitCamera *orbit, const ViewFrame *frame, DrawList *list) {
    Viewpoint wanted = wanted_viewpoint(orbit), *shown = &orbit->current;
    if (!orbit->has_started || list->reduces_motion) *shown = wanted;
    orbit->last_step = orbit->has_started ? frame->seconds - orbit->seconds : 0;
    orbit->seconds = frame->seconds;
    orbit->has_started = true;

    double turn = 1 - exp(-orbit->last_step / TURN_EASE),
           move = 1 - exp(-orbit->last_step / MOVE_EASE);
    shown->yaw += remainder(wanted.yaw - shown->yaw, 360) * turn;
    shown->pitch += (wanted.pitch - shown->pitch) * turn;
    shown->distance *= pow(wanted.distance / shown->distance, move);
    shown->target = v3_lerp(shown->target, wanted.target, move);
    shown->shift_x += (wanted.shift_x - shown->shift_x) * move;
    shown->shift_y += (wanted.shift_y - shown->shift_y) * move;

    Camera camera = camera_at(*shown, orbit->field_of_view, list->camera.aspect),
           at_rest = camera_at(wanted, orbit->field_of_view, camera.aspect);
    double left = glms_vec3_distance(camera.eye, at_rest.eye) / wanted.distance +
                  hypot(wanted.shift_x - shown->shift_x, wanted.shift_y - shown->shift_y);
    if (left > 0.002) list->is_moving = true;
    camera.shift_x += list->camera.shift_x;
    camera.near_plane = list->camera.near_plane;
    camera.far_plane = list->camera.far_plane;
    list->camera = orbit->camera = camera;
}

bool orbit_camera_handle(OrbitCamera *orbit, Ui *ui) {
    PointerDrag left = ui_world_drag(ui, "orbit camera", POINTER_LEFT),
                right = ui_world_drag(ui, "orbit camera", POINTER_RIGHT);
    orbit->user_yaw += (left.dx + right.dx) * DEGREES_PER_UNIT;
    orbit->user_pitch += (left.dy + right.dy) * DEGREES_PER_UNIT;
    orbit->zoom += ui_world_scrolled(ui) * ZOOM_PER_STEP - log(ui_world_pinch(ui));
    orbit->user_yaw -= ui_sticks(ui).look_right * DEGREES_PER_SECOND * orbit->last_step;
    orbit->user_pitch += ui_sticks(ui).look_up * DEGREES_PER_SECOND * orbit->last_step;
    if (ui_command(ui, BIND_CAMERA)) orbit_camera_reset(orbit);
    return left.was_click;
}

void orbit_camera_move_keys(OrbitCamera *orbit, Ui *ui) {
    HeldKeys keys = ui_held_keys(ui);
    orbit->user_yaw -= keys.x * DEGREES_PER_SECOND * orbit->last_step;
    orbit->user_pitch += keys.z * DEGREES_PER_SECOND * orbit->last_step;
    orbit_camera_zoom_keys(orbit, ui);
}

void orbit_camera_zoom_keys(OrbitCamera *orbit, Ui *ui) {
    orbit->zoom -= ui_held_axis(ui, BIND_LESS, BIND_MORE) * ZOOM_PER_SECOND * orbit->last_step;
}

void orbit_camera_turn_keys(OrbitCamera *orbit, Ui *ui) {
    orbit->user_yaw +=
        ui_held_axis(ui, BIND_LOOK_DOWN, BIND_LOOK_UP) * DEGREES_PER_SECOND * orbit->last_step;
}

void orbit_camera_reset(OrbitCamera *orbit) {
    orbit->user_yaw = orbit->user_pitch = orbit->zoom = 0;
}
