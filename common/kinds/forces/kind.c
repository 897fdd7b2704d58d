#include "common/kinds/forces/kind.h"

#include "common/json/values.h"
#include "common/kinds/forces/text.h"
#include "common/scene/schema.h"

#include <stdlib.h>

static void *load(const JsonValue *file) {
    static const char *const push_keys[] = {"amount", "ticks", NULL};
    ForcesSpec *forces = calloc(1, sizeof *forces);
    if (!forces) return NULL;
    JsonValue pucks = json_field(file, "pucks"), push = json_field(file, "push");
    parameters_read(&forces_parameters, &forces->parameters, &pucks, NULL);
    forces->opening = (Push){5, TICKS_PER_SECOND};
    if (json_present(&push) && json_object(&push, push_keys))
        forces->opening = push_read(&push, forces->opening);
    return forces;
}

static void write_keys(const void *spec, cJSON *file) {
    const ForcesSpec *forces = spec;
    parameters_write(&forces_parameters, &forces->parameters,
                     cJSON_AddObjectToObject(file, "pucks"));
    cJSON *push = cJSON_AddObjectToObject(file, "push");
    json_add_real(push, "amount", forces->opening.amount);
    cJSON_AddNumberToObject(push, "ticks", forces->opening.ticks);
}

static void schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_optional(file, "pucks", "The pucks and their lanes",
                    schema_of_parameters(&forces_parameters));
    cJSON *push =
        schema_optional(file, "push", "The push that the scene opens with", schema_object());
    schema_optional(push, "amount", "How strong it is, in each mode's own unit",
                    schema_number(-MAX_PUSH_AMOUNT, MAX_PUSH_AMOUNT));
    schema_optional(push, "ticks", "How long a force or an acceleration is held",
                    schema_integer(1, MAX_PUSH_TICKS));
}

static void init_state(const void *spec, void *state) {
    const ForcesSpec *forces = spec;
    *(ForcesState *)state =
        (ForcesState){.parameters = forces->parameters, .push = forces->opening};
}

static bool check_action(const void *spec, const Message *action, Error *err) {
    (void)spec;
    return action->type == MSG_PUSH ||
           error_set(err, REASON_BAD_COMMAND, "In this scene you can only push.");
}

static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)spec;
    (void)seat;
    (void)err;
    ForcesState *forces = state;
    if (action->type == MSG_PUSH) {
        forces->pushes++;
        forces_begin_push(forces, (Push){action->push.amount, action->push.ticks});
    }
    return ACTION_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    (void)spec;
    return forces_step(state);
}

static bool busy(const void *state) {
    return forces_is_busy(state);
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    (void)spec;
    forces_stream(state, stream);
}

static Tuning tuning(const void *spec, void *state) {
    return (Tuning){&forces_parameters, &((const ForcesSpec *)spec)->parameters,
                    &((ForcesState *)state)->parameters};
}

/* The last push is repeated, so that the results on show always match the current values. */
static void tuning_changed(const void *spec, void *state) {
    (void)spec;
    forces_begin_push(state, ((ForcesState *)state)->push);
}

static size_t bodies(const void *spec, const void *state, BodyInfo *reports) {
    (void)spec;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const Puck *puck = &((const ForcesState *)state)->pucks[lane];
        reports[lane] = (BodyInfo){.seat = NO_SEAT,
                                   .position = vec(puck->distance, 0, lane_start(lane).z),
                                   .velocity = vec(puck->speed, 0, 0)};
        lane_name(lane, reports[lane].name);
    }
    return LANE_COUNT;
}

const SceneKind forces_kind = {
    .name = "forces",
    .revision = 1,
    .keys = (const char *const[]){"pucks", "push", NULL},
    .max_players = MAX_MOVERS,
    .client_simulates = true,
    .load = load,
    .unload = free,
    .write = write_keys,
    .check_playable = kind_always_playable,
    .state_size = sizeof(ForcesState),
    .init_state = init_state,
    .check_action = check_action,
    .apply = apply,
    .step = step,
    .status = sandbox_status,
    .busy = busy,
    .stream_state = stream_state,
    .stream_view = stream_state,
    .text = &forces_text,
    .has_goal = sandbox_has_goal,
    .tuning = tuning,
    .tuning_changed = tuning_changed,
    .bodies = bodies,
    .schema = schema,
};
