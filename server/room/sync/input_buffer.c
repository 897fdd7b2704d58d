#include "server/room/sync/input_buffer.h"

#include <string.h>

void helm_follow(Helm *helm, uint32_t epoch) {
    if (helm->epoch != epoch) *helm = (Helm){.epoch = epoch};
}

static bool read_confirmed(Bytes bytes, uint32_t *ticks) {
    Stream stream = stream_reader(bytes);
    for (size_t part = 0; part < MAX_PARTS && stream.input.size > 0; part++)
        stream_uint(&stream, &ticks[part], 0, UINT32_MAX);
    return stream_ok(&stream) && stream.input.size == 0;
}

static bool read_inputs(Bytes bytes, Steering *inputs, uint32_t *count) {
    Stream stream = stream_reader(bytes);
    for (*count = 0; *count < MAX_SENT_INPUTS && stream.input.size > 0; ++*count)
        steering_stream(&stream, &inputs[*count], *count ? inputs[*count - 1] : (Steering){0});
    return stream_ok(&stream) && stream.input.size == 0;
}

static void withdraw_beyond(Helm *helm, uint32_t tick) {
    if (tick >= helm->furthest) return;
    for (TimedInput *input = helm->inputs; input < helm->inputs + INPUT_HORIZON; input++)
        if (input->tick > tick) *input = (TimedInput){0};
    helm->furthest = tick;
}

bool helm_hear(Helm *helm, const Message *steer, uint32_t game_tick) {
    uint32_t confirmed[MAX_PARTS] = {0}, count;
    Steering inputs[MAX_SENT_INPUTS];
    if (!read_confirmed(steer->steer.confirmed, confirmed) ||
        !read_inputs(steer->steer.inputs, inputs, &count))
        return false;
    if (steer->steer.epoch != helm->epoch) return true;
    helm->serial = steer->steer.serial;
    helm->heard_tick = game_tick;
    for (size_t part = 0; part < MAX_PARTS; part++)
        helm->confirmed[part] = confirmed[part] <= game_tick ? confirmed[part] : 0;
    uint32_t last_tick = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t tick = (uint64_t)steer->steer.first_tick + i;
        if (tick <= game_tick || tick - game_tick > INPUT_HORIZON || tick > UINT32_MAX) continue;
        last_tick = (uint32_t)tick;
        if (last_tick > helm->furthest) helm->furthest = last_tick;
        helm->inputs[tick % INPUT_HORIZON] = (TimedInput){last_tick, inputs[i]};
    }
    withdraw_beyond(helm, last_tick);
    return true;
}

Steering helm_take(Helm *helm, uint32_t tick, Steering held) {
    const TimedInput *input = &helm->inputs[tick % INPUT_HORIZON];
    if (input->tick == tick) {
        helm->missing = 0;
        return input->steering;
    }
    held.jump = false;
    helm->missed |= !steering_is_idle(held);
    if (helm->missing == INPUT_REPEATS) return steering_released(held);
    helm->missing++;
    return held;
}

void helm_drop_inputs(Helm *helm) {
    memset(helm->inputs, 0, sizeof helm->inputs);
}
