#include "common/catalog/catalog.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/kinds/crossing/generator/random_blueprint.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/math/hash.h"
#include "tests/unit/support/check.h"

#include <math.h>

static Error err;

static Solution solved(const CrossingSpec *puzzle) {
    Solution solution;
    assert_true(
        crossing_solve(puzzle, &(SearchBudget){.limit = solver_default_budget}, &solution, &err));
    return solution;
}

/* Computes the score with the formula in the manual. */
static double score_of(const CrossingSpec *puzzle, const Solution *solution) {
    double plain = 2 * ceil((puzzle->figure_count - 1.0) / (puzzle->seats - 1)) - 1;
    double detours = solution->crossings - plain * (puzzle->direct ? 1 : 2);
    return solution->crossings + fmax(detours, 0) + floor(log2((double)solution->states)) -
           floor(log2(strtod(solution->optimal_solutions, NULL)) / 2);
}

static void check_each_rule_matters(const CrossingSpec *puzzle, const Solution *best) {
    for (uint32_t i = 0; i < puzzle->rule_count; i++) {
        Rule others[MAX_BUILT_RULES];
        CrossingSpec without_rule = *puzzle;
        without_rule.rules = memcpy(others, puzzle->rules, puzzle->rule_count * sizeof(Rule));
        others[i] = others[--without_rule.rule_count];
        Solution solution = solved(&without_rule);
        assert_true(solution.cost < best->cost ||
                    strcmp(solution.optimal_solutions, best->optimal_solutions) != 0);
        solution_free(&solution);
    }
}

/* Hashes who threatens whom, who rows and which twists there are, but no names or numbers. */
static uint64_t structure_of(const CrossingSpec *puzzle) {
    Buffer text = {0};
    buffer_printf(&text, "%d%d%d%d", puzzle->island, puzzle->min_crew > 1, puzzle->max_weight > 0,
                  crossing_has_paces(puzzle));
    for (uint32_t i = 0; i < puzzle->role_count; i++)
        buffer_append_byte(&text, puzzle->roles[i].rows);
    for (const Rule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++)
        buffer_printf(&text, " %u %u %u", (unsigned)rule->victims, (unsigned)rule->threats,
                      (unsigned)rule->guards);
    uint64_t hash = hash_bytes(buffer_bytes(&text));
    buffer_free(&text);
    return hash;
}

static void check_difficulty(Difficulty difficulty, uint32_t seeds, double min, double max) {
    uint64_t structures[200];
    uint32_t distinct = 0, groups = 0, twists = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        Blueprint blueprint;
        assert_true(generate(seed, difficulty, &blueprint, &err));
        Scene *scene =
            catalog_open(&(Catalog){0}, bytes_of_text(puzzle_id_of(&blueprint).text), &err);
        assert_non_null(scene);
        assert_true(scene->kind->check_playable(scene->spec, &err));
        Solution solution = solved(scene->spec);
        assert_true(solution.solvable);
        assert_in_range(score_of(scene->spec, &solution), min, max);
        check_each_rule_matters(scene->spec, &solution);

        structures[distinct] = structure_of(scene->spec);
        uint32_t first = 0;
        while (structures[first] != structures[distinct]) first++;
        distinct += first == distinct;
        for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++)
            groups |= (uint32_t)(blueprint.groups[kind].layout > 0) << kind;
        for (Twist twist = 0; twist < TWIST_COUNT; twist++)
            twists |= (uint32_t)blueprint_remove_twist(&blueprint, twist) << twist;
        solution_free(&solution);
        scene_release(scene);
    }
    print_message("%u structures in %u puzzles\n", distinct, seeds);
    assert_true(distinct > seeds / 2);
    assert_int_equal(groups, (1 << CAST_GROUP_KINDS) - 1);
    if (difficulty != DIFFICULTY_EASY) assert_int_equal(twists, (1 << TWIST_COUNT) - 1);
}

TEST(easy_puzzles_are_varied_and_score_in_their_range) {
    check_difficulty(DIFFICULTY_EASY, 120, 8, 13);
}

TEST(medium_puzzles_are_varied_and_score_in_their_range) {
    check_difficulty(DIFFICULTY_MEDIUM, 100, 16, 21);
}

TEST(hard_puzzles_are_varied_and_score_in_their_range) {
    check_difficulty(DIFFICULTY_HARD, 40, 25, 100);
}

TEST(seeds_and_dates_keep_their_puzzles) {
    static const char *const by_difficulty[] = {"x1-spjwv-9n84cv", "x1-g45ab-e00b0-fh",
                                                "x1-0mamv-9n"};
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        Blueprint blueprint;
        assert_true(generate(7, difficulty, &blueprint, &err));
        assert_string_equal(puzzle_id_of(&blueprint).text, by_difficulty[difficulty]);
    }
    static const char *const by_date[][2] = {{"daily-2026-12-25", "x1-16yat-2r77g"},
                                             {"daily-2028-02-29", "x1-1k77w-pv23"},
                                             {"daily-2040-07-01", "x1-8fm4h-h2y"}};
    for (size_t i = 0; i < COUNT_OF(by_date); i++) {
        Scene *scene = catalog_open(&(Catalog){0}, bytes_of_text(by_date[i][0]), &err);
        assert_string_equal(scene->id, by_date[i][1]);
        scene_release(scene);
    }
}

TEST(dates_follow_the_calendar) {
    assert_int_equal(date_at(0), 19700101);
    assert_int_equal(date_at(951868799), 20000229);
    assert_int_equal(date_at(951868800), 20000301);
    assert_int_equal(date_at(4107542400), 21000301);
    assert_int_equal(daily_date("daily", 20310405), 20310405);
    static const char *const wrong[] = {"daily-2100-02-29", "daily-2031-13-01",
                                        "daily-2031-00-10", "daily-2031-04-00",
                                        "daily-2031-4-5",   "daily-2031-04-051"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) assert_int_equal(daily_date(wrong[i], 1), 0);
}

TEST(a_catalog_keeps_the_daily_puzzle_until_midnight) {
    Catalog catalog = {0};
    Bytes daily = bytes_of_text("Daily");
    catalog_set_date(&catalog, 20311231);
    assert_int_equal(catalog_date_to_generate(&catalog, daily), 20311231);
    Scene *scene = daily_scene(20311231, &err);
    catalog_cache_daily(&catalog, 20311231, scene);
    assert_int_equal(catalog_date_to_generate(&catalog, daily), 0);
    assert_true(catalog_has(&catalog, scene));
    catalog_set_date(&catalog, 20320101);
    catalog_cache_daily(&catalog, 20311231, scene);
    assert_int_equal(catalog_date_to_generate(&catalog, daily), 20320101);
    assert_int_equal(scene->refcount, 1);
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(easy_puzzles_are_varied_and_score_in_their_range),
        cmocka_unit_test(medium_puzzles_are_varied_and_score_in_their_range),
        cmocka_unit_test(hard_puzzles_are_varied_and_score_in_their_range),
        cmocka_unit_test(seeds_and_dates_keep_their_puzzles),
        cmocka_unit_test(dates_follow_the_calendar),
        cmocka_unit_test(a_catalog_keeps_the_daily_puzzle_until_midnight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
