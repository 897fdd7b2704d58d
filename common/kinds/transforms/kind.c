#include "common/kinds/transforms/kind.h"

#include "common/kinds/transforms/schema.h"
#include "common/kinds/transforms/state.h"
#include "common/kinds/transforms/text.h"
#include "common/scene/kind_defaults.h"
#include "common/text/unicode.h"

#include <stdlib.h>

static void *load(const JsonValue *file) {
    return hierarchy_load(file);
}

static void write_keys(const void *spec, cJSON *file) {
    hierarchy_write(spec, file);
}

static void start(const void *spec, void *state) {
    arrangement_start(spec, state);
}

static bool understands(const void *spec, const Message *action, Refusal *why) {
    return arrangement_understands(spec, action, why);
}

static Verdict apply(const void *spec, void *state, uint32_t seat, Message *action, Refusal *why) {
    (void)seat, (void)why; /* any player may change any node */
    if (action->type == MSG_TRANSFORM) arrangement_apply(spec, state, action);
    return VERDICT_ACCEPTED;
}

/* Nothing moves by itself. */
static bool step(const void *spec, void *state) {
    (void)spec, (void)state;
    return false;
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    arrangement_stream(spec, state, stream);
}

static Tuning tuning(const void *spec, void *state) {
    const Hierarchy *hierarchy = spec;
    Arrangement *arrangement = state;
    return (Tuning){&transforms_parameters, &hierarchy->parameters, &arrangement->parameters};
}

static size_t report_bodies(const void *spec, const void *state, BodyReport *bodies) {
    const Hierarchy *hierarchy = spec;
    const Arrangement *arrangement = state;
    for (uint32_t node = 0; node < hierarchy->family.count; node++) {
        Affine world = hierarchy_world(hierarchy, arrangement->locals, node);
        bodies[node] = (BodyReport){.seat = NO_SEAT, .position = world.origin};
        text_copy(bodies[node].name, sizeof bodies[node].name, hierarchy->family.names[node]);
    }
    return hierarchy->family.count;
}

const SceneKind transforms_kind = {
    .name = "transforms",
    .revision = 1,
    .keys = hierarchy_keys,
    .most_players = MAX_SEATS,
    .is_foreseeable = true,
    .load = load,
    .unload = free,
    .write = write_keys,
    .playable = always_playable,
    .state_size = sizeof(Arrangement),
    .start = start,
    .understands = understands,
    .apply = apply,
    .step = step,
    .status = sandbox_status,
    .busy = sandbox_busy,
    .save = stream_state,
    .view = stream_state,
    .voice = &transforms_voice,
    .has_goal = sandbox_has_goal,
    .tuning = tuning,
    .bodies = report_bodies,
    .schema = transforms_schema,
};
