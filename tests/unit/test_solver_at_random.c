/* Tests the solver on seeded random puzzles. The answer, the graph and the hints must agree with a
 * slow search, and the moves must win by the real rules. FERRY_ROUNDS sets the number of
 * puzzles. */
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "tests/unit/support/fake_server.h"
#include "tests/unit/support/puzzles.h"
#include "tests/unit/support/reference.h"

enum { DEFAULT_ROUNDS = 600, ROOM_ROUNDS = 12, MAX_CROSS_TICKS = 1000 };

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

static void check_moves(Scene *scene, const Solution *solution) {
    Game game = game_from_scene(scene_retain(scene));
    for (uint32_t i = 0; i < solution->crossings; i++) {
        uint8_t counts[MAX_ROLES];
        Message cross = cross_for(scene->spec, &solution->moves[i], counts);
        Error err;
        if (game_apply(&game, 0, &cross, &err) == ACTION_REFUSED) fail_msg("%s", err.message);
        settle(&game);
    }
    check_win(&game, solution);
    game_free(&game);
}

/* The limit on states is exactly enough, so the solver's early lower bound must not be too high. */
static bool check_answer(Scene *scene, const Reference *from_start) {
    Position goal_position = position_all_at(scene->spec, LANDING_FAR);
    const KnownState *goal = reference_find(from_start, &goal_position);
    SearchBudget budget = AMPLE;
    budget.limit.states = from_start->states.count;
    Solution solution;
    Error err;
    if (!crossing_solve(scene->spec, &budget, &solution, &err)) fail_msg("%s", err.message);
    assert_int_equal(solution.states, from_start->states.count);
    assert_int_equal(solution.solvable, goal != NULL);
    assert_int_equal(solution.cost, goal ? goal->cost : 0);
    assert_int_equal(solution.crossings, goal ? goal->crossings : 0);
    uint64_t ways = 0;
    for (const char *digit = solution.optimal_solutions; *digit; digit++)
        ways = 10 * ways + (uint64_t)(*digit - '0');
    assert_int_equal(ways, goal ? goal->ways : 0);
    if (goal) check_moves(scene, &solution);
    solution_free(&solution);
    return goal != NULL;
}

static void check_edges(const StateGraph *graph, const Reference *from_start) {
    uint32_t *trips = test_calloc(graph->node_count + 1, sizeof *trips);
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        Group load = graph_edge_load(graph, edge);
        assert_int_equal(edge->cost, trip_cost(graph->puzzle, &load));
        assert_true(edge->from < edge->to);
        if (edge->from != graph->goal)
            assert_in_range(graph->nodes[edge->to].crossings - graph->nodes[edge->from].crossings,
                            0, 1);
        trips[edge->from]++;
        trips[edge->to]++;
    }
    for (uint32_t i = 0; i < graph->node_count; i++)
        if (i != graph->goal)
            assert_int_equal(trips[i],
                             reference_find(from_start, &graph->nodes[i].position)->trips);
    test_free(trips);
}

static void check_graph(const Reference *from_start, const Reference *from_goal) {
    SearchBudget budget = AMPLE;
    budget.limit.states = from_start->states.count;
    StateGraph graph;
    Error err;
    assert_true(graph_build(from_start->puzzle, &budget, &graph, &err));
    assert_int_equal(graph.node_count, from_start->states.count);
    for (uint32_t i = 0; i < graph.node_count; i++) {
        const GraphNode *node = &graph.nodes[i];
        const KnownState *to_go = reference_find(from_goal, &node->position);
        CrossingState crossing = crossing_at(from_start->puzzle, &node->position);
        assert_int_equal(graph_find(&graph, &crossing), i);
        assert_non_null(reference_find(from_start, &node->position));
        assert_int_equal(node->cost_to_goal, to_go ? to_go->cost : GRAPH_NONE);
        assert_int_equal(node->next == GRAPH_NONE, !to_go || i == graph.goal);
        if (to_go && i != graph.goal)
            assert_int_equal(
                reference_find(from_goal, &graph.nodes[node->next].position)->crossings,
                to_go->crossings - 1);
    }
    check_edges(&graph, from_start);
    graph_free(&graph);
}

static void check_hints(const Reference *from_start, const Reference *from_goal) {
    const CrossingSpec *puzzle = from_start->puzzle;
    Error err;
    void *table = crossing_kind.turn_based->solve(puzzle, &AMPLE, &err);
    assert_non_null(table);
    Buffer frame = {0};
    for (size_t i = 0; i < from_start->states.count; i++) {
        const Position *position = &from_start->states.items[i].position;
        const KnownState *to_go = reference_find(from_goal, position);
        CrossingState crossing = crossing_at(puzzle, position);
        uint32_t cost = 0;
        assert_int_equal(
            crossing_kind.turn_based->best_action(puzzle, table, &crossing, &cost, &frame),
            to_go != NULL);
        if (to_go) assert_int_equal(cost, to_go->cost);
    }
    buffer_free(&frame);
    crossing_kind.turn_based->free_solution(table);
}

/* Puts empty rules before the real ones. That changes no answer, but the solver then needs a second
 * word of rule bits, and cannot use its fast paths for a puzzle without rules. */
static void check_with_many_rules(Scene *scene, const Reference *from_start) {
    CrossingSpec padded = *from_start->puzzle;
    Rule rules[MAX_RULES] = {0};
    memcpy(&rules[MAX_RULES - padded.rule_count], padded.rules, padded.rule_count * sizeof *rules);
    padded.rules = rules;
    padded.rule_count = MAX_RULES;
    Scene other = *scene;
    other.spec = &padded;
    check_answer(&other, from_start);
}

/* Puts crowds that are too heavy to cross before the real cast, so that keys take several words and
 * are hashed. The goal is then unreachable, so the search finds as many states as one from the
 * goal. */
static void check_with_bystanders(const Reference *from_goal) {
    enum { CROWDS = 6, BEARABLE = 1000 };
    CrossingSpec padded = *from_goal->puzzle;
    Role *roles = test_calloc(MAX_ROLES, sizeof *roles);
    Rule rules[MAX_RULES];
    for (uint32_t i = 0; i < CROWDS; i++)
        roles[i] = (Role){.count = MAX_ROLE_COUNT, .weight = BEARABLE + 1, .pace = 1, .rows = true};
    memcpy(&roles[CROWDS], padded.roles, padded.role_count * sizeof *roles);
    for (uint32_t i = 0; i < padded.rule_count; i++) {
        rules[i] = padded.rules[i];
        rules[i].victims <<= CROWDS;
        rules[i].threats <<= CROWDS;
        rules[i].guards <<= CROWDS;
    }
    padded.roles = roles;
    padded.rules = rules;
    padded.role_count += CROWDS;
    padded.figure_count += CROWDS * MAX_ROLE_COUNT;
    if (padded.max_weight == 0) padded.max_weight = BEARABLE;
    Solution solution;
    Error err;
    assert_true(crossing_solve(&padded, &AMPLE, &solution, &err));
    assert_false(solution.solvable);
    assert_int_equal(solution.states, from_goal->states.count);
    solution_free(&solution);
    test_free(roles);
}

TEST(the_solver_agrees_with_a_slow_search) {
    const char *given = getenv("FERRY_ROUNDS");
    uint32_t rounds = given ? (uint32_t)strtoul(given, NULL, 10) : DEFAULT_ROUNDS, solvable = 0;
    uint64_t seed = 6;
    for (uint32_t round = 0; round < rounds; round++) {
        Buffer keys = random_crossing_keys(&seed);
        Scene *scene = scene_from_keys(buffer_text(&keys));
        Reference from_start = reference_search(scene->spec, LANDING_NEAR);
        Reference from_goal = reference_search(scene->spec, LANDING_FAR);
        solvable += check_answer(scene, &from_start);
        check_with_many_rules(scene, &from_start);
        check_with_bystanders(&from_goal);
        check_graph(&from_start, &from_goal);
        check_hints(&from_start, &from_goal);
        reference_free(&from_start);
        reference_free(&from_goal);
        scene_release(scene);
        buffer_free(&keys);
    }
    assert_in_range(solvable, rounds / 4, rounds * 3 / 4);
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
        Buffer keys = random_crossing_keys(&seed);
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
        cmocka_unit_test(the_solver_agrees_with_a_slow_search),
        cmocka_unit_test(the_solvers_moves_win_in_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
