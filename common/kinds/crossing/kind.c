/* The table takes untyped pointers. These give them their types back. */
#include "common/kinds/crossing/kind.h"

#include "common/kinds/crossing/commands.h"
#include "common/kinds/crossing/play.h"
#include "common/kinds/crossing/schema.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/turns.h"

static void *load(const JsonValue *file) {
    return puzzle_load(file);
}

static void unload(void *spec) {
    puzzle_free(spec);
}

static void write_keys(const void *spec, cJSON *file) {
    puzzle_write(spec, file);
}

static bool playable(const void *spec, Refusal *why) {
    const Puzzle *puzzle = spec;
    return puzzle->figure_count <= MAX_PLAYED_FIGURES ||
           refuse(why, REASON_BAD_SCENE,
                  "This puzzle has %u figures, and at most %d can be played.", puzzle->figure_count,
                  MAX_PLAYED_FIGURES);
}

static void start(const void *spec, void *state) {
    crossing_start(spec, state);
}

static bool understands(const void *spec, const Message *action, Refusal *why) {
    return crossing_understands(spec, action, why);
}

static Verdict apply(const void *spec, void *state, uint32_t seat, Message *action, Refusal *why) {
    (void)seat; /* any player may move any figure */
    return crossing_apply(spec, state, action, why);
}

static bool step(const void *spec, void *state) {
    return crossing_step(spec, state);
}

static Status status(const void *spec, const void *state) {
    return crossing_status(spec, state);
}

static bool busy(const void *state) {
    return ((const Crossing *)state)->motion != MOTION_NONE;
}

static Score score(const void *spec, const void *state) {
    const Puzzle *puzzle = spec;
    Group across = crossing_company(puzzle, state, LANDING_FAR);
    return (Score){((const Crossing *)state)->cost,
                   100 * group_size(puzzle, &across) / puzzle->figure_count};
}

static void save(const void *spec, void *state, Stream *stream) {
    crossing_save(spec, state, stream);
}

static void view(const void *spec, void *state, Stream *stream) {
    crossing_view(spec, state, stream);
}

static void tell_rules(const void *spec, Buffer *out) {
    words_for_rules(spec, out);
}

static void tell_state(const void *spec, const void *state, Buffer *out) {
    words_for_state(spec, state, out);
}

static void tell_ending(const void *spec, const void *state, Buffer *out) {
    words_for_ending(spec, state, out);
}

static void tell_action(const void *spec, const Message *action, Buffer *out) {
    words_for_action(spec, action, out);
}

static void tell_suggestion(const void *spec, const Message *action, Buffer *out) {
    words_for_suggestion(spec, action, out);
}

static void state_to_json(const void *spec, const void *state, cJSON *object) {
    crossing_state_to_json(spec, state, object);
}

static void action_from_json(const void *spec, const char *verb, const JsonValue *command,
                             Buffer *frame) {
    crossing_action_from_json(spec, verb, command, frame);
}

static void json_from_words(const void *spec, const char *verb, const char *words, cJSON *command) {
    crossing_json_from_words(spec, verb, words, command);
}

static void action_to_json(const void *spec, const Message *action, cJSON *command) {
    crossing_action_to_json(spec, action, command);
}

static const SceneVoice voice = {
    .verbs = crossing_verbs,
    .help = crossing_help,
    .rules = tell_rules,
    .state = tell_state,
    .ending = tell_ending,
    .action = tell_action,
    .suggestion = tell_suggestion,
    .state_to_json = state_to_json,
    .action_from_json = action_from_json,
    .json_from_words = json_from_words,
    .action_to_json = action_to_json,
};

const SceneKind crossing_kind = {
    .name = "crossing",
    .revision = 1,
    .keys = puzzle_keys,
    .most_players = MAX_SEATS,
    .load = load,
    .unload = unload,
    .write = write_keys,
    .playable = playable,
    .state_size = sizeof(Crossing),
    .start = start,
    .understands = understands,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .save = save,
    .view = view,
    .in_turns = &crossing_turns,
    .voice = &voice,
    .score = score,
    .schema = crossing_schema,
};
