#include "client/window/views/arena/input.h"

#include "client/window/views/base/world_labels.h"

/* In seconds: about the briefest tap that a finger makes. */
static const double MIN_PRESS = 0.08;

/* In metres from the mover: where the pointer begins to pull, and where it pulls hardest. */
static const double SLACK = 0.3, NEAREST_FULL_PULL = 2, FURTHEST_FULL_PULL = 6;

static double extend_press(KeyPress *press, double direction, double seconds) {
    if (direction != 0 && direction != press->direction) *press = (KeyPress){direction, seconds};
    if (direction == 0 && seconds - press->began_at >= MIN_PRESS) press->direction = 0;
    return press->direction;
}

Vec3 input_move_keys(InputState *input, double seconds, Ui *ui) {
    HeldKeys keys = ui_held_keys(ui);
    return vec(extend_press(&input->right, keys.x, seconds), 0,
               extend_press(&input->forward, keys.z, seconds));
}

/* A sphere is asked to slow down from as far off as it takes to stop, so it arrives gently. */
static double full_pull_distance(const ArenaSpec *spec, const MoverParams *values) {
    if (spec->controller != CONTROLLER_SPHERE) return NEAREST_FULL_PULL;
    double stopping = values->max_speed * values->max_speed / fmax(2 * values->max_acceleration, 1);
    return clamp(stopping, NEAREST_FULL_PULL, FURTHEST_FULL_PULL);
}

static Vec3 pull_of_pointer(const Camera *camera, const Actor *own, double full_at, const Ui *ui) {
    Ray line = pointer_ray(camera, ui);
    vec3s centre = actor_centre(own), pointed;
    if (!ray_hits_plane(line, centre, v3(0, 1, 0), &pointed))
        return vec_normalize(vec_xz(vec_from_v3(line.direction)));
    Vec3 away = vec_xz(vec_from_v3(glms_vec3_sub(pointed, centre)));
    return vec_scale(vec_normalize(away), clamp((vec_length(away) - SLACK) / full_at, 0, 1));
}

/* Shortened rather than clipped to fit the axes, which would bend it. */
static RawInput input_from_keys(double right, double forward, double yaw) {
    Vec3 wished = vec_rotate_y(vec(right, 0, forward), yaw);
    double longest = fmax(fmax(fabs(wished.x), fabs(wished.z)), 1);
    return (RawInput){wished.x / longest, wished.z / longest, .from_keys = true};
}

RawInput input_read(InputState *input, const OverheadCamera *overhead, const Actor *own,
                    const ArenaSpec *spec, const ViewFrame *frame, Ui *ui) {
    const OrbitCamera *orbit = &overhead->orbit;
    Vec3 keys = input_move_keys(input, frame->seconds, ui);
    PointerDrag drag = ui_world_drag(ui, "steer", SDL_BUTTON_LEFT);
    bool is_pointing = drag.is_held && !drag.ended && !ui->is_disabled && !ui->is_typing;
    double right = keys.x, forward = keys.z;
    input->pull = VEC_ZERO;
    if (extend_press(&input->pointer, is_pointing, frame->seconds) != 0 && own && right == 0 &&
        forward == 0) {
        const ArenaState *arena = frame->render.after;
        input->pull =
            pull_of_pointer(&orbit->camera, own, full_pull_distance(spec, &arena->values), ui);
        input->keys_were_last = false;
    }
    /* Keys that were let go once a game had ended must not ease off into the next. */
    if (frame->game->status > STATUS_PAUSED) input->keys_were_last = false;
    if (right != 0 || forward != 0) input->keys_were_last = true;
    return input->keys_were_last
               ? input_from_keys(right, forward, orbit->home.yaw + orbit->user_yaw)
               : (RawInput){input->pull.x, input->pull.z, .from_keys = false};
}

void input_draw_arrow(const InputState *input, const Actor *own, DrawList *draw_list) {
    if (!own || vec_is_zero(input->pull)) return;
    Vec3 from = vec_mul_add(vec_from_v3(v3_offset(own->foot, 0, 0.05, 0)),
                            vec_normalize(input->pull), 0.85);
    Vec3 to = vec_mul_add(from, vec_normalize(input->pull), 0.3 + 1.2 * vec_length(input->pull));
    draw_list_arrow(draw_list, v3_from_vec(from), v3_from_vec(to),
                    (LineStyle){v3_splat(1), 4, .on_top = true});
}
