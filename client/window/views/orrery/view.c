#include "client/window/views/orrery/view.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/orbit_camera.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/orrery/globe.h"
#include "common/kinds/orrery/state.h"

#include <stdio.h>
#include <stdlib.h>

enum { NO_BODY = NO_PARENT };

/* The overview looks from +Z, which the orbital planes tilt towards, so none is seen edge on. */
enum { OVERVIEW_YAW = 180, OVERVIEW_PITCH = 19 };

typedef struct {
    const OrrerySpec *spec;
    Globe globes[MAX_ORRERY_BODIES];
    Mesh halo;
    double reach; /* the furthest that anything gets from the centre */

    OrbitCamera camera;
    uint32_t followed, pointed_at; /* or NO_BODY */
    bool shows_labels, shows_trails;

    /* These are from the last draw. */
    double time; /* in ticks */
    double trail_speed;
    vec3s positions[MAX_ORRERY_BODIES];
} OrreryView;

enum { TRAIL_SIDES = 90 };

static void aim_camera(OrreryView *view, const ViewFrame *frame, DrawList *list) {
    OrbitCamera *camera = &view->camera;
    double reach = view->reach;
    if (view->followed == NO_BODY) {
        /* A disc leaves the corners of its bounding box empty, so a smaller box is enough. */
        vec3s half = v3(0.8 * reach, 0.08 * reach, 0.74 * reach);
        orbit_camera_follow(camera, NO_BODY, v3_splat(0));
        orbit_camera_fit(camera, (Bounds){glms_vec3_negate(half), half}, frame,
                         list->camera.aspect);
        camera->min_distance = 0.2 * reach;
    } else {
        const OrreryBody *body = &view->spec->bodies[view->followed];
        orbit_camera_follow(camera, (int)view->followed, view->positions[view->followed]);
        camera->home.distance = fmax(7.5 * body->radius, 4.2 * body->rings.outer);
        camera->home.shift_x = camera->home.shift_y = 0;
        camera->min_distance = fmax(3.2 * body->radius, 1.3 * body->rings.outer);
    }
    camera->max_distance = 8 * reach;
    orbit_camera_update(camera, frame, list);
    list->camera.near_plane = camera->current.distance / 20;
    list->camera.far_plane = camera->current.distance + 4 * reach;
}

/* Returns a pose whose +Y is the pole, and whose +X is as close to `towards` as that allows. */
static mat4s pose_about(Vec3 pole, Vec3 towards, vec3s position, double scale) {
    Vec3 up = vec_normalize(pole), right = vec_normalize(vec_project_plane(towards, up));
    if (vec_is_zero(right)) right = orbit_default_axis(up);
    Vec3 axes[] = {right, up, vec_cross(right, up)};
    mat4s pose = glms_translate_make(position);
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        pose.col[i] = glms_vec4(v3_from_vec(vec_scale(axes[i], scale)), 0);
    return pose;
}

/* The glow goes behind the body, so that it shows around the edge without covering the face. */
static void add_glow(const OrreryView *view, DrawList *list, vec3s position, double radius,
                     DrawItem glow) {
    vec3s away = glms_vec3_sub(position, list->camera.eye);
    double distance = glms_vec3_norm(away);
    if (distance < 1.2 * radius) return;
    double stretch = distance / (distance - radius);
    glow.mesh = &view->halo;
    glow.pose = matrix_ts(glms_vec3_muladds(away, (float)stretch, list->camera.eye),
                          v3_splat(radius * stretch));
    glow.transparency = lerp(1, glow.transparency, smoothstep(1.2, 2, distance / radius));
    glow.is_halo = true;
    draw_list_add(list, glow);
}

static void add_glows(const OrreryView *view, DrawList *list, const OrreryBody *body,
                      vec3s position) {
    vec3s colour = rgb(body->colour), markings = rgb(body->markings);
    if (body->surface == SURFACE_STAR) {
        add_glow(view, list, position, 3.2 * body->radius,
                 (DrawItem){.tint = markings, .transparency = 0.72, .emission = 1});
        add_glow(view, list, position, 1.9 * body->radius,
                 (DrawItem){.tint = markings, .emission = 1});
        add_glow(view, list, position, 1.45 * body->radius,
                 (DrawItem){.tint = colour, .emission = 1});
    } else if (body->surface == SURFACE_CONTINENTS || body->surface == SURFACE_CLOUDS) {
        add_glow(view, list, position, 1.3 * body->radius,
                 (DrawItem){.tint = v3_lerp(colour, rgb(0xBFE6FF), 0.5), .emission = 0.25});
    }
}

static void add_body(OrreryView *view, uint32_t index, DrawList *list) {
    const OrreryBody *body = &view->spec->bodies[index];
    Globe *globe = &view->globes[index];
    vec3s position = view->positions[index];
    Vec3 pole = body->orbit.axis;
    Basis turned = orbit_orientation(&body->orbit, view->time);
    Vec3 meridian = basis_to_world(&turned, orbit_default_axis(vec_normalize(pole)));
    /* The light comes from the centre, so a body that is there must be emissive. */
    bool shines = body->surface == SURFACE_STAR || vec_is_zero(body->orbit.arm);
    double distance = fmax(glms_vec3_distance(position, list->camera.eye), body->radius);
    bool is_selectable = index == view->pointed_at && index != view->followed;
    draw_list_add(list, (DrawItem){globe_mesh(globe, body->radius / distance),
                                   pose_about(pole, meridian, position, body->radius),
                                   .glow = is_selectable ? 0.5 : 0,
                                   .gloss = body->surface == SURFACE_CONTINENTS ? 0.6 : 0,
                                   .emission = shines ? 1 : 0.04});
    add_glows(view, list, body, position);
    if (body->rings.outer > 0)
        draw_list_add(list, (DrawItem){&globe->rings,
                                       pose_about(pole, vec_from_v3(position), position, 1),
                                       .transparency = 0.1, .emission = 1});
}

/* The whole orbit is drawn faintly, and the part just behind the body brightly. The trail is a
 * function of time, so it is complete at once for someone who has just joined. */
static void add_trail(const OrreryView *view, uint32_t index, DrawList *list) {
    const OrreryBody *body = &view->spec->bodies[index];
    if (vec_is_zero(body->orbit.arm)) return;
    Vec3 arm = orbit_offset(&body->orbit, view->time);
    vec3s from = view->positions[index], centre = glms_vec3_sub(from, v3_from_vec(arm));
    double rate = body->orbit.rate * view->trail_speed;
    double bright_degrees = fmin(19 * sqrt(fabs(rate)), 330) + 1;
    vec3s colour = v3_lerp(rgb(body->colour), v3_splat(1), 0.25);
    LineStyle before = {colour, 2.4, .transparency = 0.15};
    for (int side = 1; side <= TRAIL_SIDES; side++) {
        double behind = 360.0 * side / TRAIL_SIDES, faded = smoothstep(0, bright_degrees, behind);
        Vec3 swung = vec_rotate(arm, body->orbit.axis, rate < 0 ? behind : -behind);
        vec3s to = glms_vec3_add(centre, v3_from_vec(swung));
        LineStyle after = {colour, lerp(2.4, 1.1, faded), .transparency = lerp(0.15, 0.84, faded)};
        draw_list_gradient(list, from, to, before, after);
        from = to, before = after;
    }
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    OrreryView *view = self;
    const OrrerySpec *spec = view->spec;
    const RenderState *render = &frame->render;
    view->time = lerp(orrery_time(render->before), orrery_time(render->after), render->alpha);
    for (uint32_t i = 0; i < spec->links.count; i++)
        view->positions[i] = v3_from_vec(orrery_position(spec, i, view->time));
    list->is_space = true;
    aim_camera(view, frame, list);
    view->trail_speed = lerp(((const OrreryState *)frame->game->state)->speed, view->trail_speed,
                             exp(-4 * view->camera.last_step));
    for (uint32_t i = 0; i < spec->links.count; i++) {
        add_body(view, i, list);
        if (view->shows_trails) add_trail(view, i, list);
    }
}

/* Controls and labels. */

enum { SMALL_BUTTON = 28, CHECKBOX_HEIGHT = 24, PICK_RADIUS = 10 };

enum { CLOSE_PITCH = 30, YAW_FROM_LIGHT = 55 };

/* The camera moves to the body's lit side, and then keeps its direction so that phases show. */
static void follow(OrreryView *view, uint32_t body) {
    Viewpoint *home = &view->camera.home;
    view->followed = body;
    orbit_camera_reset(&view->camera);
    home->yaw = OVERVIEW_YAW, home->pitch = OVERVIEW_PITCH;
    if (body == NO_BODY || vec_is_zero(view->spec->bodies[body].orbit.arm)) return;
    home->yaw = atan2_deg(view->positions[body].x, view->positions[body].z) + YAW_FROM_LIGHT;
    home->pitch = CLOSE_PITCH;
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)frame, (void)action;
    OrreryView *view = self;
    bool follows = view->followed != NO_BODY;
    Button all = {"overview", _("All"), .dimmed = !follows, .key = BIND_OVERVIEW};
    if (button(ui, rect_cut_left(bar, 76, GAP), all)) follow(view, NO_BODY);
    if (button(ui, *bar,
               (Button){"follow", follows ? _("Next") : _("Follow"), true, .key = BIND_FOLLOW}))
        follow(view, follows ? (view->followed + 1) % view->spec->links.count : 0);
    return false;
}

static bool speed_controls(const OrrerySpec *spec, const ViewFrame *frame, Ui *ui, Card *card,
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
    Slider def = {.id = "speed",
                  .label = _("Speed of time"),
                  .unit = "×",
                  .min = scale->min,
                  .max = scale->max,
                  .default_value = spec->parameters.time_scale,
                  .step = 0.1,
                  .read_only = !frame->owns_room};
    bool changed = slider(ui, card_row(card, SLIDER_HEIGHT), def, speed);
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
    const OrrerySpec *spec = view->spec;
    const OrreryBody *body = &spec->bodies[view->followed];
    double turning = body->orbit.rate + body->orbit.spin;
    const char *heading = FORMAT(_("Following %s"), translate_scene_text(body->label));
    card_text(ui, card, heading, bold_style(TEXT_BODY, COLOUR_TEXT));
    Buffer text = {0};
    if (body->orbit.rate != 0)
        add_sentence(&text, _("Goes round %s in %.3g s, %.3g m out."),
                     orrery_centre_label(spec, view->followed), 360 / fabs(body->orbit.rate),
                     vec_length(body->orbit.arm));
    if (turning != 0) add_sentence(&text, _("Turns once in %.3g s."), 360 / fabs(turning));
    if (text.size > 0) card_text(ui, card, buffer_text(&text), dim_style(TEXT_SMALL, 3));
    buffer_free(&text);
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    OrreryView *view = self;
    double speed = ((const OrreryState *)frame->game->state)->speed;
    bool changed = speed_controls(view->spec, frame, ui, card, &speed);
    Rect row = card_row(card, CHECKBOX_HEIGHT);
    checkbox(ui, rect_cut_left(&row, row.width / 2, 0), "labels", _("Labels"), &view->shows_labels);
    checkbox(ui, row, "trails", _("Trails"), &view->shows_trails);
    if (view->followed != NO_BODY) describe_followed(view, ui, card);
    *action = (Message){MSG_TUNE, .tune = {orrery_parameters.rows[0].name, speed}};
    return changed;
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

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)frame, (void)action;
    OrreryView *view = self;
    WorldLabels labels = {.camera = view->camera.camera};
    uint32_t nearest = NO_BODY;
    double min_gap = PICK_RADIUS;
    for (uint32_t body = 0; body < view->spec->links.count; body++) {
        double gap = label_body(view, body, &labels, ui);
        if (gap < min_gap) min_gap = gap, nearest = body;
    }
    int numbered = ui_digit(ui, view->spec->links.count, 0);
    if (numbered >= 0) follow(view, (uint32_t)numbered);
    /* Bodies move during a click, so keep the one that was under the pointer at the press. */
    if (!ui->drag.id)
        view->pointed_at = ui->pointer_is_taken || ui->is_disabled ? NO_BODY : nearest;
    bool is_selectable = view->pointed_at != NO_BODY && view->pointed_at != view->followed;
    if (is_selectable) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(&view->camera, ui) && is_selectable) follow(view, view->pointed_at);
    orbit_camera_move_keys(&view->camera, ui);
    return false;
}

static double reach_of(const OrrerySpec *spec) {
    double furthest = 0;
    for (uint32_t i = 0; i < spec->links.count; i++) {
        double reach = fmax(spec->bodies[i].radius, spec->bodies[i].rings.outer);
        for (uint32_t link = i; link != NO_PARENT; link = spec->links.parents[link])
            reach += vec_length(spec->bodies[link].orbit.arm);
        furthest = fmax(furthest, fmax(reach, 3 * spec->bodies[i].radius));
    }
    return furthest;
}

static void *create(const Scene *scene) {
    OrreryView *view = calloc(1, sizeof *view);
    if (!view) return NULL;
    const OrrerySpec *spec = view->spec = scene->spec;
    for (uint32_t i = 0; i < spec->links.count; i++)
        globe_build(&view->globes[i], &spec->bodies[i], spec->links.names[i]);
    MeshBuilder halo = {0};
    mesh_add_sphere(&halo, glms_mat4_identity(), v3_splat(1));
    view->halo = mesh_build(&halo);
    view->reach = reach_of(spec);
    view->camera = orbit_camera_make(OVERVIEW_YAW, OVERVIEW_PITCH, 3 * view->reach);
    view->camera.min_pitch = -89;
    view->followed = view->pointed_at = NO_BODY;
    view->shows_labels = view->shows_trails = true;
    view->trail_speed = spec->parameters.time_scale;
    return view;
}

static void destroy(void *self) {
    OrreryView *view = self;
    for (uint32_t i = 0; i < view->spec->links.count; i++) globe_free(&view->globes[i]);
    mesh_free(&view->halo);
    free(view);
}

static size_t counters(void *self, const ViewFrame *frame, Counter *shown) {
    (void)frame;
    shown[0].name = _("Seconds");
    snprintf(shown[0].text, sizeof shown[0].text, "%.0f",
             floor(((OrreryView *)self)->time / TICKS_PER_SECOND));
    return 1;
}

const View orrery_window_view = {
    .kind = "orrery",
    .heading = N_("Orbits"),
    .controls = {N_(
        "Click a body, or press {follow} or 0 to 9, to follow it; {overview} shows all. Drag or "
        "use the arrows to look around, and the wheel or {less} and {more} to zoom.")},
    .tips =
        (const Tip[]){
            {"follow", {N_("Press {follow} to follow each body in turn")}, .command = BIND_FOLLOW},
            {0}},
    .camera_offset = offsetof(OrreryView, camera),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .counters = counters,
};
