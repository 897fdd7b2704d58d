#include "common/replay/seek.h"

#include "common/replay/rerun.h"

#include <stdlib.h>

enum { FIRST_SPACING = TICKS_PER_SECOND / 2, USUAL_MEMORY_LIMIT = 16 << 20 };

static bool is_move(const Message *action) {
    return action->type == MSG_UNDO || action->type == MSG_REDO ||
           message_info(action->type).route == ROUTE_GAME_ACTION;
}

static bool is_play(const Message *action) {
    return is_move(action) ||
           (action->type == MSG_INPUT && !steering_is_idle(steering_of_action(action)));
}

static bool index_log(Reel *reel, Bytes log) {
    bool has_begun = false;
    LogEntry entry;
    for (Bytes rest = log; log.size > 0 && log_read(&rest, &entry); log = rest) {
        if (!has_begun && is_play(&entry.action)) reel->first_action = entry.tick;
        has_begun |= is_play(&entry.action);
        if (is_move(&entry.action) && !LIST_PUSH(reel->moves, log)) return false;
    }
    return true;
}

static size_t memory_of(const Keyframe *keyframe) {
    return sizeof *keyframe + keyframe->save.capacity;
}

static void thin_out(Reel *reel) {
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
static void leave_keyframe(Reel *reel) {
    Keyframe keyframe = {reel->scout.game.tick, .log = reel->scout.log};
    if (keyframe.tick % reel->spacing != 0 || reel->scout.finding != FINDING_NONE_YET) return;
    Stream stream = stream_writer(&keyframe.save);
    game_save(&reel->scout.game, &stream);
    if (!stream_ok(&stream) || !LIST_PUSH(reel->keyframes, keyframe)) {
        buffer_free(&keyframe.save);
        return;
    }
    reel->memory += memory_of(&keyframe);
    while (reel->memory > reel->memory_limit) thin_out(reel);
}

/* NULL if there is none that early. */
static const Keyframe *keyframe_for(const Reel *reel, uint32_t tick) {
    size_t count = tick / reel->spacing;
    if (count > reel->keyframes.count) count = reel->keyframes.count;
    while (count > 0 && reel->keyframes.items[count - 1].tick > tick) count--;
    return count > 0 ? &reel->keyframes.items[count - 1] : NULL;
}

/* Where the replay differs the game stops, and the scout has said why. */
static void run_to(Reel *reel, uint32_t tick) {
    Refusal known;
    rerun_on(&reel->game, &reel->log, tick, &known);
}

/* Without a keyframe, it goes to the start. */
static bool jump_to(Reel *reel, const Keyframe *keyframe) {
    const Replay *replay = reel->scout.replay;
    Game fresh;
    if (!replay_start_game(replay, &fresh)) return false;
    Stream save = stream_reader(keyframe ? buffer_bytes(&keyframe->save) : (Bytes){0});
    if (keyframe) game_save(&fresh, &save);
    game_free(stream_ok(&save) ? &reel->game : &fresh);
    if (!stream_ok(&save)) return false;
    reel->game = fresh;
    reel->log = keyframe ? keyframe->log : buffer_bytes(&replay->log);
    run_to(reel, fresh.tick);
    return true;
}

bool reel_open(Reel *reel, const Replay *replay) {
    *reel = (Reel){.memory_limit = USUAL_MEMORY_LIMIT, .spacing = FIRST_SPACING};
    if (verifier_start(&reel->scout, replay) && index_log(reel, buffer_bytes(&replay->log)) &&
        jump_to(reel, NULL))
        return true;
    reel_close(reel);
    return false;
}

void reel_close(Reel *reel) {
    game_free(&reel->game);
    verifier_free(&reel->scout);
    for (size_t i = 0; i < reel->keyframes.count; i++) buffer_free(&reel->keyframes.items[i].save);
    free(reel->keyframes.items);
    free(reel->moves.items);
    *reel = (Reel){0};
}

uint32_t reel_end(const Reel *reel) {
    const Verifier *scout = &reel->scout;
    return scout->finding == FINDING_INVALID ? scout->first_difference
                                             : scout->replay->result.last_tick;
}

void reel_seek(Reel *reel, uint32_t tick) {
    reel->wanted = tick < reel_end(reel) ? tick : reel_end(reel);
}

bool reel_has_arrived(const Reel *reel) {
    return reel->game.tick == reel->wanted;
}

static bool scout_on(Reel *reel) {
    if (reel->scout.finding != FINDING_NONE_YET) return false;
    verifier_step(&reel->scout);
    leave_keyframe(reel);
    reel_seek(reel, reel->wanted);
    return true;
}

bool reel_work(Reel *reel) {
    if (reel_has_arrived(reel) || reel->scout.game.tick < reel->wanted) return scout_on(reel);
    const Keyframe *keyframe = keyframe_for(reel, reel->wanted);
    uint32_t tick = reel->game.tick;
    if (tick > reel->wanted || (keyframe && keyframe->tick > tick + 1))
        return jump_to(reel, keyframe);
    run_to(reel, tick + 1);
    return reel->game.tick > tick;
}

size_t reel_move_count(const Reel *reel) {
    return reel->moves.count;
}

LogEntry reel_move(const Reel *reel, size_t index) {
    Bytes log = reel->moves.items[index];
    LogEntry entry;
    log_read(&log, &entry);
    return entry;
}

size_t reel_moves_before(const Reel *reel, uint32_t tick) {
    size_t low = 0, high = reel->moves.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (reel_move(reel, middle).tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
