#include "client/window/views/arena/overhead_camera.h"

/* An upright window has height to spare, so the camera looks down more steeply there. */
enum { PITCH = 53, UPRIGHT_PITCH = 62, FIELD_OF_VIEW = 34 };

/* These are in metres. At the maximum distance, a mover is about 1/30 of the window's height. */
static const double MAX_OVERVIEW_DISTANCE = 52, FOLLOWING_DISTANCE = 30, EDGE_MARGIN = 5;

/* The camera aims ahead of its subject, to make up for its own lag and to show what is coming. */
static const double SECONDS_AHEAD = 0.25, MAX_LOOK_AHEAD = 3, LAG = 0.16;

OverheadCamera overhead_camera_make(void) {
    OverheadCamera overhead = {orbit_camera_make(0, PITCH, FOLLOWING_DISTANCE), OVERHEAD_AUTOMATIC,
                               NO_SEAT, NO_SEAT};
    overhead.orbit.field_of_view = FIELD_OF_VIEW;
    overhead.orbit.min_pitch = 12;
    overhead.orbit.min_distance = 7;
    overhead.orbit.max_distance = 120;
    return overhead;
}

void overhead_camera_set_mode(OverheadCamera *overhead, OverheadMode mode, uint32_t seat) {
    overhead->mode = mode;
    overhead->chosen = seat;
    overhead->orbit.zoom = 0;
}

static uint32_t subject_of(const OverheadCamera *overhead, const Actors *actors, uint32_t own) {
    if (actor_in_seat(actors, own)) return own;
    if (actor_in_seat(actors, overhead->chosen)) return overhead->chosen;
    return actors_next_player(actors, NO_SEAT);
}

static double metres_outside(Bounds level, vec3s at) {
    return fmaxf(fmaxf(level.low.x - at.x, at.x - level.high.x),
                 fmaxf(level.low.z - at.z, at.z - level.high.z));
}

/* An upright window is narrow, so the camera stays further away by this factor. */
static double distance_factor(double aspect) {
    return 1 / sqrt(fmin(aspect, 1));
}

/* The cards do not count, or folding one would change how the camera behaves. */
static bool is_too_large(OrbitCamera orbit, Bounds level, double aspect) {
    Rect most = {0.05, 0.15, 0.9, 0.7};
    orbit_camera_fit(&orbit, level, &(ViewFrame){.open = {most, most}}, aspect);
    return orbit.home.distance > MAX_OVERVIEW_DISTANCE * distance_factor(aspect);
}

/* In automatic mode, the camera follows if the level is too large or the subject has left it. */
static bool should_follow(const OverheadCamera *overhead, Bounds level, const Actor *subject,
                          double aspect) {
    if (overhead->mode != OVERHEAD_AUTOMATIC) return overhead->mode == OVERHEAD_FOLLOW;
    double slack = overhead->followed == NO_SEAT ? 0 : MOVER_RADIUS;
    return metres_outside(level, subject->foot) > -slack ||
           is_too_large(overhead->orbit, level, aspect);
}

/* Near the level's edge the camera stays further in, so that the level fills more of the screen. */
static double clamp_to_level(double at, double low, double high) {
    double margin = fmin(EDGE_MARGIN, (high - low) / 2);
    double outside = fmax(low - at, at - high);
    double most = lerp(EDGE_MARGIN / 2, 0, outside / EDGE_MARGIN);
    return clamp(clamp(at, low + margin, high - margin), at - most, at + most);
}

static Viewpoint following(Viewpoint whole, Bounds level, const Actor *subject, double aspect) {
    Vec3 velocity = vec_from_v3(subject->velocity);
    Vec3 ahead = vec_add(vec_mul_add(vec_from_v3(subject->foot), velocity, LAG),
                         vec_limit(vec_scale(velocity, SECONDS_AHEAD - LAG), MAX_LOOK_AHEAD));
    return (Viewpoint){
        v3(clamp_to_level(ahead.x, level.low.x, level.high.x), ahead.y,
           clamp_to_level(ahead.z, level.low.z, level.high.z)),
        whole.yaw, whole.pitch,
        .distance = fmin(FOLLOWING_DISTANCE * distance_factor(aspect), 0.75 * whole.distance)};
}

/* In an upright window, a wide level is turned so that it runs up the screen. */
static void face_level(Viewpoint *home, Bounds level, double aspect) {
    bool is_upright = aspect < 1;
    bool is_wide = level.high.x - level.low.x > 1.2 * (level.high.z - level.low.z);
    home->yaw = is_upright && is_wide ? 90 : 0;
    home->pitch = is_upright ? UPRIGHT_PITCH : PITCH;
}

void overhead_camera_update(OverheadCamera *overhead, Bounds level, const Actors *actors,
                            const ViewFrame *frame, DrawList *list) {
    OrbitCamera *orbit = &overhead->orbit;
    uint32_t seat = subject_of(overhead, actors, frame->render.seat);
    const Actor *subject = actor_in_seat(actors, seat);
    double aspect = list->camera.aspect;
    face_level(&orbit->home, level, aspect);
    orbit_camera_fit(orbit, level, frame, aspect);
    bool follows = subject && should_follow(overhead, level, subject, aspect);
    overhead->followed = follows ? seat : NO_SEAT;
    if (follows) orbit->home = following(orbit->home, level, subject, aspect);
    /* Zooming in moves towards the subject, which would otherwise leave the screen. */
    if (subject && (follows || frame->may_play))
        orbit->home.target = v3_lerp(orbit->home.target, subject->foot, 1 - exp(orbit->zoom));

    orbit_camera_update(orbit, frame, list);
    double distance = orbit->current.distance;
    list->camera.near_plane = distance / 6;
    list->camera.far_plane = 600 + 3 * distance;
    double whole = glms_vec3_distance(level.low, level.high) / 2 + 4;
    bool covers_all = !follows && whole < 0.9 * distance;
    list->shadow_centre = covers_all ? v3_lerp(level.low, level.high, 0.5) : orbit->current.target;
    list->shadow_radius = covers_all ? whole : 0.9 * distance;
}
