#include "client/window/views/arena/camera.h"

enum { PITCH = 53, FIELD_OF_VIEW = 34 };

/* In metres. From the furthest, a mover is about a thirtieth of the window's height. */
static const double FURTHEST_OVERVIEW = 52, FOLLOWING_DISTANCE = 30, EDGE_KEPT_OFF = 5;

/* Enough to make up for the camera's lag, and to see a little of what is coming. */
static const double SECONDS_AHEAD = 0.25, FURTHEST_GLANCE = 3, LAG = 0.16;

Overhead overhead_make(void) {
    Overhead overhead = {orbit_camera_make(0, PITCH, FOLLOWING_DISTANCE), SHOT_AUTOMATIC, NO_SEAT,
                         NO_SEAT};
    overhead.orbit.field_of_view = FIELD_OF_VIEW;
    overhead.orbit.least_pitch = 12;
    overhead.orbit.nearest = 7;
    overhead.orbit.farthest = 90;
    return overhead;
}

void overhead_choose(Overhead *overhead, Shot shot, uint32_t seat) {
    overhead->shot = shot;
    overhead->chosen = seat;
    overhead->orbit.zoom = 0;
}

static uint32_t subject_of(const Overhead *overhead, const Actors *actors, uint32_t own) {
    if (actor_in_seat(actors, own)) return own;
    if (actor_in_seat(actors, overhead->chosen)) return overhead->chosen;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++)
        if (actor_in_seat(actors, seat)) return seat;
    return NO_SEAT;
}

static double metres_outside(Region level, vec3s at) {
    return fmaxf(fmaxf(level.low.x - at.x, at.x - level.high.x),
                 fmaxf(level.low.z - at.z, at.z - level.high.z));
}

/* Left to itself, it follows where the level is too large, or its subject has left it. */
static bool should_follow(const Overhead *overhead, Region level, const Actor *subject) {
    if (overhead->shot != SHOT_AUTOMATIC) return overhead->shot == SHOT_FOLLOWING;
    double slack = overhead->followed == NO_SEAT ? 0 : MOVER_RADIUS;
    return overhead->orbit.home.distance > FURTHEST_OVERVIEW ||
           metres_outside(level, subject->foot) > -slack;
}

/* Near the level's edge the camera hangs back, so that the level fills more of the picture. */
static double held_in(double at, double low, double high) {
    double margin = fmin(EDGE_KEPT_OFF, (high - low) / 2);
    double outside = fmax(low - at, at - high);
    double most = lerp(EDGE_KEPT_OFF / 2, 0, outside / EDGE_KEPT_OFF);
    return clamped(clamped(at, low + margin, high - margin), at - most, at + most);
}

static Viewpoint following(const Overhead *overhead, Region level, const Actor *subject) {
    Vec3 velocity = vec_of(subject->velocity);
    Vec3 ahead = vec_add(vec_along(vec_of(subject->foot), velocity, LAG),
                         vec_limit(vec_scale(velocity, SECONDS_AHEAD - LAG), FURTHEST_GLANCE));
    return (Viewpoint){v3(held_in(ahead.x, level.low.x, level.high.x), ahead.y,
                          held_in(ahead.z, level.low.z, level.high.z)),
                       .pitch = PITCH,
                       .distance = fmin(FOLLOWING_DISTANCE, 0.75 * overhead->orbit.home.distance)};
}

void overhead_aim(Overhead *overhead, Region level, const Actors *actors, const ViewMoment *moment,
                  Stage *stage) {
    OrbitCamera *orbit = &overhead->orbit;
    uint32_t seat = subject_of(overhead, actors, moment->picture.seat);
    const Actor *subject = actor_in_seat(actors, seat);
    orbit_camera_frame(orbit, level, moment, stage->camera.aspect);
    bool follows = subject && should_follow(overhead, level, subject);
    overhead->followed = follows ? seat : NO_SEAT;
    if (follows) orbit->home = following(overhead, level, subject);
    /* Zooming in closes on the subject, which would otherwise be cropped. */
    if (subject && (follows || moment->may_play))
        orbit->home.target = blend(orbit->home.target, subject->foot, 1 - exp(orbit->zoom));

    orbit_camera_aim(orbit, moment, stage);
    double distance = orbit->shown.distance;
    stage->camera.near_plane = distance / 6;
    stage->camera.far_plane = 600 + 3 * distance;
    double whole = glms_vec3_distance(level.low, level.high) / 2 + 4;
    bool covers_all = !follows && whole < 0.9 * distance;
    stage->shadow_centre = covers_all ? blend(level.low, level.high, 0.5) : orbit->shown.target;
    stage->shadow_reach = covers_all ? whole : 0.9 * distance;
}
