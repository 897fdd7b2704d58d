#include "common/motion/input.h"

#include "common/math/angle.h"
#include "common/math/units.h"

enum { HAS_X = 1, HAS_Z = 2, HAS_YAW = 4, HAS_PITCH = 8, RUNS = 16, JUMPS = 32, FULL_MASK = 63 };

static const double KEY_RATE = 3, KEY_DEAD_ZONE = 0.001;

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static int32_t steps_within(double value, double steps_per_unit, int32_t most) {
    return (int32_t)round_half_up(clamp(finite_or_zero(value) * steps_per_unit, -most, most));
}

PlayerInput input_quantize(double x, double z, double yaw, double pitch) {
    int32_t yaw_steps =
        steps_within(degrees_wrap(finite_or_zero(yaw)), STEPS_PER_DEGREE, YAW_STEPS);
    return (PlayerInput){
        .x = (int8_t)steps_within(x, AXIS_STEPS, AXIS_STEPS),
        .z = (int8_t)steps_within(z, AXIS_STEPS, AXIS_STEPS),
        .yaw = (uint16_t)(yaw_steps % YAW_STEPS),
        .pitch = (int16_t)steps_within(pitch, STEPS_PER_DEGREE, PITCH_STEPS),
    };
}

bool input_equal(PlayerInput a, PlayerInput b) {
    return a.x == b.x && a.z == b.z && a.yaw == b.yaw && a.pitch == b.pitch && a.run == b.run &&
           a.jump == b.jump;
}

bool input_is_idle(PlayerInput steering) {
    return steering.x == 0 && steering.z == 0 && !steering.jump;
}

PlayerInput input_released(PlayerInput steering) {
    return (PlayerInput){.yaw = steering.yaw, .pitch = steering.pitch};
}

Vec3 input_direction(PlayerInput steering) {
    return vec_limit(vec((double)steering.x / AXIS_STEPS, 0, (double)steering.z / AXIS_STEPS), 1);
}

double input_yaw(PlayerInput steering) {
    return (double)steering.yaw / STEPS_PER_DEGREE;
}

double input_pitch(PlayerInput steering) {
    return (double)steering.pitch / STEPS_PER_DEGREE;
}

Message input_to_action(PlayerInput steering) {
    return (Message){MSG_INPUT, .input = {
                                    .x = (uint32_t)(steering.x + AXIS_STEPS),
                                    .z = (uint32_t)(steering.z + AXIS_STEPS),
                                    .yaw = steering.yaw,
                                    .pitch = (uint32_t)(steering.pitch + PITCH_STEPS),
                                    .run = steering.run,
                                    .jump = steering.jump,
                                }};
}

PlayerInput input_from_action(const Message *input) {
    return (PlayerInput){
        .x = (int8_t)((int32_t)input->input.x - AXIS_STEPS),
        .z = (int8_t)((int32_t)input->input.z - AXIS_STEPS),
        .yaw = (uint16_t)input->input.yaw,
        .pitch = (int16_t)((int32_t)input->input.pitch - PITCH_STEPS),
        .run = input->input.run,
        .jump = input->input.jump,
    };
}

static uint32_t mask_of(PlayerInput now, PlayerInput before) {
    return (now.x != before.x ? HAS_X : 0U) | (now.z != before.z ? HAS_Z : 0U) |
           (now.yaw != before.yaw ? HAS_YAW : 0U) | (now.pitch != before.pitch ? HAS_PITCH : 0U) |
           (now.run ? RUNS : 0U) | (now.jump ? JUMPS : 0U);
}

void input_stream(Stream *stream, PlayerInput *steering, PlayerInput before) {
    uint32_t mask = stream->output ? mask_of(*steering, before) : 0;
    Message fields = input_to_action(stream->output ? *steering : before);
    stream_uint(stream, &mask, 0, FULL_MASK);
    if (mask & HAS_X) stream_uint(stream, &fields.input.x, 0, 2 * AXIS_STEPS);
    if (mask & HAS_Z) stream_uint(stream, &fields.input.z, 0, 2 * AXIS_STEPS);
    if (mask & HAS_YAW) stream_uint(stream, &fields.input.yaw, 0, YAW_STEPS - 1);
    if (mask & HAS_PITCH) stream_uint(stream, &fields.input.pitch, 0, 2 * PITCH_STEPS);
    fields.input.run = mask & RUNS;
    fields.input.jump = mask & JUMPS;
    *steering = input_from_action(&fields);
}

double input_smooth_key_axis(double axis, double key_direction) {
    if (axis * key_direction < 0) axis = 0;
    axis = move_toward(axis, key_direction, KEY_RATE * TICK_SECONDS);
    return fabs(axis) < KEY_DEAD_ZONE ? 0 : axis;
}
