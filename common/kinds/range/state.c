#include "common/kinds/range/state.h"

#include <string.h>

_Static_assert(MAX_TARGETS <= 32, "each target has a bit of targets_hit");

void range_start(const RangeSpec *range, RangeState *state) {
    *state = (RangeState){.parameters = range->parameters, .comparison.shot.outcome = SHOT_GONE};
    range_compare_default(range, state);
}

static void start_comparison(const RangeSpec *range, RangeState *state, Launch launch) {
    if (range_is_sandbox(range))
        state->comparison = comparison_begin(range, launch, state->parameters.gravity);
}

void range_compare_default(const RangeSpec *range, RangeState *state) {
    start_comparison(range, state, default_launch(&state->parameters));
}

const PlayerShot *range_latest_shot(const RangeState *state, uint32_t seat) {
    for (size_t i = state->shot_count; i-- > 0;)
        if (state->shots[i].seat == seat) return &state->shots[i];
    return NULL;
}

static void remove_shot(RangeState *state, size_t index) {
    state->shot_count--;
    memmove(&state->shots[index], &state->shots[index + 1],
            (state->shot_count - index) * sizeof *state->shots);
}

static size_t oldest_landed(const RangeState *state) {
    for (size_t i = 0; i < state->shot_count; i++)
        if (state->shots[i].shot.outcome != SHOT_FLYING) return i;
    return 0;
}

bool range_launch(const RangeSpec *range, RangeState *state, uint32_t seat, Launch *launch,
                  Error *err) {
    const PlayerShot *own = range_latest_shot(state, seat);
    bool is_in_air = own && own->shot.outcome == SHOT_FLYING;
    if (launch->speed > state->parameters.max_speed)
        return error_set(err, REASON_BAD_COMMAND, "The most speed here is %g m/s, not %g.",
                         state->parameters.max_speed, launch->speed);
    if (is_in_air && !range_is_sandbox(range))
        return error_set(err, REASON_BUSY, "Your last shot is still in the air.");
    if (range->shot_limit > 0 && range_shots_left(range, state) == 0)
        return error_set_reason(err, REASON_NO_SHOTS);

    if (is_in_air) remove_shot(state, (size_t)(own - state->shots));
    if (state->shot_count == MAX_KEPT_SHOTS) remove_shot(state, oldest_landed(state));
    *launch = launch_rounded(*launch);
    state->shots[state->shot_count++] = (PlayerShot){
        ++state->shots_fired, seat, .shot = shot_begin(*launch, state->parameters.gravity)};
    start_comparison(range, state, *launch);
    return true;
}

/* A ball passes through a target, so one shot can hit several. */
static bool hit_targets(const RangeSpec *range, RangeState *state, PlayerShot *fired, Vec3 from) {
    Vec3 move = vec_sub(shot_position(range, &fired->shot), from);
    Capsule ball = sphere_at_foot(from, state->parameters.ball_radius);
    uint32_t hits_before = fired->hits;
    for (size_t i = 0; i < range_targets(range)->count; i++) {
        if (range_has_hit(state, i)) continue;
        const Piece *target = &range_targets(range)->items[i];
        Vec3 was_at = piece_position(target, state->tick);
        Vec3 swing = vec_sub(piece_position(target, state->tick + fired->shot.fraction), was_at);
        Collider obstacle = capsule_collider(sphere_at_foot(was_at, target->radius), 0);
        if (!sweep_overlaps(&obstacle, ball, vec_sub(move, swing))) continue;
        state->targets_hit |= 1U << i;
        fired->hits++;
    }
    return fired->hits > hits_before;
}

bool range_step(const RangeSpec *range, RangeState *state) {
    bool has_changed = false;
    PlayerShot *end = state->shots + state->shot_count;
    for (PlayerShot *fired = state->shots; fired < end; fired++) {
        if (fired->shot.outcome != SHOT_FLYING) continue;
        Vec3 from = shot_position(range, &fired->shot);
        shot_step(range, &fired->shot, state->parameters.ball_radius);
        has_changed |= hit_targets(range, state, fired, from) || fired->shot.outcome != SHOT_FLYING;
    }
    if (range_status(range, state) == STATUS_WON)
        for (PlayerShot *fired = state->shots; fired < end; fired++)
            if (fired->shot.outcome == SHOT_FLYING) fired->shot.outcome = SHOT_GONE;
    if (state->comparison.shot.outcome == SHOT_FLYING) {
        comparison_step(range, &state->comparison, state->parameters.ball_radius);
        has_changed |= state->comparison.shot.outcome != SHOT_FLYING;
    }
    state->tick++;
    return has_changed;
}

uint32_t range_targets_left(const RangeSpec *range, const RangeState *state) {
    uint32_t left = 0;
    for (size_t i = 0; i < range_targets(range)->count; i++) left += !range_has_hit(state, i);
    return left;
}

uint32_t range_shots_left(const RangeSpec *range, const RangeState *state) {
    return range->shot_limit - state->shots_fired;
}

bool range_is_busy(const RangeState *state) {
    for (size_t i = 0; i < state->shot_count; i++)
        if (state->shots[i].shot.outcome == SHOT_FLYING) return true;
    return state->comparison.shot.outcome == SHOT_FLYING;
}

Status range_status(const RangeSpec *range, const RangeState *state) {
    if (range_is_sandbox(range)) return STATUS_PLAYING;
    if (range_targets_left(range, state) == 0) return STATUS_WON;
    bool is_out_of_shots = range->shot_limit > 0 && range_shots_left(range, state) == 0;
    return is_out_of_shots && !range_is_busy(state) ? STATUS_LOST : STATUS_PLAYING;
}

void range_stream(const RangeSpec *range, RangeState *state, Stream *stream) {
    uint32_t targets = (uint32_t)range_targets(range)->count;
    stream_uint(stream, &state->tick, 0, UINT32_MAX);
    stream_uint(stream, &state->shots_fired, 0, range->shot_limit ? range->shot_limit : UINT32_MAX);
    stream_uint(stream, &state->targets_hit, 0, (uint32_t)((1ULL << targets) - 1));
    stream_uint(stream, &state->shot_count, 0, MAX_KEPT_SHOTS);
    for (PlayerShot *fired = state->shots; fired < state->shots + state->shot_count; fired++) {
        stream_uint(stream, &fired->number, 0, UINT32_MAX);
        stream_uint(stream, &fired->seat, 0, MAX_MOVERS - 1);
        stream_uint(stream, &fired->hits, 0, targets);
        shot_stream(&fired->shot, false, stream);
    }
    if (range_is_sandbox(range))
        comparison_stream(&state->comparison, stream);
    else
        state->comparison.shot.outcome = SHOT_GONE;
}
