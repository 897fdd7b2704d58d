#include "common/kinds/range/state.h"

#include <string.h>

_Static_assert(MAX_TARGETS <= 32, "each target has a bit of targets_hit");

void range_start(const RangeSpec *range, RangeState *round) {
    *round = (RangeState){.parameters = range->parameters, .comparison.shot.outcome = SHOT_GONE};
    range_demonstrate(range, round);
}

static void compare(const RangeSpec *range, RangeState *round, Launch launch) {
    if (range_is_sandbox(range))
        round->comparison = comparison_begin(range, launch, round->parameters.gravity);
}

void range_demonstrate(const RangeSpec *range, RangeState *round) {
    compare(range, round, default_launch(&round->parameters));
}

const PlayerShot *range_latest_shot(const RangeState *round, uint32_t seat) {
    for (size_t i = round->shot_count; i-- > 0;)
        if (round->shots[i].seat == seat) return &round->shots[i];
    return NULL;
}

static void forget_shot(RangeState *round, size_t index) {
    round->shot_count--;
    memmove(&round->shots[index], &round->shots[index + 1],
            (round->shot_count - index) * sizeof *round->shots);
}

static size_t oldest_landed(const RangeState *round) {
    for (size_t i = 0; i < round->shot_count; i++)
        if (round->shots[i].shot.outcome != SHOT_FLYING) return i;
    return 0;
}

bool range_launch(const RangeSpec *range, RangeState *round, uint32_t seat, Launch *launch,
                  Error *err) {
    const PlayerShot *own = range_latest_shot(round, seat);
    bool is_in_air = own && own->shot.outcome == SHOT_FLYING;
    if (launch->speed > round->parameters.max_speed)
        return error_set(err, REASON_BAD_COMMAND, "The most speed here is %g m/s, not %g.",
                         round->parameters.max_speed, launch->speed);
    if (is_in_air && !range_is_sandbox(range))
        return error_set(err, REASON_BUSY, "Your last shot is still in the air.");
    if (range->shot_limit > 0 && range_shots_left(range, round) == 0)
        return error_set(err, REASON_NO_SHOTS, "There are no shots left.");

    if (is_in_air) forget_shot(round, (size_t)(own - round->shots));
    if (round->shot_count == MAX_KEPT_SHOTS) forget_shot(round, oldest_landed(round));
    *launch = launch_rounded(*launch);
    round->shots[round->shot_count++] = (PlayerShot){
        ++round->shots_fired, seat, .shot = shot_begin(*launch, round->parameters.gravity)};
    compare(range, round, *launch);
    return true;
}

/* A ball flies on through a target, so one shot can take several. */
static bool hit_targets(const RangeSpec *range, RangeState *round, PlayerShot *fired, Vec3 from) {
    Vec3 move = vec_sub(shot_position(range, &fired->shot), from);
    Capsule ball = sphere_at_foot(from, round->parameters.ball_radius);
    uint32_t hits_before = fired->hits;
    for (size_t i = 0; i < range_targets(range)->count; i++) {
        if (range_has_hit(round, i)) continue;
        const Piece *target = &range_targets(range)->items[i];
        Vec3 was_at = piece_position(target, round->tick);
        Vec3 swing = vec_sub(piece_position(target, round->tick + fired->shot.fraction), was_at);
        Collider obstacle = capsule_collider(sphere_at_foot(was_at, target->radius), 0);
        if (!sweep_overlaps(&obstacle, ball, vec_sub(move, swing))) continue;
        round->targets_hit |= 1U << i;
        fired->hits++;
    }
    return fired->hits > hits_before;
}

bool range_step(const RangeSpec *range, RangeState *round) {
    bool has_changed = false;
    PlayerShot *end = round->shots + round->shot_count;
    for (PlayerShot *fired = round->shots; fired < end; fired++) {
        if (fired->shot.outcome != SHOT_FLYING) continue;
        Vec3 from = shot_position(range, &fired->shot);
        shot_step(range, &fired->shot, round->parameters.ball_radius);
        has_changed |= hit_targets(range, round, fired, from) || fired->shot.outcome != SHOT_FLYING;
    }
    if (range_status(range, round) == STATUS_WON)
        for (PlayerShot *fired = round->shots; fired < end; fired++)
            if (fired->shot.outcome == SHOT_FLYING) fired->shot.outcome = SHOT_GONE;
    if (round->comparison.shot.outcome == SHOT_FLYING) {
        comparison_step(range, &round->comparison, round->parameters.ball_radius);
        has_changed |= round->comparison.shot.outcome != SHOT_FLYING;
    }
    round->tick++;
    return has_changed;
}

uint32_t range_targets_left(const RangeSpec *range, const RangeState *round) {
    uint32_t left = 0;
    for (size_t i = 0; i < range_targets(range)->count; i++) left += !range_has_hit(round, i);
    return left;
}

uint32_t range_shots_left(const RangeSpec *range, const RangeState *round) {
    return range->shot_limit - round->shots_fired;
}

bool range_is_busy(const RangeState *round) {
    for (size_t i = 0; i < round->shot_count; i++)
        if (round->shots[i].shot.outcome == SHOT_FLYING) return true;
    return round->comparison.shot.outcome == SHOT_FLYING;
}

Status range_status(const RangeSpec *range, const RangeState *round) {
    if (range_is_sandbox(range)) return STATUS_PLAYING;
    if (range_targets_left(range, round) == 0) return STATUS_WON;
    bool is_spent = range->shot_limit > 0 && range_shots_left(range, round) == 0;
    return is_spent && !range_is_busy(round) ? STATUS_LOST : STATUS_PLAYING;
}

void range_stream(const RangeSpec *range, RangeState *round, Stream *stream) {
    uint32_t targets = (uint32_t)range_targets(range)->count;
    stream_uint(stream, &round->tick, 0, UINT32_MAX);
    stream_uint(stream, &round->shots_fired, 0, range->shot_limit ? range->shot_limit : UINT32_MAX);
    stream_uint(stream, &round->targets_hit, 0, (uint32_t)((1ULL << targets) - 1));
    stream_uint(stream, &round->shot_count, 0, MAX_KEPT_SHOTS);
    for (PlayerShot *fired = round->shots; fired < round->shots + round->shot_count; fired++) {
        stream_uint(stream, &fired->number, 0, UINT32_MAX);
        stream_uint(stream, &fired->seat, 0, MAX_MOVERS - 1);
        stream_uint(stream, &fired->hits, 0, targets);
        shot_stream(&fired->shot, false, stream);
    }
    if (range_is_sandbox(range))
        comparison_stream(&round->comparison, stream);
    else
        round->comparison.shot.outcome = SHOT_GONE;
}
