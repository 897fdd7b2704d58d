#include "common/motion/input.h"

#include "common/math/angle.h"
#include "common/math/units.h"

enum { HAS_X = 1, HAS_Z = 2, HAS_YAW = 4, HAS_PITCH = 8, RUNS = 16, JUMPS = 32, FULL_MASK = 63 };

static const double KEY_AXIS_RATE = 3, KEY_DEAD_ZONE = 0.001;

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static int32_t quantize(double value, double steps_per_unit, int32_t max_steps) {
    return (int32_t)round_half_up(
        clamp(finite_or_zero(value) * steps_per_unit, -max_steps, max_steps));
}

PlayerInput input_quantize(double x, double z, double yaw, double pitch) {
    int32_t yaw_steps = quantize(degrees_wrap(finite_or_zero(yaw)), STEPS_PER_DEGREE, YAW_STEPS);
    return (PlayerInput){
        .x = (int8_t)quantize(x, AXIS_STEPS, AXIS_STEPS),
        .z = (int8_t)quantize(z, AXIS_STEPS, AXIS_STEPS),
        .yaw = (uint16_t)(yaw_steps % YAW_STEPS),
        .pitch = (int16_t)quantize(pitch, STEPS_PER_DEGREE, PITCH_STEPS),
    };
}

bool input_equal(PlayerInput a, PlayerInput b) {
    return a.x == b.x && a.z == b.z && a.yaw == b.yaw && a.pitch == b.pitch && a.run == b.run &&
           a.jump == b.jump;
}

bool input_is_idle(PlayerInput input) {
    return input.x == 0 && input.z == 0 && !input.jump;
}

PlayerInput input_released(PlayerInput input) {
    return (PlayerInput){.yaw = input.yaw, .pitch = input.pitch};
}

Vec3 input_direction(PlayerInput input) {
    return vec_limit(vec((double)input.x / AXIS_STEPS, 0, (double)input.z / AXIS_STEPS), 1);
}

double input_yaw(PlayerInput input) {
    return (double)input.yaw / STEPS_PER_DEGREE;
}

double input_pitch(PlayerInput input) {
    return (double)input.pitch / STEPS_PER_DEGREE;
}

Message input_to_action(PlayerInput input) {
    return (Message){MSG_INPUT, .input = {
                                    .x = (uint32_t)(input.x + AXIS_STEPS),
                                    .z = (uint32_t)(input.z + AXIS_STEPS),
                                    .yaw = input.yaw,
                                    .pitch = (uint32_t)(input.pitch + PITCH_STEPS),
                                    .run = input.run,
                                    .jump = input.jump,
                                }};
}

PlayerInput input_from_action(const Message *action) {
    return (PlayerInput){
        .x = (int8_t)((int32_t)action->input.x - AXIS_STEPS),
        .z = (int8_t)((int32_t)action->input.z - AXIS_STEPS),
        .yaw = (uint16_t)action->input.yaw,
        .pitch = (int16_t)((int32_t)action->input.pitch - PITCH_STEPS),
        .run = action->input.run,
        .jump = action->input.jump,
    };
}

static uint32_t changed_fields(PlayerInput now, PlayerInput before) {
    return (now.x != before.x ? HAS_X : 0U) | (now.z != before.z ? HAS_Z : 0U) |
           (now.yaw != before.yaw ? HAS_YAW : 0U) | (now.pitch != before.pitch ? HAS_PITCH : 0U) |
           (now.run ? RUNS : 0U) | (now.jump ? JUMPS : 0U);
}

/* Writes or reads a number from `min` to `max`, as its distance from `min`. */
static int32_t stream_steps(Stream *stream, int32_t value, int32_t min, int32_t max) {
    return (int32_t)stream_choice(stream, (uint32_t)(value - min), (uint32_t)(max - min)) + min;
}

void input_stream(Stream *stream, PlayerInput *input, PlayerInput before) {
    PlayerInput now = stream->output ? *input : before;
    uint32_t mask = stream_choice(stream, changed_fields(now, before), FULL_MASK);
    if (mask & HAS_X) now.x = (int8_t)stream_steps(stream, now.x, -AXIS_STEPS, AXIS_STEPS);
    if (mask & HAS_Z) now.z = (int8_t)stream_steps(stream, now.z, -AXIS_STEPS, AXIS_STEPS);
    if (mask & HAS_YAW) now.yaw = (uint16_t)stream_steps(stream, now.yaw, 0, YAW_STEPS - 1);
    if (mask & HAS_PITCH)
        now.pitch = (int16_t)stream_steps(stream, now.pitch, -PITCH_STEPS, PITCH_STEPS);
    now.run = mask & RUNS;
    now.jump = mask & JUMPS;
    *input = now;
}

double input_smooth_key_axis(double axis, double key_direction) {
    if (axis * key_direction < 0) axis = 0;
    axis = move_toward(axis, key_direction, KEY_AXIS_RATE * TICK_SECONDS);
    return fabs(axis) < KEY_DEAD_ZONE ? 0 : axis;
}
