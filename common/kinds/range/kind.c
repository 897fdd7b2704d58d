/* The table takes untyped pointers. These give them their types back. */
#include "common/kinds/range/kind.h"

#include "common/kinds/range/commands.h"
#include "common/kinds/range/schema.h"
#include "common/kinds/range/text.h"
#include "common/scene/kind_defaults.h"

#include <stdio.h>

static void *load(const JsonValue *file) {
    return range_load(file);
}

static void unload(void *spec) {
    range_free(spec);
}

static void write_keys(const void *spec, cJSON *file) {
    range_write(spec, file);
}

static size_t bytes(const void *spec) {
    return level_bytes(&((const Range *)spec)->level);
}

static void start(const void *spec, void *state) {
    round_start(spec, state);
}

static bool understands(const void *spec, const Message *action, Refusal *why) {
    (void)spec;
    return action->type == MSG_LAUNCH ||
           refuse(why, REASON_BAD_COMMAND, "In this scene you can only launch.");
}

static Verdict apply(const void *spec, void *state, uint32_t seat, Message *action, Refusal *why) {
    if (action->type != MSG_LAUNCH) return VERDICT_ACCEPTED;
    Launch launch = launch_of_action(action);
    if (!round_launch(spec, state, seat, &launch, why)) return VERDICT_REFUSED;
    *action = launch_to_action(launch);
    return VERDICT_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    return round_step(spec, state);
}

static Status status(const void *spec, const void *state) {
    return round_status(spec, state);
}

static bool busy(const void *state) {
    return round_is_busy(state);
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    round_stream(spec, state, stream);
}

static bool has_goal(const void *spec) {
    return !range_is_sandbox(spec);
}

static Score score(const void *spec, const void *state) {
    uint32_t targets = (uint32_t)range_targets(spec)->count;
    uint32_t hit = targets - round_targets_left(spec, state);
    return (Score){((const Round *)state)->shots_fired, hit > 0 ? 100 * hit / targets : 0};
}

static Tuning tuning(const void *spec, void *state) {
    return (Tuning){&range_parameters, &((const Range *)spec)->parameters,
                    &((Round *)state)->parameters};
}

static void retuned(const void *spec, void *state) {
    round_demonstrate(spec, state);
}

static size_t bodies(const void *spec, const void *state, BodyReport *reports) {
    const Round *round = state;
    BodyReport *report = reports;
    for (size_t i = 0; i < STEP_METHOD_COUNT && range_is_sandbox(spec); i++, report++) {
        *report =
            (BodyReport){"", NO_SEAT, round->comparison.positions[i], round->comparison.velocity};
        snprintf(report->name, sizeof report->name, "%s", method_names[i]);
    }
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        const PlayerShot *fired = round_latest_shot(round, seat);
        if (!fired) continue;
        *report = (BodyReport){"", seat, shot_position(spec, &fired->shot),
                               shot_velocity(spec, &fired->shot)};
        snprintf(report->name, sizeof report->name, "ball%u", seat + 1);
        report++;
    }
    return (size_t)(report - reports);
}

static const SceneVoice voice = {
    .verbs = (const char *const[]){"launch", NULL},
    .help = "launch SPEED ANGLE YAW: in m/s, degrees up, and degrees to the right. What you leave "
            "out is as the scene has it.\n",
    .rules = range_tell_rules,
    .state = range_tell_state,
    .ending = range_tell_ending,
    .action = range_tell_action,
    .state_to_json = range_state_to_json,
    .action_from_json = range_action_from_json,
    .json_from_words = range_json_from_words,
    .action_to_json = range_action_to_json,
};

const SceneKind range_kind = {
    .name = "range",
    .revision = 1,
    .keys = range_keys,
    .most_players = MAX_MOVERS,
    .is_foreseeable = true,
    .load = load,
    .unload = unload,
    .write = write_keys,
    .playable = always_playable,
    .bytes = bytes,
    .state_size = sizeof(Round),
    .start = start,
    .understands = understands,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .save = stream_state,
    .view = stream_state,
    .voice = &voice,
    .has_goal = has_goal,
    .score = score,
    .tuning = tuning,
    .retuned = retuned,
    .bodies = bodies,
    .schema = range_schema,
};
