/* Tests the solver, with and without symmetry, on seeded random puzzles. The answer, the graph and
 * the hints must agree with a plain search that plays by the real rules, and the moves must win.
 * FERRY_ROUNDS sets the number of puzzles of each shape. */
#include "common/kinds/crossing/play.h"
#include "common/kinds/crossing/solver/cost_table.h"
#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "tests/unit/support/fake_server.h"
#include "tests/unit/support/puzzles.h"
#include "tests/unit/support/reference.h"

enum { DEFAULT_ROUNDS = 300, ROOM_ROUNDS = 30, MAX_CROSS_TICKS = 1000 };

static const SearchBudget AMPLE = {.limit = {100000, 100000000, 100000000}};

/* `counts` must outlive the message. */
static Message cross_for(const CrossingSpec *puzzle, const Move *move, uint8_t *counts) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        counts[role] = (uint8_t)move->load.of[role];
    return (Message){MSG_CROSS, .cross = {move->to + 1, {counts, puzzle->role_count}}};
}

static void check_win(const Game *game, const Solution *solution) {
    const CrossingState *crossing = game->state;
    assert_int_equal(game_status(game), STATUS_WON);
    assert_int_equal(crossing->cost, solution->cost);
    assert_int_equal(crossing->crossings, solution->crossings);
}

static Status play_moves(const CrossingSpec *puzzle, const Solution *solution) {
    CrossingState crossing;
    crossing_start(puzzle, &crossing);
    for (uint32_t i = 0; i < solution->crossings; i++) {
        if (crossing_status(puzzle, &crossing) == STATUS_LOST) return STATUS_LOST;
        assert_int_equal(crossing_status(puzzle, &crossing), STATUS_PLAYING);
        assert_true(play_cross(puzzle, &crossing, &solution->moves[i]));
    }
    assert_int_equal(crossing.cost, solution->cost);
    return crossing_status(puzzle, &crossing);
}

static bool is_solvable(const Reference *reference) {
    return reference->best.is_known && !cost_is_over_limit(reference->puzzle, reference->best.cost);
}

/* The limit on states is exactly enough, so the solver's early lower bound must not be too high. */
static void check_answer(const CrossingSpec *puzzle, SymmetryUse use, const Reference *reference) {
    SearchBudget budget = AMPLE;
    budget.limit.states = reference->states_before_goals;
    Solution solution;
    Error err;
    if (!crossing_solve_using(puzzle, use, &budget, &solution, &err)) fail_msg("%s", err.message);
    bool solvable = is_solvable(reference);
    assert_int_equal(solution.states, reference->states_before_goals);
    assert_int_equal(solution.solvable, solvable);
    assert_int_equal(solution.is_over_max_cost, !solvable && reference->best.is_known);
    assert_int_equal(solution.cost, solvable ? reference->best.cost : 0);
    assert_int_equal(solution.crossings, solvable ? reference->best.crossings : 0);
    uint64_t ways = 0;
    for (const char *digit = solution.optimal_solutions; *digit; digit++)
        ways = 10 * ways + (uint64_t)(*digit - '0');
    assert_int_equal(ways, solvable ? reference->best_ways : 0);
    if (solvable) assert_int_equal(play_moves(puzzle, &solution), STATUS_WON);
    if (solution.cost > 1) {
        CrossingSpec tighter = *puzzle;
        tighter.max_cost = solution.cost - 1;
        assert_int_equal(play_moves(&tighter, &solution), STATUS_LOST);
    }
    solution_free(&solution);
}

static void check_edges(const StateGraph *graph, const Reference *reference) {
    uint32_t *trips = test_calloc(graph->node_count + 1, sizeof *trips);
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        Group load = graph_edge_load(graph, edge);
        assert_int_equal(edge->cost, trip_cost(graph->puzzle, &load));
        assert_true(edge->from < edge->to);
        if (edge->forward && !graph->nodes[edge->from].is_goal)
            assert_in_range(graph->nodes[edge->to].crossings - graph->nodes[edge->from].crossings,
                            0, 1);
        trips[edge->from] += edge->forward;
        trips[edge->to] += edge->backward;
    }
    for (uint32_t i = 0; i < graph->node_count; i++)
        if (!graph->nodes[i].is_goal)
            assert_int_equal(trips[i], reference_find(reference, &graph->nodes[i].position)->trips);
    test_free(trips);
}

static void check_graph(const Reference *reference) {
    SearchBudget budget = AMPLE;
    budget.limit.states = reference->states_before_goals;
    StateGraph graph;
    Error err;
    assert_true(graph_build(reference->puzzle, &budget, &graph, &err));
    assert_int_equal(graph.node_count, reference->states_before_goals);
    assert_int_equal(graph.goal != GRAPH_NONE, is_solvable(reference));
    if (graph.goal != GRAPH_NONE) assert_true(graph.nodes[graph.goal].is_goal);
    for (uint32_t i = 0; i < graph.node_count; i++) {
        const GraphNode *node = &graph.nodes[i];
        const KnownState *state = reference_find(reference, &node->position);
        CrossingState crossing = crossing_at(reference->puzzle, &node->position);
        bool can_win = is_solvable(reference) && state->to_goal.is_known;
        assert_int_equal(graph_find(&graph, &crossing), i);
        assert_int_equal(node->is_goal, state->is_goal);
        assert_int_equal(node->cost_to_goal, can_win ? state->to_goal.cost : GRAPH_NONE);
        assert_int_equal(node->next != GRAPH_NONE, can_win && !state->is_goal);
        if (node->next != GRAPH_NONE)
            assert_int_equal(
                reference_find(reference, &graph.nodes[node->next].position)->to_goal.crossings,
                state->to_goal.crossings - 1);
    }
    check_edges(&graph, reference);
    graph_free(&graph);
}

static void check_hint(const Reference *reference, const CostTable *costs,
                       const KnownState *state) {
    CrossingSpec unlimited = *reference->puzzle;
    unlimited.max_cost = 0;
    uint32_t cost = 0;
    assert_int_equal(cost_table_look_up(costs, &state->position, &cost), state->to_goal.is_known);
    assert_int_equal(cost, state->to_goal.cost);
    if (cost == 0) return;
    Move move = cost_table_best_move(costs, &state->position);
    CrossingState crossing = crossing_at(&unlimited, &state->position);
    assert_true(play_cross(&unlimited, &crossing, &move));
    assert_int_equal(crossing.broken_rule, 0);
    Position next = position_of(&unlimited, &crossing);
    const PathCost *rest = &reference_find(reference, &next)->to_goal;
    assert_true(rest->is_known);
    assert_int_equal(crossing.cost + rest->cost, cost);
    assert_int_equal(rest->crossings + 1, state->to_goal.crossings);
}

static void check_hints(const Reference *reference, SymmetryUse use) {
    const KnownState *states = reference->states.items;
    Error err;
    CostTable *costs = cost_table_create_using(reference->puzzle, use, &AMPLE, &err);
    assert_non_null(costs);
    /* A game that is won at its start goes no further. */
    size_t count = reference->states.count > 0 && states[0].is_goal ? 1 : reference->states.count;
    for (size_t i = 0; i < count; i++) check_hint(reference, costs, &states[i]);
    cost_table_destroy(costs);
}

/* Puts empty rules before the real ones. That changes no answer, but the solver then needs a second
 * word of rule bits, and cannot use its fast paths for a puzzle without rules. */
static void check_with_many_rules(const Reference *reference) {
    CrossingSpec padded = *reference->puzzle;
    Rule *rules = test_calloc(MAX_RULES, sizeof *rules);
    memcpy(&rules[MAX_RULES - padded.rule_count], padded.rules, padded.rule_count * sizeof *rules);
    padded.rules = rules;
    padded.rule_count = MAX_RULES;
    check_answer(&padded, SYMMETRY_NEVER, reference);
    test_free(rules);
}

static void shift_roles(Rule *rule, uint32_t by) {
    rule->victims <<= by;
    rule->threats <<= by;
    rule->guards <<= by;
    rule->sum.when <<= by;
    rule->sum.roles <<= by;
    memmove(&rule->sum.amounts[by], rule->sum.amounts, (MAX_ROLES - by) * sizeof(int32_t));
    memset(rule->sum.amounts, 0, by * sizeof(int32_t));
}

/* Puts crowds that are too heavy to cross before the real cast, so that keys take several words and
 * are hashed. No goal can then be reached, so the search finds every state. */
static void check_with_bystanders(const Reference *reference, SymmetryUse use) {
    enum { CROWDS = 6, BEARABLE = 1000 };
    CrossingSpec padded = *reference->puzzle;
    Role *roles = test_calloc(MAX_ROLES, sizeof *roles);
    Rule *rules = test_calloc(MAX_RULES, sizeof *rules);
    for (uint32_t i = 0; i < CROWDS; i++)
        roles[i] = (Role){.count = MAX_ROLE_COUNT,
                          .weight = BEARABLE + 1,
                          .pace = 1,
                          .rows = true,
                          .goal = LANDING_FAR};
    memcpy(&roles[CROWDS], padded.roles, padded.role_count * sizeof *roles);
    memcpy(rules, padded.rules, padded.rule_count * sizeof *rules);
    for (uint32_t i = 0; i < padded.rule_count; i++) shift_roles(&rules[i], CROWDS);
    padded.roles = roles;
    padded.rules = rules;
    padded.role_count += CROWDS;
    padded.figure_count += CROWDS * MAX_ROLE_COUNT;
    if (padded.max_weight == 0) padded.max_weight = BEARABLE;
    Solution solution;
    Error err;
    assert_true(crossing_solve_using(&padded, use, &AMPLE, &solution, &err));
    assert_false(solution.solvable);
    assert_int_equal(solution.states, reference->states.count);
    solution_free(&solution);
    test_free(roles);
    test_free(rules);
}

typedef struct {
    uint32_t solvable, symmetric;
} Tally;

static void check_puzzle(const CrossingSpec *puzzle, Tally *tally) {
    Reference reference = reference_search(puzzle);
    for (SymmetryUse use = SYMMETRY_ALWAYS; use <= SYMMETRY_NEVER; use++) {
        check_answer(puzzle, use, &reference);
        check_hints(&reference, use);
        check_with_bystanders(&reference, use);
    }
    check_with_many_rules(&reference);
    check_graph(&reference);
    Symmetry symmetry;
    symmetry_find(&symmetry, puzzle, SYMMETRY_ALWAYS);
    tally->symmetric += symmetry.family_count > 0;
    tally->solvable += is_solvable(&reference);
    reference_free(&reference);
}

static uint32_t round_count(void) {
    const char *given = getenv("FERRY_ROUNDS");
    return given ? (uint32_t)strtoul(given, NULL, 10) : DEFAULT_ROUNDS;
}

static Tally check_random_puzzles(uint64_t seed, PuzzleShape shape) {
    Tally tally = {0};
    for (uint32_t round = 0; round < round_count(); round++) {
        Buffer keys = random_crossing_keys(&seed, shape);
        Scene *scene = scene_from_keys(buffer_text(&keys));
        check_puzzle(scene->spec, &tally);
        scene_release(scene);
        buffer_free(&keys);
    }
    assert_in_range(tally.solvable, round_count() / 5, round_count() * 3 / 4);
    return tally;
}

TEST(the_solver_agrees_with_a_plain_search) {
    check_random_puzzles(6, PUZZLE_USUAL);
}

TEST(it_agrees_on_puzzles_with_every_key) {
    check_random_puzzles(8, PUZZLE_WIDE);
}

TEST(it_finds_copied_groups_of_roles_and_agrees_on_them) {
    assert_int_equal(check_random_puzzles(9, PUZZLE_SYMMETRIC).symmetric, round_count());
}

TEST(it_agrees_when_one_detail_spoils_a_symmetry) {
    check_random_puzzles(10, PUZZLE_NEARLY_SYMMETRIC);
}

static void play_in_a_room(const char *keys, const CrossingSpec *puzzle, const Solution *solution) {
    fake_server_setup(NULL);
    Client *player = new_client("Ann");
    upload(player, keys);
    join(player, "main", false);
    tick(1);
    for (uint32_t i = 0; i < solution->crossings; i++) {
        uint8_t counts[MAX_ROLES];
        uint32_t number = command(player, cross_for(puzzle, &solution->moves[i], counts));
        for (uint32_t ticks = 0; !player->answers[number] && ticks < MAX_CROSS_TICKS; ticks++)
            tick(1);
        assert_string_equal(outcome(player, number), "ok");
    }
    check_win(game_of(player), solution);
    fake_server_teardown(NULL);
}

TEST(the_solvers_moves_win_in_a_room) {
    uint64_t seed = 7;
    for (uint32_t played = 0; played < ROOM_ROUNDS;) {
        Buffer keys = random_crossing_keys(&seed, played % (PUZZLE_SYMMETRIC + 1));
        Scene *scene = scene_from_keys(buffer_text(&keys));
        Solution solution;
        Error err;
        assert_true(crossing_solve(scene->spec, &AMPLE, &solution, &err));
        if (solution.crossings > 2) {
            play_in_a_room(buffer_text(&keys), scene->spec, &solution);
            played++;
        }
        solution_free(&solution);
        scene_release(scene);
        buffer_free(&keys);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_agrees_with_a_plain_search),
        cmocka_unit_test(it_agrees_on_puzzles_with_every_key),
        cmocka_unit_test(it_finds_copied_groups_of_roles_and_agrees_on_them),
        cmocka_unit_test(it_agrees_when_one_detail_spoils_a_symmetry),
        cmocka_unit_test(the_solvers_moves_win_in_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
