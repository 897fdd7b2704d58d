#include "common/motion/mouse_look.h"

#include "common/math/units.h"

static const double UNITS_PER_COUNT = 0.1;

void mouse_look_turn(MouseLook *look, const MoverParams *params, double right, double up) {
    double degrees_per_count = params->look_speed * UNITS_PER_COUNT;
    look->target_yaw = degrees_wrap(look->target_yaw + right * degrees_per_count);
    look->target_pitch =
        clamp(look->target_pitch - up * degrees_per_count, params->least_pitch, params->most_pitch);
}

void mouse_look_update(MouseLook *look, const MoverParams *params, double seconds) {
    double left_after_a_tick = 1 - min_real(1, params->look_rate * TICK_SECONDS);
    double left = left_after_a_tick > 0 ? pow(left_after_a_tick, seconds / TICK_SECONDS) : 0;
    look->yaw =
        degrees_wrap(look->target_yaw + degrees_between(look->target_yaw, look->yaw) * left);
    look->pitch = look->target_pitch + (look->pitch - look->target_pitch) * left;
}
