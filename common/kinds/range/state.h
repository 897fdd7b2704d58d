/* The state of a game on a range: the players' shots, the targets that they have hit, and in a
 * sandbox the three comparison balls, which follow the latest launch. It is a plain value. */
#pragma once

#include "common/codec/message.h"
#include "common/kinds/range/comparison.h"

/* This allows one shot in the air for every seat, and a few that have landed. */
enum { MAX_KEPT_SHOTS = MAX_MOVERS + 4 };

typedef struct {
    uint32_t number; /* counted from 1 */
    uint32_t seat;
    uint32_t hits;
    Shot shot;
} PlayerShot;

typedef struct {
    RangeParameters parameters;
    uint32_t tick; /* drives the swinging targets */
    uint32_t shots_fired;
    uint32_t targets_hit; /* a bit for each target */
    uint32_t shot_count;
    PlayerShot shots[MAX_KEPT_SHOTS]; /* the oldest first */
    Comparison comparison;
} RangeState;

void range_start(const RangeSpec *range, RangeState *state);

/* In a sandbox, launches the three comparison balls with the current parameters. */
void range_compare_default(const RangeSpec *range, RangeState *state);

/* Rounds `launch` and fires it. If it is refused, nothing changes. */
bool range_launch(const RangeSpec *range, RangeState *state, uint32_t seat, Launch *launch,
                  Error *err);

/* Returns true if a flight ended or a target was hit. */
bool range_step(const RangeSpec *range, RangeState *state);

Status range_status(const RangeSpec *range, const RangeState *state);
bool range_is_busy(const RangeState *state);
uint32_t range_targets_left(const RangeSpec *range, const RangeState *state);

/* The result is valid only if the range limits the shots. */
uint32_t range_shots_left(const RangeSpec *range, const RangeState *state);

static inline bool range_has_hit(const RangeState *state, size_t target) {
    return state->targets_hit >> target & 1;
}

/* Returns NULL if none of the seat's shots is still kept. */
const PlayerShot *range_latest_shot(const RangeState *state, uint32_t seat);

/* Writes or reads the exact state, except for the parameters. */
void range_stream(const RangeSpec *range, RangeState *state, Stream *stream);

static inline Launch launch_of_action(const Message *action) {
    return (Launch){action->launch.speed, action->launch.angle, action->launch.yaw};
}

static inline Message launch_to_action(Launch launch) {
    return (Message){MSG_LAUNCH, .launch = {launch.speed, launch.angle, launch.yaw}};
}
