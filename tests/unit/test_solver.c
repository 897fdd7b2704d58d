/* The solver at its edges: large casts and counts, its budgets, and being stopped. */
#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/kinds/crossing/turns.h"
#include "tests/unit/support/games.h"

static const char CROWD[] = "'count':1000";

/* `roles` of one description, named r0 and up. */
static Scene *scene_of_many(uint32_t roles, const char *role_keys, const char *other_keys) {
    Buffer keys = {0};
    buffer_printf(&keys, "%s,'cast':[", other_keys);
    for (uint32_t i = 0; i < roles; i++) buffer_printf(&keys, "{'role':'r%u',%s},", i, role_keys);
    buffer_append_text(&keys, "]");
    Scene *scene = scene_from_keys(buffer_text(&keys));
    buffer_free(&keys);
    return scene;
}

/* Each takes over the caller's hold on the scene. */
static void expect_answer(Scene *scene, uint32_t cost, const char *ways, uint64_t states) {
    Solution solution;
    Error err;
    assert_true(crossing_solve(scene->spec, &(SearchBudget){.limit = solver_default_budget},
                               &solution, &err));
    assert_int_equal(solution.cost, cost);
    assert_string_equal(solution.optimal_solutions, ways);
    assert_int_equal(solution.states, states);
    solution_free(&solution);
    scene_release(scene);
}

static void expect_refusal(Scene *scene, SearchBudget effort, Reason reason, const char *words) {
    Error whys[3];
    Solution solution;
    StateGraph graph;
    assert_false(crossing_solve(scene->spec, &effort, &solution, &whys[0]));
    assert_false(graph_build(scene->spec, &effort, &graph, &whys[1]));
    assert_null(crossing_turns.solve(scene->spec, &effort, &whys[2]));
    for (size_t i = 0; i < COUNT_OF(whys); i++) {
        assert_true(error_is(&whys[i], reason));
        assert_contains(whys[i].message, words);
    }
    scene_release(scene);
}

/* Any 63 go over, any 62 of them come back, and the rest cross. */
TEST(a_key_of_more_than_64_bits) {
    expect_answer(scene_of_many(64, "'count':1", "'boat':{'seats':63,'min_crew':62}"), 3, "4032",
                  1 + 64 + 64 * 63 / 2 + 64 + 1);
}

TEST(a_thousand_of_one_role) {
    expect_answer(scene_of_many(1, CROWD, "'boat':{'seats':2}"), 1997, "1", 1999);
}

/* Any pair of the n at the near bank goes over, and any one of those at the far bank returns. For
 * 14 that makes (14! 13! / 2^13) 13! ways. */
TEST(a_count_beyond_64_bits) {
    expect_answer(scene_of_many(14, "'count':1", "'boat':{'seats':2}"), 25,
                  "412647331735508373504000000", (1 << 15) - 2 - 14);
}

TEST(each_budget_is_named) {
    SearchBudget effort = {.limit = solver_default_budget};
    effort.limit.states = 2616;
    expect_refusal(scene_from_case("couples-4-island"), effort, REASON_TOO_HARD, "2616 states");
    effort.limit = solver_default_budget;
    effort.limit.loads = 5000;
    expect_refusal(scene_from_case("couples-4-island"), effort, REASON_TOO_HARD,
                   "5000 loads examined");
    effort.limit = solver_default_budget;
    effort.limit.bytes = 20000;
    expect_refusal(scene_from_case("couples-4-island"), effort, REASON_TOO_HARD, "20000 bytes");
}

/* Under the sanitizers, this shows that running out at any point leaks nothing. */
TEST(any_budget_of_bytes_gives_the_answer_or_a_refusal) {
    Scene *scene = scene_from_case("priests-45-devils-40");
    SearchBudget effort = {.limit = solver_default_budget};
    Solution solution;
    Error err;
    for (effort.limit.bytes = 0; !crossing_solve(scene->spec, &effort, &solution, &err);
         effort.limit.bytes += 200)
        assert_contains(err.message, " bytes");
    assert_in_range(effort.limit.bytes, 10000, 100000);
    assert_string_equal(solution.optimal_solutions, "420407964594716976161");
    solution_free(&solution);
    scene_release(scene);
}

typedef struct {
    uint32_t calls, stops_at;
    SearchWork last;
} Watch;

static bool watch_search(void *context, const SearchWork *done) {
    Watch *watch = context;
    if (done->loads > watch->last.loads) assert_true(done->loads - watch->last.loads < 100000);
    watch->last = *done;
    return ++watch->calls % watch->stops_at != 0;
}

TEST(a_size_that_is_known_is_refused_before_any_search) {
    Watch watch = {.stops_at = 1};
    SearchBudget effort = {solver_default_budget, watch_search, &watch};
    expect_refusal(scene_of_many(21, "'count':1", "'boat':{'seats':2}"), effort, REASON_TOO_HARD,
                   "4000000 states");
    expect_refusal(scene_of_many(64, CROWD, "'boat':{'seats':1000}"), effort, REASON_TOO_HARD,
                   "4000000 states");
    assert_int_equal(watch.calls, 0);
}

/* Nobody can leave the start, but there is no end to the loads that might. */
static Scene *scene_of_endless_loads(void) {
    return scene_of_many(64, CROWD, "'boat':{'seats':1000,'min_crew':1000,'max_weight':999}");
}

TEST(one_state_can_use_up_the_loads) {
    Watch watch = {.stops_at = UINT32_MAX};
    SearchBudget effort = {solver_default_budget, watch_search, &watch};
    effort.limit.loads = 1000000;
    expect_refusal(scene_of_endless_loads(), effort, REASON_TOO_HARD, "1000000 loads examined");
    assert_int_equal(watch.last.states, 1);
    assert_true(watch.last.loads > 900000);
}

TEST(a_search_stops_when_it_is_told_to) {
    Watch watch = {.stops_at = 2};
    SearchBudget effort = {solver_default_budget, watch_search, &watch};
    expect_refusal(scene_of_endless_loads(), effort, REASON_CANCELLED, "cancelled");
    expect_refusal(scene_from_case("bridge-1-to-12"), effort, REASON_CANCELLED, "cancelled");
    assert_int_equal(watch.calls, 2 * 3 * 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_of_more_than_64_bits),
        cmocka_unit_test(a_thousand_of_one_role),
        cmocka_unit_test(a_count_beyond_64_bits),
        cmocka_unit_test(each_budget_is_named),
        cmocka_unit_test(any_budget_of_bytes_gives_the_answer_or_a_refusal),
        cmocka_unit_test(a_size_that_is_known_is_refused_before_any_search),
        cmocka_unit_test(one_state_can_use_up_the_loads),
        cmocka_unit_test(a_search_stops_when_it_is_told_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
