#include "client/window/views/orrery/view_state.h"

enum { TRAIL_SIDES = 90 };

static void aim_camera(OrreryView *view, const ViewFrame *frame, DrawList *draw_list) {
    OrbitCamera *camera = &view->camera;
    double reach = view->reach;
    if (view->followed == NO_ORB) {
        /* A disc leaves the corners of its box empty, so a smaller box will do. */
        vec3s half = v3(0.8 * reach, 0.08 * reach, 0.74 * reach);
        orbit_camera_follow(camera, NO_ORB, v3_splat(0));
        orbit_camera_fit(camera, (Bounds){glms_vec3_negate(half), half}, frame,
                         draw_list->camera.aspect);
        camera->min_distance = 0.2 * reach;
    } else {
        const OrreryBody *orb = &view->system->bodies[view->followed];
        orbit_camera_follow(camera, (int)view->followed, view->places[view->followed]);
        camera->home.distance = fmax(7.5 * orb->radius, 4.2 * orb->rings.outer);
        camera->home.shift_x = camera->home.shift_y = 0;
        camera->min_distance = fmax(3.2 * orb->radius, 1.3 * orb->rings.outer);
    }
    camera->max_distance = 8 * reach;
    orbit_camera_update(camera, frame, draw_list);
    draw_list->camera.near_plane = camera->current.distance / 20;
    draw_list->camera.far_plane = camera->current.distance + 4 * reach;
}

/* +Y goes to the pole, and +X as near to `towards` as that allows. */
static mat4s pose_about(Vec3 pole, Vec3 towards, vec3s place, double scale) {
    Vec3 up = vec_normalize(pole), right = vec_normalize(vec_project_plane(towards, up));
    if (vec_is_zero(right)) right = orbit_default_axis(up);
    Vec3 axes[] = {right, up, vec_cross(right, up)};
    mat4s pose = glms_translate_make(place);
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        pose.col[i] = glms_vec4(v3_from_vec(vec_scale(axes[i], scale)), 0);
    return pose;
}

/* It stands behind the body, so that it shows around the edge and does not veil the face. */
static void add_glow(const OrreryView *view, DrawList *draw_list, vec3s place, double radius,
                     DrawItem glow) {
    vec3s away = glms_vec3_sub(place, draw_list->camera.eye);
    double distance = glms_vec3_norm(away);
    if (distance < 1.2 * radius) return;
    double stretch = distance / (distance - radius);
    glow.mesh = &view->halo;
    glow.pose = matrix_ts(glms_vec3_muladds(away, (float)stretch, draw_list->camera.eye),
                          v3_splat(radius * stretch));
    glow.transparency = lerp(1, glow.transparency, smoothstep(1.2, 2, distance / radius));
    glow.is_halo = true;
    draw_list_add(draw_list, glow);
}

static void add_glows(const OrreryView *view, DrawList *draw_list, const OrreryBody *orb,
                      vec3s place) {
    vec3s colour = rgb(orb->colour), markings = rgb(orb->markings);
    if (orb->surface == SURFACE_STAR) {
        add_glow(view, draw_list, place, 3.2 * orb->radius,
                 (DrawItem){.tint = markings, .transparency = 0.72, .emission = 1});
        add_glow(view, draw_list, place, 1.9 * orb->radius,
                 (DrawItem){.tint = markings, .emission = 1});
        add_glow(view, draw_list, place, 1.45 * orb->radius,
                 (DrawItem){.tint = colour, .emission = 1});
    } else if (orb->surface == SURFACE_CONTINENTS || orb->surface == SURFACE_CLOUDS) {
        add_glow(view, draw_list, place, 1.3 * orb->radius,
                 (DrawItem){.tint = v3_lerp(colour, rgb(0xBFE6FF), 0.5), .emission = 0.25});
    }
}

static void add_orb(OrreryView *view, uint32_t index, DrawList *draw_list) {
    const OrreryBody *orb = &view->system->bodies[index];
    Globe *globe = &view->globes[index];
    vec3s place = view->places[index];
    Vec3 pole = orb->orbit.axis;
    Basis turned = orbit_orientation(&orb->orbit, view->time);
    Vec3 meridian = basis_to_world(&turned, orbit_default_axis(vec_normalize(pole)));
    /* The light comes from the centre, so it cannot fall on what stands there. */
    bool shines = orb->surface == SURFACE_STAR || vec_is_zero(orb->orbit.arm);
    double distance = fmax(glms_vec3_distance(place, draw_list->camera.eye), orb->radius);
    bool is_selectable = index == view->pointed_at && index != view->followed;
    draw_list_add(draw_list, (DrawItem){globe_mesh(globe, orb->radius / distance),
                                        pose_about(pole, meridian, place, orb->radius),
                                        .glow = is_selectable ? 0.5 : 0,
                                        .gloss = orb->surface == SURFACE_CONTINENTS ? 0.6 : 0,
                                        .emission = shines ? 1 : 0.04});
    add_glows(view, draw_list, orb, place);
    if (orb->rings.outer > 0)
        draw_list_add(draw_list,
                      (DrawItem){&globe->rings,
                                 pose_about(pole, vec(place.x, place.y, place.z), place, 1),
                                 .transparency = 0.1, .emission = 1});
}

/* The whole orbit is faint, and the part that the body has just left is bright. Like the body's
 * place it is a function of the time, so it is right at once for someone who has just come. */
static void add_trail(const OrreryView *view, uint32_t index, DrawList *draw_list) {
    const OrreryBody *orb = &view->system->bodies[index];
    if (vec_is_zero(orb->orbit.arm)) return;
    Vec3 arm = orbit_offset(&orb->orbit, view->time);
    vec3s from = view->places[index], centre = glms_vec3_sub(from, v3_from_vec(arm));
    double rate = orb->orbit.rate * view->trail_speed;
    double bright_degrees = fmin(19 * sqrt(fabs(rate)), 330) + 1;
    vec3s colour = v3_lerp(rgb(orb->colour), v3_splat(1), 0.25);
    LineStyle before = {colour, 2.4, .transparency = 0.15};
    for (int side = 1; side <= TRAIL_SIDES; side++) {
        double behind = 360.0 * side / TRAIL_SIDES, faded = smoothstep(0, bright_degrees, behind);
        Vec3 swung = vec_rotate(arm, orb->orbit.axis, rate < 0 ? behind : -behind);
        vec3s to = glms_vec3_add(centre, v3_from_vec(swung));
        LineStyle after = {colour, lerp(2.4, 1.1, faded), .transparency = lerp(0.15, 0.84, faded)};
        draw_list_gradient(draw_list, from, to, before, after);
        from = to, before = after;
    }
}

void orrery_view_draw(void *self, const ViewFrame *frame, DrawList *draw_list) {
    OrreryView *view = self;
    const OrrerySpec *system = view->system;
    const RenderState *render = &frame->render;
    view->time = lerp(orrery_time(render->before), orrery_time(render->after), render->alpha);
    for (uint32_t i = 0; i < system->family.count; i++)
        view->places[i] = v3_from_vec(orrery_position(system, i, view->time));
    draw_list->is_space = true;
    aim_camera(view, frame, draw_list);
    view->trail_speed = lerp(((const OrreryState *)frame->game->state)->speed, view->trail_speed,
                             exp(-4 * view->camera.last_step));
    for (uint32_t i = 0; i < system->family.count; i++) {
        add_orb(view, i, draw_list);
        if (view->shows_trails) add_trail(view, i, draw_list);
    }
}
