#include "client/window/views/orrery/draw.h"

enum { TRAIL_SIDES = 90 };

/* An upright window has spare height, which a steeper view uses to space out the orbits. */
static void frame_all(OrreryView *view, const ViewFrame *frame, double aspect) {
    OrbitCamera *camera = &view->camera;
    bool is_upright = aspect < 1;
    /* A disc leaves the corners of its bounding box empty, so a smaller box is enough. */
    vec3s half = glms_vec3_scale(is_upright ? v3(0.88, 0.02, 0.92) : v3(0.8, 0.08, 0.74),
                                 (float)view->reach);
    camera->home.pitch = is_upright ? UPRIGHT_PITCH : OVERVIEW_PITCH;
    orbit_camera_follow(camera, NO_BODY, v3_splat(0));
    orbit_camera_fit(camera, (Bounds){glms_vec3_negate(half), half}, frame, aspect);
    camera->min_distance = 0.2 * view->reach;
}

/* Returns the side of the largest square in an open area, as a fraction of the window's height. */
static double square_in(Rect open, double aspect) {
    return fmax(fmin(open.width * aspect, open.height), 0.05);
}

/* The body is as near the middle of the window as the cards allow. */
static void frame_followed(OrreryView *view, const ViewFrame *frame, double aspect) {
    OrbitCamera *camera = &view->camera;
    const OrreryBody *body = &view->spec->bodies[view->followed];
    const OpenSpace *open = &frame->open;
    Rect space =
        square_in(open->wide, aspect) >= square_in(open->tall, aspect) ? open->wide : open->tall;
    double radius = fmax(1.6 * body->radius, body->rings.outer);
    double slope = tan(camera->field_of_view * PI / 360);
    double distance = fmax(fmax(7.5 * body->radius, 4.2 * body->rings.outer),
                           radius / slope / square_in(space, aspect));
    double half_height = radius / (2 * slope * distance), half_width = half_height / aspect;
    orbit_camera_follow(camera, (int)view->followed, view->positions[view->followed]);
    camera->home.distance = distance;
    camera->home.shift_x =
        2 * fmin(fmax(0.5, space.x + half_width), space.x + space.width - half_width) - 1;
    camera->home.shift_y =
        1 - 2 * fmin(fmax(0.5, space.y + half_height), space.y + space.height - half_height);
    camera->min_distance = fmax(3.2 * body->radius, 1.3 * body->rings.outer);
}

static void aim_camera(OrreryView *view, const ViewFrame *frame, DrawList *list) {
    OrbitCamera *camera = &view->camera;
    double reach = view->reach;
    (view->followed == NO_BODY ? frame_all : frame_followed)(view, frame, list->camera.aspect);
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

void orrery_draw(void *self, const ViewFrame *frame, DrawList *list) {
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
