#include "common/kinds/orrery/kind.h"

#include "common/base/utf8.h"
#include "common/kinds/orrery/state.h"
#include "common/kinds/orrery/text.h"

#include <stdlib.h>

/* Beyond this, a double could no longer tell one tick from the next. */
#define MAX_BASE_TIME 1e15

static void init_state(const void *spec, void *state) {
    OrreryParameters parameters = ((const OrrerySpec *)spec)->parameters;
    *(OrreryState *)state = (OrreryState){parameters, .speed = parameters.time_scale};
}

static bool check_action(const void *spec, const Message *action, Error *err) {
    (void)spec, (void)action;
    return error_set(
        err, REASON_BAD_COMMAND,
        "An orrery has no moves. Its owner can pause it, or change the speed of time.");
}

/* Only `sit` and `stand` get here, because check_action refuses everything else. */
static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)spec, (void)state, (void)seat, (void)action, (void)err;
    return ACTION_ACCEPTED;
}

/* Applies the current time_scale from this moment on, so that nothing jumps. */
static void rebase(const void *spec, void *state) {
    (void)spec;
    OrreryState *orrery = state;
    orrery->base_time = clamp(orrery_time(orrery), -MAX_BASE_TIME, MAX_BASE_TIME);
    orrery->ticks_since = 0;
    orrery->speed = orrery->parameters.time_scale;
}

static bool step(const void *spec, void *state) {
    OrreryState *orrery = state;
    if (orrery->ticks_since == UINT32_MAX) rebase(spec, state);
    orrery->ticks_since++;
    return false;
}

/* The caller has already streamed the parameters. */
static void stream_state(const void *spec, void *state, Stream *stream) {
    (void)spec;
    OrreryState *orrery = state;
    stream_real(stream, &orrery->base_time, -MAX_BASE_TIME, MAX_BASE_TIME);
    stream_uint(stream, &orrery->ticks_since, 0, UINT32_MAX);
    orrery->speed = orrery->parameters.time_scale;
}

static Tuning tuning(const void *spec, void *state) {
    const OrrerySpec *orrery_spec = spec;
    OrreryState *orrery = state;
    return (Tuning){&orrery_parameters, &orrery_spec->parameters, &orrery->parameters};
}

static size_t report_bodies(const void *spec, const void *state, BodyInfo *bodies) {
    const OrrerySpec *orrery_spec = spec;
    const OrreryState *orrery = state;
    double time = orrery_time(orrery);
    for (uint32_t i = 0; i < orrery_spec->links.count; i++) {
        bodies[i] = (BodyInfo){
            .seat = NO_SEAT,
            .position = orrery_position(orrery_spec, i, time),
            .velocity = vec_scale(orrery_velocity(orrery_spec, i, time), orrery->speed),
        };
        text_copy(bodies[i].name, sizeof bodies[i].name, orrery_spec->links.names[i]);
    }
    return orrery_spec->links.count;
}

const SceneKind orrery_kind = {
    .name = "orrery",
    .revision = 1,
    .keys = orrery_keys,
    .max_players = MAX_SEATS,
    .client_simulates = true,
    .load = orrery_spec_load,
    .unload = free,
    .write = orrery_spec_write,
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
    .tuning_changed = rebase,
    .bodies = report_bodies,
    .schema = orrery_schema,
};
