/* The table takes untyped pointers. These give them their types back. */
#include "common/kinds/arena/kind.h"

#include "common/kinds/arena/rules.h"
#include "common/kinds/arena/schema.h"
#include "common/kinds/arena/spec.h"
#include "common/kinds/arena/state.h"
#include "common/kinds/arena/text.h"
#include "common/scene/kind_defaults.h"

static void *load(const JsonValue *file) {
    return arena_load(file);
}

static void unload(void *spec) {
    arena_unload(spec);
}

static void write_keys(const void *spec, cJSON *file) {
    arena_write(spec, file);
}

static size_t bytes(const void *spec) {
    return level_bytes(&((const ArenaSpec *)spec)->level);
}

static void start(const void *spec, void *state) {
    arena_start(spec, state);
}

static bool understands(const void *spec, const Message *action, Refusal *why) {
    (void)spec;
    return action->type == MSG_INPUT ||
           refuse(why, REASON_BAD_COMMAND, "In this scene, you steer.");
}

static Verdict apply(const void *spec, void *state, uint32_t seat, Message *action, Refusal *why) {
    (void)why;
    arena_apply(spec, state, seat, action);
    return VERDICT_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    return arena_step(spec, state);
}

static Status status(const void *spec, const void *state) {
    (void)spec;
    return ((const Arena *)state)->progress.is_won ? STATUS_WON : STATUS_PLAYING;
}

static bool busy(const void *state) {
    return arena_is_busy(state);
}

static void save(const void *spec, void *state, Stream *stream) {
    arena_save(spec, state, stream);
}

static void view(const void *spec, void *state, Stream *stream) {
    arena_view(spec, state, stream);
}

static bool has_goal(const void *spec) {
    return arena_has_goal(spec);
}

static uint32_t needs_players(const void *spec) {
    return ((const ArenaSpec *)spec)->needs_players;
}

static Score score(const void *spec, const void *state) {
    const Progress *progress = &((const Arena *)state)->progress;
    uint32_t gems = arena_count(spec, PIECE_GEM), pads = arena_count(spec, PIECE_PAD), met = 0;
    for (uint32_t i = 0; i < gems; i++) met += progress->gems[i];
    for (uint32_t i = 0; i < pads; i++) met += progress->pads[i];
    return (Score){.percent = met > 0 ? 100 * met / (gems + pads) : 0};
}

static Tuning tuning(const void *spec, void *state) {
    const ArenaSpec *authored = spec;
    return (Tuning){&controller_parameters[authored->controller], &authored->values,
                    &((Arena *)state)->values};
}

static size_t bodies(const void *spec, const void *state, BodyReport *reports) {
    return arena_bodies(spec, state, reports);
}

static void tell_rules(const void *spec, Buffer *out) {
    arena_words_for_rules(spec, out);
}

static void tell_state(const void *spec, const void *state, Buffer *out) {
    arena_words_for_progress(spec, state, out);
}

static void tell_ending(const void *spec, const void *state, Buffer *out) {
    arena_words_for_ending(spec, state, out);
}

static void tell_action(const void *spec, const Message *action, Buffer *out) {
    (void)spec, (void)action;
    buffer_append_text(out, "steered");
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    arena_progress_to_json(spec, state, object);
}

/* Steering is the same in every kind that has it, so an arena has no verbs of its own. */
static const char *const no_verbs[] = {NULL};

static const SceneVoice voice = {
    .verbs = no_verbs,
    .help = "",
    .rules = tell_rules,
    .state = tell_state,
    .ending = tell_ending,
    .action = tell_action,
    .state_to_json = state_to_json,
};

const SceneKind arena_kind = {
    .name = "arena",
    .revision = 1,
    .keys = arena_keys,
    .most_players = MAX_MOVERS,
    .load = load,
    .unload = unload,
    .write = write_keys,
    .playable = always_playable,
    .bytes = bytes,
    .state_size = sizeof(Arena),
    .start = start,
    .understands = understands,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .save = save,
    .view = view,
    .voice = &voice,
    .has_goal = has_goal,
    .needs_players = needs_players,
    .score = score,
    .tuning = tuning,
    .bodies = bodies,
    .steered = &arena_steered,
    .schema = arena_schema,
};
