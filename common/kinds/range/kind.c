#include "common/kinds/range/kind.h"

#include "common/kinds/range/state.h"
#include "common/kinds/range/text.h"

#include <stdio.h>

static size_t memory_size(const void *spec) {
    return level_memory_size(&((const RangeSpec *)spec)->level);
}

static void init_state(const void *spec, void *state) {
    range_start(spec, state);
}

static bool check_action(const void *spec, const Message *action, Error *err) {
    (void)spec;
    return action->type == MSG_LAUNCH ||
           error_set(err, REASON_BAD_COMMAND, "In this scene you can only launch.");
}

static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    if (action->type != MSG_LAUNCH) return ACTION_ACCEPTED;
    Launch launch = launch_of_action(action);
    if (!range_launch(spec, state, seat, &launch, err)) return ACTION_REFUSED;
    *action = launch_to_action(launch);
    return ACTION_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    return range_step(spec, state);
}

static Status status(const void *spec, const void *state) {
    return range_status(spec, state);
}

static bool busy(const void *state) {
    return range_is_busy(state);
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    range_stream(spec, state, stream);
}

static bool has_goal(const void *spec) {
    return !range_is_sandbox(spec);
}

static CostUnit cost_unit(const void *spec) {
    (void)spec;
    return UNIT_SHOTS;
}

static Score score(const void *spec, const void *state) {
    uint32_t targets = (uint32_t)range_targets(spec)->count;
    uint32_t hit = targets - range_targets_left(spec, state);
    return (Score){((const RangeState *)state)->shots_fired, hit > 0 ? 100 * hit / targets : 0};
}

static Tuning tuning(const void *spec, void *state) {
    return (Tuning){&range_parameters, &((const RangeSpec *)spec)->parameters,
                    &((RangeState *)state)->parameters};
}

static void tuning_changed(const void *spec, void *state) {
    range_compare_default(spec, state);
}

static size_t bodies(const void *spec, const void *state, BodyInfo *reports) {
    const RangeState *game = state;
    BodyInfo *report = reports;
    for (size_t i = 0; i < STEP_METHOD_COUNT && range_is_sandbox(spec); i++, report++) {
        *report = (BodyInfo){"", NO_SEAT, game->comparison.positions[i], game->comparison.velocity};
        snprintf(report->name, sizeof report->name, "%s", step_method_names[i]);
    }
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        const PlayerShot *fired = range_latest_shot(game, seat);
        if (!fired) continue;
        *report = (BodyInfo){"", seat, shot_position(spec, &fired->shot),
                             shot_velocity(spec, &fired->shot)};
        snprintf(report->name, sizeof report->name, "ball%u", seat + 1);
        report++;
    }
    return (size_t)(report - reports);
}

const SceneKind range_kind = {
    .name = "range",
    .revision = 1,
    .keys = range_keys,
    .max_players = MAX_MOVERS,
    .client_simulates = true,
    .load = range_spec_load,
    .unload = range_spec_destroy,
    .write = range_spec_write,
    .check_playable = kind_always_playable,
    .memory_size = memory_size,
    .state_size = sizeof(RangeState),
    .init_state = init_state,
    .check_action = check_action,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .stream_state = stream_state,
    .stream_view = stream_state,
    .text = &range_text,
    .has_goal = has_goal,
    .score = score,
    .cost_unit = cost_unit,
    .tuning = tuning,
    .tuning_changed = tuning_changed,
    .bodies = bodies,
    .schema = range_schema,
};
