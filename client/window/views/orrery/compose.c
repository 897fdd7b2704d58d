#include "client/window/views/orrery/view_state.h"

enum { TRAIL_SIDES = 90 };

static void aim_camera(Heavens *heavens, const ViewMoment *moment, Stage *stage) {
    OrbitCamera *camera = &heavens->camera;
    double reach = heavens->reach;
    if (heavens->followed == NO_ORB) {
        /* A disc leaves the corners of its box empty, so a smaller box will do. */
        vec3s half = v3(0.8 * reach, 0.08 * reach, 0.74 * reach);
        orbit_camera_follow(camera, NO_ORB, cube_of(0));
        orbit_camera_frame(camera, (Region){glms_vec3_negate(half), half}, moment,
                           stage->camera.aspect);
        camera->nearest = 0.2 * reach;
    } else {
        const Orb *orb = &heavens->system->orbs[heavens->followed];
        orbit_camera_follow(camera, (int)heavens->followed, heavens->places[heavens->followed]);
        camera->home.distance = fmax(7.5 * orb->radius, 4.2 * orb->rings.outer);
        camera->home.shift = camera->home.rise = 0;
        camera->nearest = fmax(3.2 * orb->radius, 1.3 * orb->rings.outer);
    }
    camera->farthest = 8 * reach;
    orbit_camera_aim(camera, moment, stage);
    stage->camera.near_plane = camera->shown.distance / 20;
    stage->camera.far_plane = camera->shown.distance + 4 * reach;
}

/* +Y goes to the pole, and +X as near to `towards` as that allows. */
static mat4s pose_about(Vec3 pole, Vec3 towards, vec3s place, double scale) {
    Vec3 up = vec_unit(pole), right = vec_unit(vec_project(towards, up));
    if (vec_is_zero(right)) right = orbit_derived_axis(up);
    Vec3 axes[] = {right, up, vec_cross(right, up)};
    mat4s pose = glms_translate_make(place);
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        pose.col[i] = glms_vec4(point_of(vec_scale(axes[i], scale)), 0);
    return pose;
}

/* It stands behind the body, so that it shows around the edge and does not veil the face. */
static void add_glow(const Heavens *heavens, Stage *stage, vec3s place, double radius, Prop glow) {
    vec3s away = glms_vec3_sub(place, stage->camera.eye);
    double distance = glms_vec3_norm(away);
    if (distance < 1.2 * radius) return;
    double stretch = distance / (distance - radius);
    glow.mesh = &heavens->halo;
    glow.pose = placed(glms_vec3_muladds(away, (float)stretch, stage->camera.eye),
                       cube_of(radius * stretch));
    glow.transparency = lerp(1, glow.transparency, ease(1.2, 2, distance / radius));
    glow.is_halo = true;
    stage_add(stage, glow);
}

static void add_glows(const Heavens *heavens, Stage *stage, const Orb *orb, vec3s place) {
    vec3s colour = rgb(orb->colour), markings = rgb(orb->markings);
    if (orb->surface == SURFACE_STAR) {
        add_glow(heavens, stage, place, 3.2 * orb->radius,
                 (Prop){.tint = markings, .transparency = 0.72, .self_lit = 1});
        add_glow(heavens, stage, place, 1.9 * orb->radius, (Prop){.tint = markings, .self_lit = 1});
        add_glow(heavens, stage, place, 1.45 * orb->radius, (Prop){.tint = colour, .self_lit = 1});
    } else if (orb->surface == SURFACE_CONTINENTS || orb->surface == SURFACE_CLOUDS) {
        add_glow(heavens, stage, place, 1.3 * orb->radius,
                 (Prop){.tint = blend(colour, rgb(0xBFE6FF), 0.5), .self_lit = 0.25});
    }
}

static void add_orb(Heavens *heavens, uint32_t index, Stage *stage) {
    const Orb *orb = &heavens->system->orbs[index];
    Globe *globe = &heavens->globes[index];
    vec3s place = heavens->places[index];
    Vec3 pole = orb->orbit.axis;
    Basis turned = orbit_orientation(&orb->orbit, heavens->time);
    Vec3 meridian = basis_to_world(&turned, orbit_derived_axis(vec_unit(pole)));
    /* The light comes from the centre, so it cannot fall on what stands there. */
    bool shines = orb->surface == SURFACE_STAR || vec_is_zero(orb->orbit.arm);
    double distance = fmax(glms_vec3_distance(place, stage->camera.eye), orb->radius);
    bool is_offered = index == heavens->pointed_at && index != heavens->followed;
    stage_add(stage,
              (Prop){globe_ball(globe, orb->radius / distance),
                     pose_about(pole, meridian, place, orb->radius), .glow = is_offered ? 0.5 : 0,
                     .gloss = orb->surface == SURFACE_CONTINENTS ? 0.6 : 0,
                     .self_lit = shines ? 1 : 0.04});
    add_glows(heavens, stage, orb, place);
    if (orb->rings.outer > 0)
        stage_add(stage,
                  (Prop){&globe->rings, pose_about(pole, vec(place.x, place.y, place.z), place, 1),
                         .transparency = 0.1, .self_lit = 1});
}

/* The whole orbit is faint, and the part that the body has just left is bright. Like the body's
 * place it is a function of the time, so it is right at once for someone who has just come. */
static void add_trail(const Heavens *heavens, uint32_t index, Stage *stage) {
    const Orb *orb = &heavens->system->orbs[index];
    if (vec_is_zero(orb->orbit.arm)) return;
    Vec3 arm = orbit_offset(&orb->orbit, heavens->time);
    vec3s from = heavens->places[index], centre = glms_vec3_sub(from, point_of(arm));
    double rate = orb->orbit.rate * heavens->trail_speed;
    double bright_degrees = fmin(19 * sqrt(fabs(rate)), 330) + 1;
    vec3s colour = blend(rgb(orb->colour), cube_of(1), 0.25);
    Stroke before = {colour, 2.4, .transparency = 0.15};
    for (int side = 1; side <= TRAIL_SIDES; side++) {
        double behind = 360.0 * side / TRAIL_SIDES, faded = ease(0, bright_degrees, behind);
        Vec3 swung = vec_rotate(arm, orb->orbit.axis, rate < 0 ? behind : -behind);
        vec3s to = glms_vec3_add(centre, point_of(swung));
        Stroke after = {colour, lerp(2.4, 1.1, faded), .transparency = lerp(0.15, 0.84, faded)};
        stage_gradient(stage, from, to, before, after);
        from = to, before = after;
    }
}

void heavens_compose(void *self, const ViewMoment *moment, Stage *stage) {
    Heavens *heavens = self;
    const System *system = heavens->system;
    const Picture *picture = &moment->picture;
    heavens->time = lerp(orrery_time(picture->before), orrery_time(picture->after), picture->share);
    for (uint32_t i = 0; i < system->family.count; i++)
        heavens->places[i] = point_of(system_position(system, i, heavens->time));
    stage->is_space = true;
    aim_camera(heavens, moment, stage);
    heavens->trail_speed = lerp(((const Orrery *)moment->game->state)->speed, heavens->trail_speed,
                                exp(-4 * heavens->camera.last_step));
    for (uint32_t i = 0; i < system->family.count; i++) {
        add_orb(heavens, i, stage);
        if (heavens->shows_trails) add_trail(heavens, i, stage);
    }
}
