#include "common/kinds/crossing/kind.h"

#include "common/codec/message.h"
#include "common/kinds/crossing/commands.h"
#include "common/kinds/crossing/model/spec_file.h"
#include "common/kinds/crossing/play.h"
#include "common/kinds/crossing/rule_text.h"
#include "common/kinds/crossing/solver/cost_table.h"
#include "common/kinds/crossing/subjects.h"
#include "common/kinds/crossing/text.h"

static uint32_t turn_count(const void *state) {
    return ((const CrossingState *)state)->crossings;
}

/* A playable puzzle has few enough figures that each count fits in a byte. */
static void write_cross(const CrossingSpec *puzzle, const Move *move, Buffer *frame) {
    uint8_t counts[MAX_ROLES];
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        counts[role] = (uint8_t)move->load.of[role];
    message_write(frame,
                  &(Message){MSG_CROSS, .cross = {move->to + 1, {counts, puzzle->role_count}}});
}

static void action_between(const void *spec, const void *before, const void *after, Buffer *frame) {
    Position from = position_of(spec, before), to = position_of(spec, after);
    Move move = move_between(spec, &from, &to);
    write_cross(spec, &move, frame);
}

static void *solve(const void *spec, const SearchBudget *budget, Error *err) {
    return cost_table_create(spec, budget, err);
}

static void free_solution(void *costs) {
    cost_table_destroy(costs);
}

static size_t solution_size(const void *costs) {
    return cost_table_size(costs);
}

static void land_a_passenger(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *frame) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        if (crossing->places[figure] < ABOARD) continue;
        message_write(frame,
                      &(Message){MSG_LAND, .land = {crossing_role_of(puzzle, figure), figure + 1}});
        return;
    }
}

static bool best_action(const void *spec, const void *costs, const void *state, uint32_t *cost_left,
                        Buffer *frame) {
    const CrossingState *crossing = state;
    Position position = position_of(spec, crossing);
    uint32_t cost;
    if (crossing->broken_rule || !cost_table_look_up(costs, &position, &cost) ||
        cost_is_over_limit(spec, (uint64_t)crossing->cost + cost))
        return false;
    *cost_left = cost;
    if (cost == 0) {
        land_a_passenger(spec, crossing, frame);
        return true;
    }
    Move move = cost_table_best_move(costs, &position);
    write_cross(spec, &move, frame);
    return true;
}

static const TurnBasedKind turn_based = {
    .turn_count = turn_count,
    .action_between = action_between,
    .solve = solve,
    .free_solution = free_solution,
    .solution_size = solution_size,
    .best_action = best_action,
};

static bool check_playable(const void *spec, Error *err) {
    const CrossingSpec *puzzle = spec;
    return puzzle->figure_count <= MAX_PLAYED_FIGURES ||
           error_set(err, REASON_BAD_SCENE,
                     "This puzzle has %u figures, and at most %d can be played.",
                     puzzle->figure_count, MAX_PLAYED_FIGURES);
}

static void init_state(const void *spec, void *state) {
    crossing_start(spec, state);
}

static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)seat; /* any player may move any figure */
    return crossing_apply(spec, state, action, err);
}

static bool step(const void *spec, void *state) {
    return crossing_step(spec, state);
}

static Status status(const void *spec, const void *state) {
    return crossing_status(spec, state);
}

static bool busy(const void *state) {
    return ((const CrossingState *)state)->motion != MOTION_NONE;
}

static Score score(const void *spec, const void *state) {
    return (Score){((const CrossingState *)state)->cost, crossing_percent_done(spec, state)};
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    crossing_stream_state(spec, state, stream);
}

static void stream_view(const void *spec, void *state, Stream *stream) {
    crossing_stream_view(spec, state, stream);
}

static const SceneText text = {
    .verbs = crossing_verbs,
    .help = crossing_help,
    .list_rules = crossing_list_rules,
    .describe_state = crossing_describe_state,
    .describe_ending = crossing_describe_ending,
    .describe_action = crossing_describe_action,
    .describe_hint = crossing_describe_hint,
    .state_to_json = crossing_state_to_json,
    .action_from_json = crossing_action_from_json,
    .action_to_json = crossing_action_to_json,
    .describe_subject = crossing_describe_subject,
    .find_subject = crossing_find_subject,
};

const SceneKind crossing_kind = {
    .name = "crossing",
    .revision = 1,
    .keys = crossing_keys,
    .max_players = MAX_SEATS,
    .load = crossing_spec_load,
    .unload = crossing_spec_destroy,
    .write = crossing_spec_write,
    .check_playable = check_playable,
    .state_size = sizeof(CrossingState),
    .init_state = init_state,
    .check_action = crossing_check_action,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .stream_state = stream_state,
    .stream_view = stream_view,
    .turn_based = &turn_based,
    .text = &text,
    .score = score,
    .cost_unit = crossing_cost_unit,
    .schema = crossing_schema,
};
