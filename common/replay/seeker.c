#include "common/replay/seeker.h"

#include "common/replay/rerun.h"

#include <stdlib.h>

enum { FIRST_SPACING = TICKS_PER_SECOND / 2, USUAL_MEMORY_LIMIT = 16 << 20 };

static bool is_move(const Message *action) {
    return action->type == MSG_UNDO || action->type == MSG_REDO ||
           message_info(action->type).route == ROUTE_GAME_ACTION;
}

static bool is_play(const Message *action) {
    return is_move(action) ||
           (action->type == MSG_INPUT && !input_is_idle(input_from_action(action)));
}

static bool index_log(ReplaySeeker *reel, Bytes log) {
    bool has_begun = false;
    LogEntry entry;
    for (Bytes rest = log; log.size > 0 && action_log_read(&rest, &entry); log = rest) {
        if (!has_begun && is_play(&entry.action)) reel->first_action = entry.tick;
        has_begun |= is_play(&entry.action);
        if (is_move(&entry.action) && !LIST_PUSH(reel->moves, log)) return false;
    }
    return true;
}

static size_t memory_of(const Keyframe *keyframe) {
    return sizeof *keyframe + keyframe->save.capacity;
}

static void thin_out(ReplaySeeker *reel) {
    reel->spacing *= 2;
    size_t kept = 0;
    for (size_t i = 0; i < reel->keyframes.count; i++) {
        Keyframe *keyframe = &reel->keyframes.items[i];
        if (keyframe->tick % reel->spacing == 0) {
            reel->keyframes.items[kept++] = *keyframe;
            continue;
        }
        reel->memory -= memory_of(keyframe);
        buffer_free(&keyframe->save);
    }
    reel->keyframes.count = kept;
}

/* One that cannot be kept only makes seeking slower. */
static void leave_keyframe(ReplaySeeker *reel) {
    Keyframe keyframe = {reel->verifier.game.tick, .log = reel->verifier.log};
    if (keyframe.tick % reel->spacing != 0 || reel->verifier.status != VERIFY_RUNNING) return;
    Stream stream = stream_writer(&keyframe.save);
    game_stream_state(&reel->verifier.game, &stream);
    if (!stream_ok(&stream) || !LIST_PUSH(reel->keyframes, keyframe)) {
        buffer_free(&keyframe.save);
        return;
    }
    reel->memory += memory_of(&keyframe);
    while (reel->memory > reel->memory_limit) thin_out(reel);
}

/* NULL if there is none that early. */
static const Keyframe *keyframe_for(const ReplaySeeker *reel, uint32_t tick) {
    size_t count = tick / reel->spacing;
    if (count > reel->keyframes.count) count = reel->keyframes.count;
    while (count > 0 && reel->keyframes.items[count - 1].tick > tick) count--;
    return count > 0 ? &reel->keyframes.items[count - 1] : NULL;
}

/* Where the replay differs the game stops, and the scout has said why. */
static void run_to(ReplaySeeker *reel, uint32_t tick) {
    Error known;
    rerun_to_tick(&reel->game, &reel->log, tick, &known);
}

/* Without a keyframe, it goes to the start. */
static bool jump_to(ReplaySeeker *reel, const Keyframe *keyframe) {
    const Replay *replay = reel->verifier.replay;
    Game fresh;
    if (!replay_init_game(replay, &fresh)) return false;
    Stream save = stream_reader(keyframe ? buffer_bytes(&keyframe->save) : (Bytes){0});
    if (keyframe) game_stream_state(&fresh, &save);
    game_free(stream_ok(&save) ? &reel->game : &fresh);
    if (!stream_ok(&save)) return false;
    reel->game = fresh;
    reel->log = keyframe ? keyframe->log : buffer_bytes(&replay->log);
    run_to(reel, fresh.tick);
    return true;
}

bool seeker_init(ReplaySeeker *reel, const Replay *replay) {
    *reel = (ReplaySeeker){.memory_limit = USUAL_MEMORY_LIMIT, .spacing = FIRST_SPACING};
    if (verifier_init(&reel->verifier, replay) && index_log(reel, buffer_bytes(&replay->log)) &&
        jump_to(reel, NULL))
        return true;
    seeker_free(reel);
    return false;
}

void seeker_free(ReplaySeeker *reel) {
    game_free(&reel->game);
    verifier_free(&reel->verifier);
    for (size_t i = 0; i < reel->keyframes.count; i++) buffer_free(&reel->keyframes.items[i].save);
    free(reel->keyframes.items);
    free(reel->moves.items);
    *reel = (ReplaySeeker){0};
}

uint32_t seeker_last_tick(const ReplaySeeker *reel) {
    const Verifier *scout = &reel->verifier;
    return scout->status == VERIFY_INVALID ? scout->first_difference
                                           : scout->replay->result.last_tick;
}

void seeker_set_target(ReplaySeeker *reel, uint32_t tick) {
    reel->target_tick = tick < seeker_last_tick(reel) ? tick : seeker_last_tick(reel);
}

bool seeker_at_target(const ReplaySeeker *reel) {
    return reel->game.tick == reel->target_tick;
}

static bool scout_on(ReplaySeeker *reel) {
    if (reel->verifier.status != VERIFY_RUNNING) return false;
    verifier_step(&reel->verifier);
    leave_keyframe(reel);
    seeker_set_target(reel, reel->target_tick);
    return true;
}

bool seeker_step(ReplaySeeker *reel) {
    if (seeker_at_target(reel) || reel->verifier.game.tick < reel->target_tick)
        return scout_on(reel);
    const Keyframe *keyframe = keyframe_for(reel, reel->target_tick);
    uint32_t tick = reel->game.tick;
    if (tick > reel->target_tick || (keyframe && keyframe->tick > tick + 1))
        return jump_to(reel, keyframe);
    run_to(reel, tick + 1);
    return reel->game.tick > tick;
}

size_t seeker_move_count(const ReplaySeeker *reel) {
    return reel->moves.count;
}

LogEntry seeker_move(const ReplaySeeker *reel, size_t index) {
    Bytes log = reel->moves.items[index];
    LogEntry entry;
    action_log_read(&log, &entry);
    return entry;
}

size_t seeker_moves_before(const ReplaySeeker *reel, uint32_t tick) {
    size_t low = 0, high = reel->moves.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (seeker_move(reel, middle).tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
