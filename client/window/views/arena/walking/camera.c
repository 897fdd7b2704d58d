#include "client/window/views/arena/walking/camera.h"

#include "client/window/views/arena/occlusion.h"

/* In metres. The lens is a ball that nothing solid enters, with the near plane inside it. */
static const double LENS = 0.09, BOOM_LENS = 0.22, BOOM = 6, BOOM_RISE = 0.3;
static const double FOCUS = 6, SHADOW_REACH = 26, FAR_PLANE = 600;

static const double FLYING_SPEED = 9;

/* In degrees. A camera cannot look straight up or down. */
static const double STEEPEST = 89.5, LOOKING_DOWN = 14;
/* What a key, or a stick that is hard over, is worth in counts of the mouse. */
static const double COUNTS_PER_SECOND = 700;

static Vec3 direction_of(double yaw, double pitch) {
    return vec_yawed(vec(0, -sine(pitch), cosine(pitch)), yaw);
}

static Look look_towards(double yaw, double pitch) {
    return (Look){yaw, pitch, yaw, pitch};
}

static void take_vantage(Eyes *eyes, Vantage vantage) {
    if (vantage == eyes->vantage) return;
    eyes->vantage = vantage;
    eyes->velocity = VEC_ZERO;
    eyes->boom = 0;
    if (eyes->is_playing) return;
    eyes->look = vantage == VANTAGE_FLYING ? look_towards(eyes->yaw, eyes->pitch)
                                           : look_towards(0, LOOKING_DOWN);
}

void eyes_choose(Eyes *eyes, Vantage vantage, uint32_t seat) {
    eyes->wanted = vantage;
    eyes->seat = seat;
}

static void begin(Eyes *eyes, const ViewMoment *moment, const Frame *frame) {
    Vec3 spawn = frame->spec->spawns[0];
    double height = tuned_values(frame->picture)->eye_height;
    *eyes = (Eyes){.wanted = moment->may_play ? VANTAGE_EYES : VANTAGE_BEHIND,
                   .vantage = VANTAGE_EYES,
                   .has_begun = true,
                   .is_playing = moment->may_play,
                   .eye = vec_along(spawn, VEC_UP, height)};
}

static void turn(Eyes *eyes, const ViewMoment *moment, const Frame *frame) {
    if (eyes->is_playing && frame->is_paused) return;
    MoverValues values = *tuned_values(frame->picture);
    if (!eyes->is_playing) {
        values.least_pitch = -STEEPEST;
        values.most_pitch = STEEPEST;
        values.look_rate = TICKS_PER_SECOND;
    }
    double speed = frame->comfort->mouse_speed;
    double counts = COUNTS_PER_SECOND * frame->step;
    look_turn(&eyes->look, &values, speed * (moment->travel.right + eyes->turning * counts),
              (frame->comfort->inverts_mouse ? -speed : speed) *
                  (moment->travel.up + eyes->tilting * counts / 2));
    look_follow(&eyes->look, &values, frame->step);
}

/* It goes through walls, but not under the floor. */
static void fly(Eyes *eyes, const Frame *frame) {
    Vec3 wanted = vec_yawed(vec(eyes->thrust.x, eyes->thrust.y, 0), eyes->yaw);
    wanted = vec_along(wanted, direction_of(eyes->yaw, eyes->pitch), eyes->thrust.z);
    eyes->velocity = vec_lerp(eyes->velocity, vec_scale(wanted, FLYING_SPEED), closing(frame, 0.1));
    Vec3 eye = vec_along(eyes->eye, eyes->velocity, frame->step);
    const Level *level = &frame->spec->level;
    Extent sky = extent_grown(level->extent, FAR_PLANE / 4);
    sky.low.y = level->has_floor ? BOOM_LENS : level->extent.low.y - FOCUS;
    eyes->eye =
        is_within_reach(eye) ? vec(eye.x, clamped(eye.y, sky.low.y, sky.high.y), eye.z) : eyes->eye;
}

/* The middle of a walker is always clear, so the lens goes out from there as far as it can. */
static Vec3 reach_from_inside(Vec3 foot, Vec3 wanted, double lens, const Frame *frame) {
    Vec3 inside = vec_along(foot, VEC_UP, MOVER_RADIUS);
    double share = fmin(clear_share(frame->spec, frame->picture, inside, wanted, lens),
                        share_clear_of_crates(frame->spec, frame->picture, inside, wanted, lens));
    return vec_lerp(inside, wanted, share);
}

/* A wall pushes it in at once, and it eases out again. */
static void trail_behind(Eyes *eyes, Vec3 foot, Vec3 head, const Frame *frame) {
    Vec3 pivot = reach_from_inside(foot, vec_along(head, VEC_UP, BOOM_RISE), BOOM_LENS, frame);
    /* A little below whatever stopped it, so that it can slide along a ceiling. */
    pivot.y -= LENS;
    Vec3 back = vec_scale(direction_of(eyes->yaw, eyes->pitch), -1);
    double room = BOOM * clear_share(frame->spec, frame->picture, pivot,
                                     vec_along(pivot, back, BOOM), BOOM_LENS);
    eyes->boom = fmin(lerp(eyes->boom, room, closing(frame, 0.15)), room);
    eyes->eye = vec_along(pivot, back, eyes->boom);
}

/* Gives the field of view. */
static double follow(Eyes *eyes, const Actor *actor, const Strides *strides, Frame *frame) {
    const MoverValues *values = tuned_values(frame->picture);
    Vec3 foot = vec_of(actor->foot);
    Vec3 head = vec_along(foot, VEC_UP, values->eye_height + strides->all[eyes->seat].lag);
    if (eyes->vantage == VANTAGE_BEHIND) {
        trail_behind(eyes, foot, head, frame);
        return values->field_of_view;
    }
    Sway sway = strides_sway(strides, eyes->seat, frame);
    head = vec_add(head, vec_yawed(vec(sway.right, sway.up, 0), eyes->yaw));
    eyes->eye = reach_from_inside(foot, head, LENS, frame);
    frame->looked_out_of = eyes->seat;
    return sway.field_of_view;
}

static void set_camera(const Eyes *eyes, double field_of_view, Stage *stage) {
    Camera *camera = &stage->camera;
    double half_height = tan(field_of_view * PI / 360), half_width = half_height * camera->aspect;
    camera->eye = point_of(eyes->eye);
    camera->target = point_of(vec_along(eyes->eye, direction_of(eyes->yaw, eyes->pitch), FOCUS));
    camera->field_of_view = field_of_view;
    camera->near_plane = 0.9 * LENS / vec_length(vec(half_width, half_height, 1));
    camera->far_plane = FAR_PLANE;
    stage->shadow_reach = SHADOW_REACH;
    stage->shadow_centre =
        point_of(vec_along(eyes->eye, direction_of(eyes->yaw, eyes->pitch), SHADOW_REACH / 2));
}

static Actor *choose_subject(Eyes *eyes, Actors *actors, const Frame *frame) {
    if (eyes->is_playing)
        eyes->seat = frame->picture->seat;
    else if (!actor_in_seat(actors, eyes->seat))
        eyes->seat = actors_next_player(actors, NO_SEAT);
    bool is_there = actor_in_seat(actors, eyes->seat) != NULL;
    take_vantage(eyes, is_there || eyes->is_playing ? eyes->wanted : VANTAGE_FLYING);
    return is_there && eyes->vantage != VANTAGE_FLYING ? &actors->all[eyes->seat] : NULL;
}

void eyes_aim(Eyes *eyes, Actors *actors, const Strides *strides, const ViewMoment *moment,
              Frame *frame) {
    if (!eyes->has_begun || eyes->is_playing != moment->may_play) begin(eyes, moment, frame);
    if (frame->is_first && eyes->is_playing) eyes->look = (Look){0};
    Actor *subject = choose_subject(eyes, actors, frame);
    turn(eyes, moment, frame);

    Look look = eyes->look;
    if (subject && eyes->is_playing) {
        subject->yaw = look.yaw;
        subject->pitch = look.pitch;
    } else if (subject) {
        look = eyes->vantage == VANTAGE_EYES ? look_towards(subject->yaw, subject->pitch)
                                             : look_towards(subject->yaw + look.yaw, look.pitch);
    }
    eyes->yaw = degrees_wrapped(look.yaw);
    eyes->pitch = clamped(look.pitch, -STEEPEST, STEEPEST);

    double field_of_view = tuned_values(frame->picture)->field_of_view;
    if (subject) field_of_view = follow(eyes, subject, strides, frame);
    if (eyes->vantage == VANTAGE_FLYING) fly(eyes, frame);
    set_camera(eyes, clamped(field_of_view + frame->comfort->field_of_view - USUAL_VIEW, 20, 150),
               frame->stage);
    eyes->camera = frame->stage->camera;
}
