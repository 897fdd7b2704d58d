#include "server/room/sync/input_buffer.h"

#include "common/base/prefetch.h"

#include <string.h>

void input_buffer_set_epoch(InputBuffer *buffer, uint32_t epoch) {
    if (buffer->epoch != epoch) *buffer = (InputBuffer){.epoch = epoch};
}

static bool read_confirmed(Bytes bytes, uint32_t *ticks) {
    Stream stream = stream_reader(bytes);
    for (size_t part = 0; part < MAX_PARTS && stream.input.size > 0; part++)
        stream_uint(&stream, &ticks[part], 0, UINT32_MAX);
    return stream_ok(&stream) && stream.input.size == 0;
}

static bool read_inputs(Bytes bytes, PlayerInput *inputs, uint32_t *count) {
    Stream stream = stream_reader(bytes);
    for (*count = 0; *count < MAX_SENT_INPUTS && stream.input.size > 0; ++*count)
        input_stream(&stream, &inputs[*count], *count ? inputs[*count - 1] : (PlayerInput){0});
    return stream_ok(&stream) && stream.input.size == 0;
}

static void drop_inputs_after(InputBuffer *buffer, uint32_t tick) {
    if (tick >= buffer->furthest) return;
    for (TimedInput *input = buffer->inputs; input < buffer->inputs + INPUT_HORIZON; input++)
        if (input->tick > tick) *input = (TimedInput){0};
    buffer->furthest = tick;
}

static bool has_jumped(const InputBuffer *buffer, uint32_t tick) {
    return buffer->jumped[tick % MAX_JUMP_DELAY / 8] >> tick % 8 & 1;
}

static void set_jumped(InputBuffer *buffer, uint32_t tick, bool jumped) {
    uint8_t *byte = &buffer->jumped[tick % MAX_JUMP_DELAY / 8];
    *byte = (uint8_t)((*byte & ~(1U << tick % 8)) | (unsigned)jumped << tick % 8);
}

/* Clients repeat their inputs, so only the first copy of a tick's jump counts. */
static void receive_late_jump(InputBuffer *buffer, uint32_t tick, uint32_t game_tick) {
    if (tick == 0 || game_tick - tick >= MAX_JUMP_DELAY || has_jumped(buffer, tick)) return;
    set_jumped(buffer, tick, true);
    buffer->late_jumps += buffer->late_jumps < MAX_WAITING_JUMPS;
}

bool input_buffer_receive(InputBuffer *buffer, const Message *message, uint32_t game_tick) {
    uint32_t confirmed[MAX_PARTS] = {0}, count;
    PlayerInput inputs[MAX_SENT_INPUTS];
    if (!read_confirmed(message->steer.confirmed, confirmed) ||
        !read_inputs(message->steer.inputs, inputs, &count))
        return false;
    if (message->steer.epoch != buffer->epoch) return true;
    buffer->serial = message->steer.serial;
    buffer->received_tick = game_tick;
    for (size_t part = 0; part < MAX_PARTS; part++)
        buffer->confirmed[part] = confirmed[part] <= game_tick ? confirmed[part] : 0;
    uint32_t last_tick = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t tick = (uint64_t)message->steer.first_tick + i;
        if (tick <= game_tick && inputs[i].jump)
            receive_late_jump(buffer, (uint32_t)tick, game_tick);
        if (tick <= game_tick || tick - game_tick > INPUT_HORIZON || tick > UINT32_MAX) continue;
        last_tick = (uint32_t)tick;
        if (last_tick > buffer->furthest) buffer->furthest = last_tick;
        buffer->inputs[tick % INPUT_HORIZON] = (TimedInput){last_tick, inputs[i]};
    }
    drop_inputs_after(buffer, last_tick);
    return true;
}

void input_buffer_prefetch(const InputBuffer *buffer, uint32_t tick) {
    prefetch(&buffer->inputs[tick % INPUT_HORIZON]);
    prefetch(&buffer->inputs[(tick + TICKS_PER_SNAPSHOT + 1) % INPUT_HORIZON]);
}

static PlayerInput take_or_repeat(InputBuffer *buffer, uint32_t tick, PlayerInput previous) {
    const TimedInput *input = &buffer->inputs[tick % INPUT_HORIZON];
    if (input->tick == tick) {
        buffer->missing = 0;
        return input->input;
    }
    previous.jump = false;
    buffer->missed |= !input_is_idle(previous);
    if (buffer->missing == INPUT_REPEATS) return input_released(previous);
    buffer->missing++;
    return previous;
}

PlayerInput input_buffer_take(InputBuffer *buffer, uint32_t tick, PlayerInput previous) {
    PlayerInput input = take_or_repeat(buffer, tick, previous);
    set_jumped(buffer, tick, input.jump);
    if (input.jump || buffer->late_jumps == 0) return input;
    buffer->late_jumps--;
    input.jump = true;
    return input;
}

bool on_inputs(Member *member, const Message *message) {
    if (!member || member->away || member->game != message->steer.game)
        return input_buffer_receive(&(InputBuffer){0}, message, 0);
    const SavedGame *entry = room_game(member->room, member->game);
    input_buffer_set_epoch(&member->inputs, entry->epoch);
    bool is_valid = input_buffer_receive(&member->inputs, message, entry->game.tick);
    if (member->part != PART_PLAYER) member->inputs.late_jumps = 0;
    return is_valid;
}

void inputs_apply(Room *room, uint32_t game) {
    const RealtimeKind *realtime = room->saved.scene->kind->realtime;
    if (!realtime) return;
    SavedGame *entry = room_game(room, game);
    for (size_t i = 0; i < room->members.count && i < MAX_MOVERS; i++) {
        const Member *member = room->members.items[i];
        PREFETCH_UP_TO(member, inputs.inputs);
        input_buffer_prefetch(&member->inputs, entry->game.tick + 1);
    }
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->game != game) continue;
        input_buffer_set_epoch(&member->inputs, entry->epoch);
        PlayerInput previous = realtime->current_input(entry->game.state, member->seat);
        game_set_input(&entry->game, member->seat,
                       input_buffer_take(&member->inputs, entry->game.tick + 1, previous));
    }
}

void inputs_clear(Room *room) {
    for (size_t i = 0; i < room->members.count; i++) {
        InputBuffer *buffer = &room->members.items[i]->inputs;
        memset(buffer->inputs, 0, sizeof buffer->inputs);
        memset(buffer->jumped, UINT8_MAX, sizeof buffer->jumped);
        buffer->late_jumps = 0;
    }
}
