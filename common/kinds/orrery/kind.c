#include "common/kinds/orrery/kind.h"

#include "common/kinds/orrery/state.h"
#include "common/kinds/orrery/text.h"
#include "common/scene/kind_defaults.h"
#include "common/text/unicode.h"

#include <stdlib.h>

static void *load(const JsonValue *file) {
    return orrery_spec_load(file);
}

static void write_keys(const void *spec, cJSON *file) {
    orrery_spec_write(spec, file);
}

static void init_state(const void *spec, void *state) {
    orrery_start(spec, state);
}

static bool check_action(const void *spec, const Message *action, Error *err) {
    (void)spec, (void)action;
    return error_set(
        err, REASON_BAD_COMMAND,
        "An orrery has no moves. Its owner can pause it, or change the speed of time.");
}

/* Only `sit` and `stand` pass check_action. */
static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)spec, (void)state, (void)seat, (void)action, (void)err;
    return ACTION_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    (void)spec;
    orrery_step(state);
    return false;
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    (void)spec;
    orrery_stream(state, stream);
}

static Tuning tuning(const void *spec, void *state) {
    const OrrerySpec *orrery_spec = spec;
    OrreryState *orrery = state;
    return (Tuning){&orrery_parameters, &orrery_spec->parameters, &orrery->parameters};
}

static void tuning_changed(const void *spec, void *state) {
    (void)spec;
    orrery_rebase(state);
}

static size_t report_bodies(const void *spec, const void *state, BodyInfo *bodies) {
    const OrrerySpec *orrery_spec = spec;
    const OrreryState *orrery = state;
    double time = orrery_time(orrery);
    for (uint32_t i = 0; i < orrery_spec->family.count; i++) {
        bodies[i] = (BodyInfo){
            .seat = NO_SEAT,
            .position = orrery_position(orrery_spec, i, time),
            .velocity = vec_scale(orrery_velocity(orrery_spec, i, time), orrery->speed),
        };
        text_copy(bodies[i].name, sizeof bodies[i].name, orrery_spec->family.names[i]);
    }
    return orrery_spec->family.count;
}

const SceneKind orrery_kind = {
    .name = "orrery",
    .revision = 1,
    .keys = orrery_keys,
    .max_players = MAX_SEATS,
    .client_simulates = true,
    .load = load,
    .unload = free,
    .write = write_keys,
    .check_playable = kind_always_playable,
    .state_size = sizeof(OrreryState),
    .init_state = init_state,
    .check_action = check_action,
    .apply = apply,
    .step = step,
    .status = sandbox_status,
    .busy = sandbox_busy,
    .stream_state = stream_state,
    .stream_view = stream_state,
    .text = &orrery_text,
    .has_goal = sandbox_has_goal,
    .tuning = tuning,
    .tuning_changed = tuning_changed,
    .bodies = report_bodies,
    .schema = orrery_schema,
};
