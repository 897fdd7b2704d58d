/* The table takes untyped pointers. These give them their types back. */
#include "common/kinds/arena/kind.h"

#include "common/kinds/arena/rules.h"
#include "common/kinds/arena/schema.h"
#include "common/kinds/arena/spec.h"
#include "common/kinds/arena/state.h"
#include "common/kinds/arena/text.h"
#include "common/scene/kind_defaults.h"

static void *load(const JsonValue *file) {
    return arena_spec_load(file);
}

static void unload(void *spec) {
    arena_spec_destroy(spec);
}

static void write_keys(const void *spec, cJSON *file) {
    arena_spec_write(spec, file);
}

static size_t memory_size(const void *spec) {
    return level_memory_size(&((const ArenaSpec *)spec)->level);
}

static void init_state(const void *spec, void *state) {
    arena_start(spec, state);
}

static bool check_action(const void *spec, const Message *action, Error *err) {
    (void)spec;
    return action->type == MSG_INPUT ||
           error_set(err, REASON_BAD_COMMAND, "In this scene, you steer.");
}

static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)err;
    arena_apply(spec, state, seat, action);
    return ACTION_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    return arena_step(spec, state);
}

static Status status(const void *spec, const void *state) {
    (void)spec;
    return ((const ArenaState *)state)->progress.is_won ? STATUS_WON : STATUS_PLAYING;
}

static bool busy(const void *state) {
    return arena_is_busy(state);
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    arena_stream_all(spec, state, stream);
}

static void stream_view(const void *spec, void *state, Stream *stream) {
    arena_stream_view(spec, state, stream);
}

static bool has_goal(const void *spec) {
    return arena_has_goal(spec);
}

static uint32_t min_players(const void *spec) {
    return ((const ArenaSpec *)spec)->needs_players;
}

static Score score(const void *spec, const void *state) {
    const ArenaProgress *progress = &((const ArenaState *)state)->progress;
    uint32_t gems = arena_count(spec, PIECE_GEM), pads = arena_count(spec, PIECE_PAD), met = 0;
    for (uint32_t i = 0; i < gems; i++) met += progress->gems[i];
    for (uint32_t i = 0; i < pads; i++) met += progress->pads[i];
    return (Score){.percent = met > 0 ? 100 * met / (gems + pads) : 0};
}

static Tuning tuning(const void *spec, void *state) {
    const ArenaSpec *authored = spec;
    return (Tuning){&controller_parameters[authored->controller], &authored->values,
                    &((ArenaState *)state)->values};
}

static size_t bodies(const void *spec, const void *state, BodyInfo *reports) {
    return arena_report_bodies(spec, state, reports);
}

static void describe_rules(const void *spec, Buffer *out) {
    arena_describe_rules(spec, out);
}

static void describe_state(const void *spec, const void *state, Buffer *out) {
    arena_describe_progress(spec, state, out);
}

static void describe_ending(const void *spec, const void *state, Buffer *out) {
    arena_describe_ending(spec, state, out);
}

static void describe_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec, (void)action;
    buffer_append_text(out, "steered");
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    arena_progress_to_json(spec, state, object);
}

/* Steering is the same in every kind that has it, so an arena has no verbs of its own. */
static const char *const no_verbs[] = {NULL};

static const SceneText text = {
    .verbs = no_verbs,
    .help = "",
    .describe_rules = describe_rules,
    .describe_state = describe_state,
    .describe_ending = describe_ending,
    .describe_action = describe_action,
    .state_to_json = state_to_json,
};

const SceneKind arena_kind = {
    .name = "arena",
    .revision = 1,
    .keys = arena_keys,
    .max_players = MAX_MOVERS,
    .load = load,
    .unload = unload,
    .write = write_keys,
    .check_playable = kind_always_playable,
    .memory_size = memory_size,
    .state_size = sizeof(ArenaState),
    .init_state = init_state,
    .check_action = check_action,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .stream_state = stream_state,
    .stream_view = stream_view,
    .text = &text,
    .has_goal = has_goal,
    .min_players = min_players,
    .score = score,
    .tuning = tuning,
    .bodies = bodies,
    .realtime = &arena_realtime,
    .schema = arena_schema,
};
