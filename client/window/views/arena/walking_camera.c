#include "client/window/views/arena/walking_camera.h"

/* These are in metres. The camera collides as a sphere that contains its near plane. */
static const double CAMERA_RADIUS = 0.09, BOOM_CAMERA_RADIUS = 0.22, BOOM = 6, BOOM_RISE = 0.3;
static const double TARGET_DISTANCE = 6, SHADOW_RADIUS = 26, FAR_PLANE = 600;

static const double FLYING_SPEED = 9;

/* These are in degrees. A camera cannot look straight up or down. */
static const double MAX_PITCH = 89.5, DEFAULT_PITCH = 14, MAX_FITTED_FOV = 120;
/* A held key or a fully tilted stick turns as fast as this many mouse counts per second. */
static const double COUNTS_PER_SECOND = 700;

/* A finger that moves by one unit turns as far as this many mouse counts. */
static const double COUNTS_PER_UNIT = 1.5;

/* These are logarithms, as `zoom` is. In flight, a pinch moves the camera instead. */
static const double MIN_ZOOM = -0.3, MAX_ZOOM = 1;
static const double METRES_PER_PINCH = 12;

/* After a loss, the eyes sink to this fraction of their height, and look this many degrees down. */
static const double SLUMPED_HEIGHT = 0.45, SLUMPED_PITCH = 25;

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
    walking->boom = walking->zoom = 0;
    if (walking->is_playing) return;
    walking->look = mode == WALKING_FLYING ? look_towards(walking->yaw, walking->pitch)
                                           : look_towards(0, DEFAULT_PITCH);
}

static void begin(WalkingCamera *walking, const ViewFrame *frame, const DrawContext *ctx) {
    Vec3 spawn = ctx->spec->spawns[0];
    double height = mover_params(ctx->render)->eye_height;
    *walking =
        (WalkingCamera){.wanted = frame->may_play ? WALKING_FIRST_PERSON : WALKING_THIRD_PERSON,
                        .mode = WALKING_FIRST_PERSON,
                        .has_started = true,
                        .is_playing = frame->may_play,
                        .eye = vec_mul_add(spawn, VEC_UP, height)};
}

static void turn(WalkingCamera *walking, const ViewFrame *frame, const DrawContext *ctx) {
    MouseMotion motion = {frame->mouse_motion.right + COUNTS_PER_UNIT * walking->dragged.right,
                          frame->mouse_motion.up + COUNTS_PER_UNIT * walking->dragged.up};
    walking->dragged = (MouseMotion){0};
    if (walking->is_playing && ctx->is_paused) return;
    MoverParams params = *mover_params(ctx->render);
    if (!walking->is_playing) {
        params.least_pitch = -MAX_PITCH;
        params.most_pitch = MAX_PITCH;
        params.look_rate = TICKS_PER_SECOND;
    }
    double speed = ctx->settings->mouse_speed;
    double counts = COUNTS_PER_SECOND * ctx->step;
    mouse_look_turn(&walking->look, &params, speed * (motion.right + walking->turning * counts),
                    (ctx->settings->inverts_mouse ? -speed : speed) *
                        (motion.up + walking->tilting * counts / 2));
    mouse_look_update(&walking->look, &params, ctx->step);
}

/* The flying camera passes through walls, but not under the floor. */
static void fly(WalkingCamera *walking, const DrawContext *ctx) {
    Vec3 wanted = vec_rotate_y(vec(walking->thrust.x, walking->thrust.y, 0), walking->yaw);
    wanted = vec_mul_add(wanted, direction_of(walking->yaw, walking->pitch), walking->thrust.z);
    walking->velocity =
        vec_lerp(walking->velocity, vec_scale(wanted, FLYING_SPEED), smoothing(ctx, 0.1));
    Vec3 eye = vec_mul_add(walking->eye, walking->velocity, ctx->step);
    eye = vec_mul_add(eye, direction_of(walking->yaw, walking->pitch),
                      METRES_PER_PINCH * walking->pinched);
    const Level *level = &ctx->spec->level;
    Aabb sky = aabb_expand(level->aabb, FAR_PLANE / 4);
    sky.min.y = level->has_floor ? BOOM_CAMERA_RADIUS : level->aabb.min.y - TARGET_DISTANCE;
    walking->eye =
        is_inside_world(eye) ? vec(eye.x, clamp(eye.y, sky.min.y, sky.max.y), eye.z) : walking->eye;
}

/* The inside of a walker is always free of solids, so the camera is swept outwards from there. */
static Vec3 sweep_from_inside(Vec3 foot, Vec3 wanted, double radius, const DrawContext *ctx) {
    Vec3 inside = vec_mul_add(foot, VEC_UP, MOVER_RADIUS);
    double fraction = fmin(sweep_level(ctx->spec, ctx->render, inside, wanted, radius),
                           sweep_crates(ctx->spec, ctx->render, inside, wanted, radius));
    return vec_lerp(inside, wanted, fraction);
}

/* A wall pushes the third-person camera in at once, and it moves out again smoothly. */
static void follow_from_behind(WalkingCamera *walking, Vec3 foot, Vec3 head,
                               const DrawContext *ctx) {
    Vec3 pivot =
        sweep_from_inside(foot, vec_mul_add(head, VEC_UP, BOOM_RISE), BOOM_CAMERA_RADIUS, ctx);
    /* Stay a little below any obstacle, so that the camera can slide along a ceiling. */
    pivot.y -= CAMERA_RADIUS;
    Vec3 back = vec_scale(direction_of(walking->yaw, walking->pitch), -1);
    double room = BOOM * sweep_level(ctx->spec, ctx->render, pivot, vec_mul_add(pivot, back, BOOM),
                                     BOOM_CAMERA_RADIUS);
    walking->boom = fmin(lerp(walking->boom, room, smoothing(ctx, 0.15)), room);
    walking->eye = vec_mul_add(pivot, back, walking->boom);
}

/* Returns the field of view. */
static double follow(WalkingCamera *walking, const Actor *actor, const WalkEffects *effects,
                     DrawContext *ctx) {
    const MoverParams *params = mover_params(ctx->render);
    Vec3 foot = vec_from_v3(actor->foot);
    double eye_height = params->eye_height * lerp(1, SLUMPED_HEIGHT, ctx->defeat);
    Vec3 head = vec_mul_add(foot, VEC_UP, eye_height + effects->all[walking->seat].lag);
    if (walking->mode == WALKING_THIRD_PERSON) {
        follow_from_behind(walking, foot, head, ctx);
        return params->field_of_view;
    }
    ViewOffset sway = walk_effects_view_offset(effects, walking->seat, ctx);
    head = vec_add(head, vec_rotate_y(vec(sway.right, sway.up, 0), walking->yaw));
    walking->eye = sweep_from_inside(foot, head, CAMERA_RADIUS, ctx);
    ctx->first_person_seat = walking->seat;
    return sway.field_of_view;
}

/* The field of view is that of the window's shorter side, or an upright window would show only a
 * narrow strip. Returns the vertical one. */
static double fit_field_of_view(double degrees, double aspect, double zoom) {
    double fitted = atan(tan(degrees * PI / 360) / fmin(aspect, 1) / exp(zoom)) * 360 / PI;
    return fmin(fitted, fmax(degrees, MAX_FITTED_FOV));
}

static void set_camera(const WalkingCamera *walking, double wanted_field, DrawList *list) {
    Camera *camera = &list->camera;
    double field_of_view = fit_field_of_view(wanted_field, camera->aspect, walking->zoom);
    double half_height = tan(field_of_view * PI / 360), half_width = half_height * camera->aspect;
    camera->eye = v3_from_vec(walking->eye);
    camera->target = v3_from_vec(
        vec_mul_add(walking->eye, direction_of(walking->yaw, walking->pitch), TARGET_DISTANCE));
    camera->field_of_view = field_of_view;
    camera->near_plane = 0.9 * CAMERA_RADIUS / vec_length(vec(half_width, half_height, 1));
    camera->far_plane = FAR_PLANE;
    list->shadow_radius = SHADOW_RADIUS;
    list->shadow_centre = v3_from_vec(
        vec_mul_add(walking->eye, direction_of(walking->yaw, walking->pitch), SHADOW_RADIUS / 2));
}

static Actor *choose_subject(WalkingCamera *walking, Actors *actors, const DrawContext *ctx) {
    if (walking->is_playing)
        walking->seat = ctx->render->seat;
    else if (!actor_in_seat(actors, walking->seat))
        walking->seat = actors_next_player(actors, NO_SEAT);
    bool is_there = actor_in_seat(actors, walking->seat) != NULL;
    switch_mode(walking, is_there || walking->is_playing ? walking->wanted : WALKING_FLYING);
    return is_there && walking->mode != WALKING_FLYING ? &actors->all[walking->seat] : NULL;
}

void walking_camera_update(WalkingCamera *walking, Actors *actors, const WalkEffects *effects,
                           const ViewFrame *frame, DrawContext *ctx) {
    if (!walking->has_started || walking->is_playing != frame->may_play) begin(walking, frame, ctx);
    if (ctx->is_first && walking->is_playing) walking->look = (MouseLook){0};
    Actor *subject = choose_subject(walking, actors, ctx);
    turn(walking, frame, ctx);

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
    walking->pitch =
        clamp(lerp(look.pitch, SLUMPED_PITCH, walking->mode == WALKING_FLYING ? 0 : ctx->defeat),
              -MAX_PITCH, MAX_PITCH);

    double field_of_view = mover_params(ctx->render)->field_of_view;
    if (subject) field_of_view = follow(walking, subject, effects, ctx);
    if (walking->mode == WALKING_FLYING)
        fly(walking, ctx);
    else
        walking->zoom = clamp(walking->zoom + walking->pinched, MIN_ZOOM, MAX_ZOOM);
    walking->pinched = 0;
    set_camera(walking, clamp(field_of_view + ctx->settings->field_of_view - DEFAULT_FOV, 20, 150),
               ctx->list);
}
