#include "common/replay/seeker.h"

#include <stdlib.h>

enum { FIRST_SPACING = TICKS_PER_SECOND / 2, DEFAULT_MEMORY_LIMIT = 16 << 20 };

static bool is_move(const Message *action) {
    return action->type == MSG_UNDO || action->type == MSG_REDO ||
           message_info(action->type).route == ROUTE_GAME_ACTION;
}

static bool is_play(const Message *action) {
    return is_move(action) ||
           (action->type == MSG_INPUT && !input_is_idle(input_from_action(action)));
}

static bool index_log(ReplaySeeker *seeker, Bytes log) {
    bool has_started = false;
    LogEntry entry;
    for (Bytes rest = log; log.size > 0 && action_log_read(&rest, &entry); log = rest) {
        if (!has_started && is_play(&entry.action)) seeker->first_action = entry.tick;
        has_started |= is_play(&entry.action);
        if (is_move(&entry.action) && !LIST_PUSH(seeker->moves, log)) return false;
    }
    return true;
}

static size_t keyframe_size(const Keyframe *keyframe) {
    return sizeof *keyframe + keyframe->save.capacity;
}

static void halve_keyframes(ReplaySeeker *seeker) {
    seeker->spacing *= 2;
    size_t kept = 0;
    for (size_t i = 0; i < seeker->keyframes.count; i++) {
        Keyframe *keyframe = &seeker->keyframes.items[i];
        if (keyframe->tick % seeker->spacing == 0) {
            seeker->keyframes.items[kept++] = *keyframe;
            continue;
        }
        seeker->memory -= keyframe_size(keyframe);
        buffer_free(&keyframe->save);
    }
    seeker->keyframes.count = kept;
}

/* Failure is ignored, because a missing keyframe only makes seeking slower. */
static void add_keyframe(ReplaySeeker *seeker) {
    Keyframe keyframe = {seeker->verifier.game.tick, .log = seeker->verifier.log};
    if (keyframe.tick % seeker->spacing != 0 || seeker->verifier.status != VERIFY_RUNNING) return;
    Stream stream = stream_writer(&keyframe.save);
    game_stream_state(&seeker->verifier.game, &stream);
    if (!stream_ok(&stream) || !LIST_PUSH(seeker->keyframes, keyframe)) {
        buffer_free(&keyframe.save);
        return;
    }
    seeker->memory += keyframe_size(&keyframe);
    while (seeker->memory > seeker->memory_limit) halve_keyframes(seeker);
}

/* Returns the last keyframe at or before `tick`, or NULL. */
static const Keyframe *keyframe_for(const ReplaySeeker *seeker, uint32_t tick) {
    size_t count = tick / seeker->spacing;
    if (count > seeker->keyframes.count) count = seeker->keyframes.count;
    while (count > 0 && seeker->keyframes.items[count - 1].tick > tick) count--;
    return count > 0 ? &seeker->keyframes.items[count - 1] : NULL;
}

/* The game stops where the replay is invalid. The verifier has already reported why. */
static void run_to(ReplaySeeker *seeker, uint32_t tick) {
    Error ignored;
    game_run_log(&seeker->game, &seeker->log, tick, &ignored);
}

/* A NULL keyframe means the start of the game. */
static bool jump_to(ReplaySeeker *seeker, const Keyframe *keyframe) {
    const Replay *replay = seeker->verifier.replay;
    Game fresh;
    if (!replay_init_game(replay, &fresh)) return false;
    Stream save = stream_reader(keyframe ? buffer_bytes(&keyframe->save) : (Bytes){0});
    if (keyframe) game_stream_state(&fresh, &save);
    game_free(stream_ok(&save) ? &seeker->game : &fresh);
    if (!stream_ok(&save)) return false;
    seeker->game = fresh;
    seeker->log = keyframe ? keyframe->log : buffer_bytes(&replay->log);
    run_to(seeker, fresh.tick);
    return true;
}

bool seeker_init(ReplaySeeker *seeker, const Replay *replay) {
    *seeker = (ReplaySeeker){.memory_limit = DEFAULT_MEMORY_LIMIT, .spacing = FIRST_SPACING};
    if (verifier_init(&seeker->verifier, replay) && index_log(seeker, buffer_bytes(&replay->log)) &&
        jump_to(seeker, NULL))
        return true;
    seeker_free(seeker);
    return false;
}

void seeker_free(ReplaySeeker *seeker) {
    game_free(&seeker->game);
    verifier_free(&seeker->verifier);
    for (size_t i = 0; i < seeker->keyframes.count; i++)
        buffer_free(&seeker->keyframes.items[i].save);
    free(seeker->keyframes.items);
    free(seeker->moves.items);
    *seeker = (ReplaySeeker){0};
}

uint32_t seeker_last_tick(const ReplaySeeker *seeker) {
    const Verifier *verifier = &seeker->verifier;
    return verifier->status == VERIFY_INVALID ? verifier->first_difference
                                              : verifier->replay->result.last_tick;
}

void seeker_set_target(ReplaySeeker *seeker, uint32_t tick) {
    seeker->target_tick = tick < seeker_last_tick(seeker) ? tick : seeker_last_tick(seeker);
}

bool seeker_at_target(const ReplaySeeker *seeker) {
    return seeker->game.tick == seeker->target_tick;
}

static bool step_verifier(ReplaySeeker *seeker) {
    if (seeker->verifier.status != VERIFY_RUNNING) return false;
    verifier_step(&seeker->verifier);
    add_keyframe(seeker);
    seeker_set_target(seeker, seeker->target_tick);
    return true;
}

bool seeker_step(ReplaySeeker *seeker) {
    if (seeker_at_target(seeker) || seeker->verifier.game.tick < seeker->target_tick)
        return step_verifier(seeker);
    const Keyframe *keyframe = keyframe_for(seeker, seeker->target_tick);
    uint32_t tick = seeker->game.tick;
    if (tick > seeker->target_tick || (keyframe && keyframe->tick > tick + 1))
        return jump_to(seeker, keyframe);
    run_to(seeker, tick + 1);
    return seeker->game.tick > tick;
}

size_t seeker_move_count(const ReplaySeeker *seeker) {
    return seeker->moves.count;
}

LogEntry seeker_move(const ReplaySeeker *seeker, size_t index) {
    Bytes log = seeker->moves.items[index];
    LogEntry entry;
    action_log_read(&log, &entry);
    return entry;
}

size_t seeker_moves_before(const ReplaySeeker *seeker, uint32_t tick) {
    size_t low = 0, high = seeker->moves.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (seeker_move(seeker, middle).tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
