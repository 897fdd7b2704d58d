#include "common/kinds/orrery/kind.h"

#include "common/kinds/orrery/schema.h"
#include "common/kinds/orrery/state.h"
#include "common/kinds/orrery/text.h"
#include "common/scene/kind_defaults.h"
#include "common/text/unicode.h"

#include <stdlib.h>

static void *load(const JsonValue *file) {
    return system_load(file);
}

static void write_keys(const void *spec, cJSON *file) {
    system_write(spec, file);
}

static void start(const void *spec, void *state) {
    orrery_start(spec, state);
}

static bool understands(const void *spec, const Message *action, Refusal *why) {
    (void)spec, (void)action;
    return refuse(why, REASON_BAD_COMMAND,
                  "An orrery has no moves. Its owner can pause it, or change the speed of time.");
}

/* Only `sit` and `stand` get this far. */
static Verdict apply(const void *spec, void *state, uint32_t seat, Message *action, Refusal *why) {
    (void)spec, (void)state, (void)seat, (void)action, (void)why;
    return VERDICT_ACCEPTED;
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
    const System *system = spec;
    Orrery *orrery = state;
    return (Tuning){&orrery_parameters, &system->parameters, &orrery->parameters};
}

static void retuned(const void *spec, void *state) {
    (void)spec;
    orrery_rebase(state);
}

static size_t report_bodies(const void *spec, const void *state, BodyReport *bodies) {
    const System *system = spec;
    const Orrery *orrery = state;
    double time = orrery_time(orrery);
    for (uint32_t i = 0; i < system->family.count; i++) {
        bodies[i] = (BodyReport){
            .seat = NO_SEAT,
            .position = system_position(system, i, time),
            .velocity = vec_scale(system_velocity(system, i, time), orrery->speed),
        };
        text_copy(bodies[i].name, sizeof bodies[i].name, system->family.names[i]);
    }
    return system->family.count;
}

const SceneKind orrery_kind = {
    .name = "orrery",
    .revision = 1,
    .keys = system_keys,
    .most_players = MAX_SEATS,
    .is_foreseeable = true,
    .load = load,
    .unload = free,
    .write = write_keys,
    .playable = always_playable,
    .state_size = sizeof(Orrery),
    .start = start,
    .understands = understands,
    .apply = apply,
    .step = step,
    .status = sandbox_status,
    .busy = sandbox_busy,
    .save = stream_state,
    .view = stream_state,
    .voice = &orrery_voice,
    .has_goal = sandbox_has_goal,
    .tuning = tuning,
    .retuned = retuned,
    .bodies = report_bodies,
    .schema = orrery_schema,
};
