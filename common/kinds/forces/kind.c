#include "common/kinds/forces/kind.h"

#include "common/json/values.h"
#include "common/kinds/forces/schema.h"
#include "common/kinds/forces/text.h"
#include "common/scene/kind_defaults.h"

#include <stdlib.h>

static void *load(const JsonValue *file) {
    static const char *const push_keys[] = {"amount", "ticks", NULL};
    Bench *bench = calloc(1, sizeof *bench);
    if (!bench) return NULL;
    JsonValue pucks = json_field(file, "pucks"), push = json_field(file, "push");
    parameters_read(&forces_parameters, &bench->parameters, &pucks, NULL);
    bench->opening = (Push){5, TICKS_PER_SECOND};
    if (json_present(&push) && json_object(&push, push_keys))
        bench->opening = push_read(&push, bench->opening);
    return bench;
}

static void write_keys(const void *spec, cJSON *file) {
    const Bench *bench = spec;
    parameters_write(&forces_parameters, &bench->parameters,
                     cJSON_AddObjectToObject(file, "pucks"));
    cJSON *push = cJSON_AddObjectToObject(file, "push");
    json_add_real(push, "amount", bench->opening.amount);
    cJSON_AddNumberToObject(push, "ticks", bench->opening.ticks);
}

static void start(const void *spec, void *state) {
    const Bench *bench = spec;
    *(Trial *)state = (Trial){.parameters = bench->parameters, .push = bench->opening};
}

static bool understands(const void *spec, const Message *action, Refusal *why) {
    (void)spec;
    return action->type == MSG_PUSH ||
           refuse(why, REASON_BAD_COMMAND, "In this scene you can only push.");
}

static Verdict apply(const void *spec, void *state, uint32_t seat, Message *action, Refusal *why) {
    (void)spec;
    (void)seat;
    (void)why;
    Trial *trial = state;
    if (action->type == MSG_PUSH) {
        trial->pushes++;
        trial_begin(trial, (Push){action->push.amount, action->push.ticks});
    }
    return VERDICT_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    (void)spec;
    return trial_step(state);
}

static bool busy(const void *state) {
    return trial_is_busy(state);
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    (void)spec;
    trial_stream(state, stream);
}

static Tuning tuning(const void *spec, void *state) {
    return (Tuning){&forces_parameters, &((const Bench *)spec)->parameters,
                    &((Trial *)state)->parameters};
}

/* The last push is tried again, so that what is shown always belongs to the values shown. */
static void retuned(const void *spec, void *state) {
    (void)spec;
    trial_begin(state, ((Trial *)state)->push);
}

static size_t bodies(const void *spec, const void *state, BodyReport *reports) {
    (void)spec;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const Puck *puck = &((const Trial *)state)->pucks[lane];
        reports[lane] = (BodyReport){.seat = NO_SEAT,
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
    .most_players = MAX_MOVERS,
    .is_foreseeable = true,
    .load = load,
    .unload = free,
    .write = write_keys,
    .playable = always_playable,
    .state_size = sizeof(Trial),
    .start = start,
    .understands = understands,
    .apply = apply,
    .step = step,
    .status = sandbox_status,
    .busy = busy,
    .save = stream_state,
    .view = stream_state,
    .voice = &forces_voice,
    .has_goal = sandbox_has_goal,
    .tuning = tuning,
    .retuned = retuned,
    .bodies = bodies,
    .schema = forces_schema,
};
