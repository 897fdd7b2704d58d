#include "client/window/views/arena/input.h"

#include "client/window/views/parts/world_labels.h"

/* In seconds: about the briefest tap that a finger makes. */
static const double SHORTEST_PRESS = 0.08;

/* In metres from the mover: where the pointer begins to pull, and where it pulls hardest. */
static const double SLACK = 0.3, NEAREST_FULL_PULL = 2, FURTHEST_FULL_PULL = 6;

static double sustain(Press *press, double direction, double seconds) {
    if (direction != 0 && direction != press->direction) *press = (Press){direction, seconds};
    if (direction == 0 && seconds - press->began_at >= SHORTEST_PRESS) press->direction = 0;
    return press->direction;
}

Vec3 helm_keys(Helm *helm, double seconds, Ui *ui) {
    HeldKeys keys = ui_held_keys(ui);
    return vec(sustain(&helm->right, keys.x, seconds), 0, sustain(&helm->forward, keys.z, seconds));
}

/* A sphere is asked to slow down from as far off as it takes to stop, so it arrives gently. */
static double full_pull_distance(const ArenaSpec *spec, const MoverValues *values) {
    if (spec->controller != CONTROLLER_SPHERE) return NEAREST_FULL_PULL;
    double stopping = values->max_speed * values->max_speed / fmax(2 * values->max_acceleration, 1);
    return clamped(stopping, NEAREST_FULL_PULL, FURTHEST_FULL_PULL);
}

static Vec3 pull_of_pointer(const Camera *camera, const Actor *own, double full_at, const Ui *ui) {
    Sightline line = pointer_sightline(camera, ui);
    vec3s centre = actor_centre(own), pointed;
    if (!sightline_meets_plane(line, centre, v3(0, 1, 0), &pointed))
        return vec_unit(vec_flat(vec_of(line.direction)));
    Vec3 away = vec_flat(vec_of(glms_vec3_sub(pointed, centre)));
    return vec_scale(vec_unit(away), clamped((vec_length(away) - SLACK) / full_at, 0, 1));
}

/* Shortened rather than clipped to fit the axes, which would bend it. */
static Wish wish_of_keys(double right, double forward, double yaw) {
    Vec3 wished = vec_yawed(vec(right, 0, forward), yaw);
    double longest = fmax(fmax(fabs(wished.x), fabs(wished.z)), 1);
    return (Wish){wished.x / longest, wished.z / longest, .from_keys = true};
}

Wish helm_wish(Helm *helm, const Overhead *overhead, const Actor *own, const ArenaSpec *spec,
               const ViewMoment *moment, Ui *ui) {
    const OrbitCamera *orbit = &overhead->orbit;
    Vec3 keys = helm_keys(helm, moment->seconds, ui);
    PointerDrag drag = ui_world_drag(ui, "steer", SDL_BUTTON_LEFT);
    bool is_pointing = drag.is_held && !drag.ended && !ui->is_inert && !ui->is_typing;
    double right = keys.x, forward = keys.z;
    helm->pull = VEC_ZERO;
    if (sustain(&helm->pointer, is_pointing, moment->seconds) != 0 && own && right == 0 &&
        forward == 0) {
        const Arena *arena = moment->picture.after;
        helm->pull =
            pull_of_pointer(&orbit->camera, own, full_pull_distance(spec, &arena->values), ui);
        helm->eases_off = false;
    }
    /* Keys that were let go once a game had ended must not ease off into the next. */
    if (moment->game->status > STATUS_PAUSED) helm->eases_off = false;
    if (right != 0 || forward != 0) helm->eases_off = true;
    return helm->eases_off ? wish_of_keys(right, forward, orbit->home.yaw + orbit->turned)
                           : (Wish){helm->pull.x, helm->pull.z, .from_keys = false};
}

void helm_compose(const Helm *helm, const Actor *own, Stage *stage) {
    if (!own || vec_is_zero(helm->pull)) return;
    Vec3 from = vec_along(vec_of(moved(own->foot, 0, 0.05, 0)), vec_unit(helm->pull), 0.85);
    Vec3 to = vec_along(from, vec_unit(helm->pull), 0.3 + 1.2 * vec_length(helm->pull));
    stage_arrow(stage, point_of(from), point_of(to), (Stroke){cube_of(1), 4, .on_top = true});
}
