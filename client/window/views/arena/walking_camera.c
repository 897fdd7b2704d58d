#include "client/window/views/arena/walking_camera.h"

/* These are in metres. The camera collides as a sphere that contains its near plane. */
static const double CAMERA_RADIUS = 0.09, BOOM_CAMERA_RADIUS = 0.22, BOOM = 6, BOOM_RISE = 0.3;
static const double FOCUS = 6, SHADOW_REACH = 26, FAR_PLANE = 600;

static const double FLYING_SPEED = 9;

/* These are in degrees. A camera cannot look straight up or down. */
static const double MAX_PITCH = 89.5, LOOKING_DOWN = 14;
/* A held key or a fully tilted stick turns as fast as this many mouse counts per second. */
static const double COUNTS_PER_SECOND = 700;

static Vec3 direction_of(double yaw, double pitch) {
    return vec_rotate_y(vec(0, -sin_deg(pitch), cos_deg(pitch)), yaw);
}

static MouseLook look_towards(double yaw, double pitch) {
    return (MouseLook){yaw, pitch, yaw, pitch};
}

static void switch_mode(WalkingCamera *walking, WalkingMode mode) {
    if (mode == walking->mode) return;
    walking->mode = mode;
    walking->velocity = VEC_ZERO;
    walking->boom = 0;
    if (walking->is_playing) return;
    walking->look = mode == WALKING_FLYING ? look_towards(walking->yaw, walking->pitch)
                                           : look_towards(0, LOOKING_DOWN);
}

void walking_camera_set_mode(WalkingCamera *walking, WalkingMode mode, uint32_t seat) {
    walking->wanted = mode;
    walking->seat = seat;
}

static void begin(WalkingCamera *walking, const ViewFrame *frame, const DrawContext *context) {
    Vec3 spawn = context->spec->spawns[0];
    double height = tuned_values(context->render)->eye_height;
    *walking =
        (WalkingCamera){.wanted = frame->may_play ? WALKING_FIRST_PERSON : WALKING_THIRD_PERSON,
                        .mode = WALKING_FIRST_PERSON,
                        .has_started = true,
                        .is_playing = frame->may_play,
                        .eye = vec_mul_add(spawn, VEC_UP, height)};
}

static void turn(WalkingCamera *walking, const ViewFrame *frame, const DrawContext *context) {
    if (walking->is_playing && context->is_paused) return;
    MoverParams values = *tuned_values(context->render);
    if (!walking->is_playing) {
        values.least_pitch = -MAX_PITCH;
        values.most_pitch = MAX_PITCH;
        values.look_rate = TICKS_PER_SECOND;
    }
    double speed = context->settings->mouse_speed;
    double counts = COUNTS_PER_SECOND * context->step;
    mouse_look_turn(&walking->look, &values,
                    speed * (frame->mouse_motion.right + walking->turning * counts),
                    (context->settings->inverts_mouse ? -speed : speed) *
                        (frame->mouse_motion.up + walking->tilting * counts / 2));
    mouse_look_update(&walking->look, &values, context->step);
}

/* The flying camera passes through walls, but not under the floor. */
static void fly(WalkingCamera *walking, const DrawContext *context) {
    Vec3 wanted = vec_rotate_y(vec(walking->thrust.x, walking->thrust.y, 0), walking->yaw);
    wanted = vec_mul_add(wanted, direction_of(walking->yaw, walking->pitch), walking->thrust.z);
    walking->velocity = vec_lerp(walking->velocity, vec_scale(wanted, FLYING_SPEED),
                                 smoothing_factor(context, 0.1));
    Vec3 eye = vec_mul_add(walking->eye, walking->velocity, context->step);
    const Level *level = &context->spec->level;
    Aabb sky = aabb_expand(level->aabb, FAR_PLANE / 4);
    sky.min.y = level->has_floor ? BOOM_CAMERA_RADIUS : level->aabb.min.y - FOCUS;
    walking->eye =
        is_inside_world(eye) ? vec(eye.x, clamp(eye.y, sky.min.y, sky.max.y), eye.z) : walking->eye;
}

/* The inside of a walker is always free of solids, so the camera is swept outwards from there. */
static Vec3 reach_from_inside(Vec3 foot, Vec3 wanted, double lens, const DrawContext *context) {
    Vec3 inside = vec_mul_add(foot, VEC_UP, MOVER_RADIUS);
    double share = fmin(sweep_level_and_doors(context->spec, context->render, inside, wanted, lens),
                        sweep_crates(context->spec, context->render, inside, wanted, lens));
    return vec_lerp(inside, wanted, share);
}

/* A wall pushes the third-person camera in at once, and it moves out again smoothly. */
static void trail_behind(WalkingCamera *walking, Vec3 foot, Vec3 head, const DrawContext *context) {
    Vec3 pivot =
        reach_from_inside(foot, vec_mul_add(head, VEC_UP, BOOM_RISE), BOOM_CAMERA_RADIUS, context);
    /* Stay a little below any obstacle, so that the camera can slide along a ceiling. */
    pivot.y -= CAMERA_RADIUS;
    Vec3 back = vec_scale(direction_of(walking->yaw, walking->pitch), -1);
    double room = BOOM * sweep_level_and_doors(context->spec, context->render, pivot,
                                               vec_mul_add(pivot, back, BOOM), BOOM_CAMERA_RADIUS);
    walking->boom = fmin(lerp(walking->boom, room, smoothing_factor(context, 0.15)), room);
    walking->eye = vec_mul_add(pivot, back, walking->boom);
}

/* Returns the field of view. */
static double follow(WalkingCamera *walking, const Actor *actor, const WalkEffects *effects,
                     DrawContext *context) {
    const MoverParams *values = tuned_values(context->render);
    Vec3 foot = vec_from_v3(actor->foot);
    Vec3 head = vec_mul_add(foot, VEC_UP, values->eye_height + effects->all[walking->seat].lag);
    if (walking->mode == WALKING_THIRD_PERSON) {
        trail_behind(walking, foot, head, context);
        return values->field_of_view;
    }
    ViewOffset sway = walk_effects_view_offset(effects, walking->seat, context);
    head = vec_add(head, vec_rotate_y(vec(sway.right, sway.up, 0), walking->yaw));
    walking->eye = reach_from_inside(foot, head, CAMERA_RADIUS, context);
    context->first_person_seat = walking->seat;
    return sway.field_of_view;
}

static void set_camera(const WalkingCamera *walking, double field_of_view, DrawList *draw_list) {
    Camera *camera = &draw_list->camera;
    double half_height = tan(field_of_view * PI / 360), half_width = half_height * camera->aspect;
    camera->eye = v3_from_vec(walking->eye);
    camera->target =
        v3_from_vec(vec_mul_add(walking->eye, direction_of(walking->yaw, walking->pitch), FOCUS));
    camera->field_of_view = field_of_view;
    camera->near_plane = 0.9 * CAMERA_RADIUS / vec_length(vec(half_width, half_height, 1));
    camera->far_plane = FAR_PLANE;
    draw_list->shadow_radius = SHADOW_REACH;
    draw_list->shadow_centre = v3_from_vec(
        vec_mul_add(walking->eye, direction_of(walking->yaw, walking->pitch), SHADOW_REACH / 2));
}

static Actor *choose_subject(WalkingCamera *walking, Actors *actors, const DrawContext *context) {
    if (walking->is_playing)
        walking->seat = context->render->seat;
    else if (!actor_in_seat(actors, walking->seat))
        walking->seat = actors_next_player(actors, NO_SEAT);
    bool is_there = actor_in_seat(actors, walking->seat) != NULL;
    switch_mode(walking, is_there || walking->is_playing ? walking->wanted : WALKING_FLYING);
    return is_there && walking->mode != WALKING_FLYING ? &actors->all[walking->seat] : NULL;
}

void walking_camera_update(WalkingCamera *walking, Actors *actors, const WalkEffects *effects,
                           const ViewFrame *frame, DrawContext *context) {
    if (!walking->has_started || walking->is_playing != frame->may_play)
        begin(walking, frame, context);
    if (context->is_first && walking->is_playing) walking->look = (MouseLook){0};
    Actor *subject = choose_subject(walking, actors, context);
    turn(walking, frame, context);

    MouseLook look = walking->look;
    if (subject && walking->is_playing) {
        subject->yaw = look.yaw;
        subject->pitch = look.pitch;
    } else if (subject) {
        look = walking->mode == WALKING_FIRST_PERSON
                   ? look_towards(subject->yaw, subject->pitch)
                   : look_towards(subject->yaw + look.yaw, look.pitch);
    }
    walking->yaw = degrees_wrap(look.yaw);
    walking->pitch = clamp(look.pitch, -MAX_PITCH, MAX_PITCH);

    double field_of_view = tuned_values(context->render)->field_of_view;
    if (subject) field_of_view = follow(walking, subject, effects, context);
    if (walking->mode == WALKING_FLYING) fly(walking, context);
    set_camera(walking,
               clamp(field_of_view + context->settings->field_of_view - DEFAULT_FOV, 20, 150),
               context->draw_list);
    walking->camera = context->draw_list->camera;
}
