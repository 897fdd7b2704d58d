/* Tests the solver with large casts and counts, with small budgets, and with cancellation. */
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "tests/unit/support/games.h"

static const char CROWD[] = "'count':1000";

/* Makes a scene with `roles` identical roles, named r0, r1 and so on. */
static Scene *scene_of_many(uint32_t roles, const char *role_keys, const char *other_keys) {
    Buffer keys = {0};
    buffer_printf(&keys, "%s,'cast':[", other_keys);
    for (uint32_t i = 0; i < roles; i++) buffer_printf(&keys, "{'role':'r%u',%s},", i, role_keys);
    buffer_append_text(&keys, "]");
    Scene *scene = scene_from_keys(buffer_text(&keys));
    buffer_free(&keys);
    return scene;
}

/* Both of these functions release the scene. */
static void expect_answer(Scene *scene, uint32_t cost, const char *ways, uint64_t states) {
    for (SymmetryUse use = SYMMETRY_IF_FASTER; use <= SYMMETRY_NEVER; use++) {
        Solution solution;
        Error err;
        assert_true(crossing_solve_using(
            scene->spec, use, &(SearchBudget){.limit = solver_default_budget}, &solution, &err));
        assert_int_equal(solution.cost, cost);
        assert_string_equal(solution.optimal_solutions, ways);
        assert_int_equal(solution.states, states);
        solution_free(&solution);
    }
    scene_release(scene);
}

static void expect_error(Scene *scene, SearchBudget budget, Reason reason, const char *words) {
    Error errors[3];
    Solution solution;
    StateGraph graph;
    assert_false(crossing_solve(scene->spec, &budget, &solution, &errors[0]));
    assert_false(graph_build(scene->spec, &budget, &graph, &errors[1]));
    assert_null(crossing_kind.turn_based->solve(scene->spec, &budget, &errors[2]));
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        assert_true(error_is(&errors[i], reason));
        assert_contains(errors[i].message, words);
    }
    scene_release(scene);
}

/* Any 63 go over, any 62 of them come back, and the rest cross. */
TEST(solves_a_puzzle_whose_keys_exceed_64_bits) {
    expect_answer(scene_of_many(64, "'count':1", "'boat':{'seats':63,'min_crew':62}"), 3, "4032",
                  1 + 64 + 64 * 63 / 2 + 64 + 1);
}

TEST(solves_a_puzzle_with_a_thousand_figures_of_one_role) {
    expect_answer(scene_of_many(1, CROWD, "'boat':{'seats':2}"), 1997, "1", 1999);
}

/* Any pair at the near bank goes over, and any one figure at the far bank returns. For 14 figures
 * that makes (14! 13! / 2^13) 13! ways. */
TEST(counts_solutions_beyond_64_bits) {
    expect_answer(scene_of_many(14, "'count':1", "'boat':{'seats':2}"), 25,
                  "412647331735508373504000000", (1 << 15) - 2 - 14);
}

/* Each role threatens the next, all the way round. Every stretch of the ring looks like every
 * other, but no two stretches can change places. */
TEST(roles_that_only_look_alike_are_not_swapped) {
    enum { RING = 25 };
    Buffer keys = {0};
    buffer_append_text(&keys, "'boat':{'seats':2},'rules':[");
    for (uint32_t i = 0; i < RING; i++)
        buffer_printf(&keys, "{'threat':'r%u','victim':'r%u'},", i, (i + 1) % RING);
    buffer_append_text(&keys, "]");
    Scene *scene = scene_of_many(RING, "'count':1", buffer_text(&keys));
    Symmetry symmetry;
    symmetry_find(&symmetry, scene->spec, SYMMETRY_ALWAYS);
    assert_int_equal(symmetry.family_count, 0);
    scene_release(scene);
    buffer_free(&keys);
}

TEST(the_error_names_the_limit_that_was_exceeded) {
    SearchBudget budget = {.limit = solver_default_budget};
    budget.limit.states = 2616;
    expect_error(scene_from_case("couples-4-island"), budget, REASON_TOO_HARD, "2616 states");
    budget.limit = solver_default_budget;
    budget.limit.loads = 5000;
    expect_error(scene_from_case("couples-4-island"), budget, REASON_TOO_HARD,
                 "5000 loads examined");
    budget.limit = solver_default_budget;
    budget.limit.bytes = 20000;
    expect_error(scene_from_case("couples-4-island"), budget, REASON_TOO_HARD, "20000 bytes");
}

/* Under the sanitizers, this shows that running out at any point leaks nothing. */
static void solve_with_ever_more_memory(Scene *scene, const char *ways) {
    SearchBudget budget = {.limit = solver_default_budget};
    Solution solution;
    Error err;
    for (budget.limit.bytes = 0; !crossing_solve(scene->spec, &budget, &solution, &err);
         budget.limit.bytes += 200)
        assert_contains(err.message, " bytes");
    assert_in_range(budget.limit.bytes, 10000, 100000);
    assert_string_equal(solution.optimal_solutions, ways);
    solution_free(&solution);
    scene_release(scene);
}

TEST(any_memory_limit_gives_the_answer_or_an_error) {
    solve_with_ever_more_memory(scene_from_case("priests-45-devils-40"), "420407964594716976161");
    solve_with_ever_more_memory(scene_of_many(24, "'count':1", "'boat':{'seats':2}"),
                                "49431595319712731369393625625220367735203070738432000000000000");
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

TEST(a_puzzle_known_to_be_too_large_is_refused_before_any_search) {
    Watch watch = {.stops_at = 1};
    SearchBudget budget = {solver_default_budget, watch_search, &watch};
    expect_error(scene_from_keys("'boat':{'seats':2},'cast':[{'role':'a','count':199},"
                                 "{'role':'b','count':100},{'role':'c','count':99}]"),
                 budget, REASON_TOO_HARD, "4000000 states");
    expect_error(scene_of_many(64, CROWD, "'boat':{'seats':1000}"), budget, REASON_TOO_HARD,
                 "4000000 states");
    assert_int_equal(watch.calls, 0);
}

/* No load can leave the start, but there is a huge number of loads to examine. */
static Scene *scene_of_endless_loads(void) {
    return scene_of_many(64, CROWD, "'boat':{'seats':1000,'min_crew':1000,'max_weight':999}");
}

TEST(the_limit_on_loads_applies_within_one_state) {
    Watch watch = {.stops_at = UINT32_MAX};
    SearchBudget budget = {solver_default_budget, watch_search, &watch};
    budget.limit.loads = 1000000;
    expect_error(scene_of_endless_loads(), budget, REASON_TOO_HARD, "1000000 loads examined");
    assert_int_equal(watch.last.states, 1);
    assert_true(watch.last.loads > 900000);
}

TEST(a_search_can_be_cancelled) {
    Watch watch = {.stops_at = 2};
    SearchBudget budget = {solver_default_budget, watch_search, &watch};
    expect_error(scene_of_endless_loads(), budget, REASON_CANCELLED, "cancelled");
    expect_error(scene_from_case("bridge-1-to-12"), budget, REASON_CANCELLED, "cancelled");
    assert_int_equal(watch.calls, 2 * 3 * 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_a_puzzle_whose_keys_exceed_64_bits),
        cmocka_unit_test(solves_a_puzzle_with_a_thousand_figures_of_one_role),
        cmocka_unit_test(counts_solutions_beyond_64_bits),
        cmocka_unit_test(roles_that_only_look_alike_are_not_swapped),
        cmocka_unit_test(the_error_names_the_limit_that_was_exceeded),
        cmocka_unit_test(any_memory_limit_gives_the_answer_or_an_error),
        cmocka_unit_test(a_puzzle_known_to_be_too_large_is_refused_before_any_search),
        cmocka_unit_test(the_limit_on_loads_applies_within_one_state),
        cmocka_unit_test(a_search_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
