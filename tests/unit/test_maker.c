/* Tests the maker's draft, its history and the verdict on it. */
#include "client/window/screens/maker/model/draft.h"
#include "client/window/screens/maker/model/ready_figures.h"
#include "client/window/screens/maker/model/verdict.h"
#include "common/catalog/catalog.h"
#include "common/kinds/crossing/kind.h"
#include "common/math/random.h"
#include "tests/unit/support/check.h"

enum { FARMER, WOLF, GOAT, CABBAGE };
enum { RANDOM_DRAFTS = 150, RANDOM_EDITS = 14, MAX_RANDOM_ROLES = 4, MAX_PLAIN_STATES = 4000 };

static Error err;
static Draft draft;
static Verdict verdict;
static struct {
    Role items[MAX_READY_FIGURES];
    size_t count;
} ready;

static void commit(void) {
    if (!draft_commit(&draft, 0, &err)) fail_msg("%s", err.message);
}

static int begin(void **state) {
    (void)state;
    Scene *classic = scene_parse(shipped_scene_files[0], SCENE_FROM_AUTHOR, &(ErrorList){0});
    ready.count = ready_figures_list(classic->spec, ready.items);
    scene_release(classic);
    draft_start_afresh(&draft, "My puzzle", &ready.items[0]);
    commit();
    return 0;
}

static int end(void **state) {
    (void)state;
    verdict_free(&verdict);
    draft_free(&draft);
    memset(&draft, 0, sizeof draft);
    return 0;
}

static void add_figure(const char *label) {
    size_t i = 0;
    while (i < ready.count && strcmp(ready.items[i].looks.label, label) != 0) i++;
    assert_true(i < ready.count && draft_add_role(&draft, &ready.items[i]));
    commit();
}

static void add_rule(Rule rule) {
    assert_int_equal(draft_rule_lacks(&draft, &rule), LACKS_NOTHING);
    draft_set_rule(&draft, draft.puzzle.rule_count, &rule);
    commit();
}

static Rule eats(uint32_t threat, uint32_t victim) {
    return (Rule){RULE_THREAT, role_bit(victim), role_bit(threat), role_bit(FARMER),
                  .places = EVERY_PLACE};
}

static void make_wolf_goat_and_cabbage(void) {
    add_figure("wolf");
    add_figure("goat");
    add_figure("cabbage");
    add_rule(eats(WOLF, GOAT));
    add_rule(eats(GOAT, CABBAGE));
}

static void judge(void) {
    verdict_begin(&verdict, draft_scene(&draft));
    assert_false(verdict_has_answer(&verdict));
    while (verdict_has_steps_left(&verdict)) verdict_step(&verdict);
}

/* Returns a bit for each idle rule. */
static uint32_t idle_rules(void) {
    judge();
    assert_int_equal(verdict.stage, VERDICT_COMPLETE);
    uint32_t idle = 0;
    for (uint32_t i = 0; i < draft.puzzle.rule_count; i++)
        idle |= (uint32_t)verdict.is_idle[i] << i;
    return idle;
}

static const char *current_text(void) {
    return buffer_text(&draft_scene(&draft)->canonical);
}

/* ---- The draft ---- */

TEST(ready_figures_make_the_wolf_goat_and_cabbage) {
    make_wolf_goat_and_cabbage();
    assert_int_equal(idle_rules(), 0);
    assert_int_equal(verdict.solution.cost, 7);
    assert_string_equal(verdict.solution.optimal_solutions, "2");
    assert_int_equal(verdict.difficulty, DIFFICULTY_EASY);
}

TEST(every_ready_figure_can_be_added_under_its_own_name) {
    for (size_t i = 1; i < ready.count; i++) {
        for (size_t other = 0; other < i; other++)
            assert_string_not_equal(ready.items[i].looks.label, ready.items[other].looks.label);
        add_figure(ready.items[i].looks.label);
        assert_string_equal(draft.roles[1].name, ready.items[i].looks.label);
        draft_undo(&draft);
    }
}

TEST(an_edit_that_is_taken_back_by_hand_leaves_a_shipped_crossing_as_it_was) {
    Catalog catalog;
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t i = 0; i < catalog.scenes.count; i++) {
        Scene *scene = catalog.scenes.items[i];
        assert_int_equal(draft_open(&draft, scene, &err), scene->kind == &crossing_kind);
        if (scene->kind != &crossing_kind) continue;
        draft.puzzle.seats++;
        commit();
        draft.puzzle.seats--;
        commit();
        assert_ptr_not_equal(draft_scene(&draft), scene);
        assert_string_equal(current_text(), buffer_text(&scene->canonical));
    }
    catalog_free(&catalog);
}

TEST(the_letters_of_one_name_are_undone_together) {
    const char *const typed[] = {"A", "An", "Ann"};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        draft_rename_role(&draft, FARMER, typed[i]);
        assert_true(draft_commit(&draft, 7, &err));
    }
    draft_undo(&draft);
    assert_string_equal(draft.roles[FARMER].name, "farmer");
    assert_false(draft_can_undo(&draft));
    draft_redo(&draft);
    assert_string_equal(draft.roles[FARMER].name, "ann");
    assert_false(draft_can_redo(&draft));
}

TEST(starting_afresh_can_be_undone_and_a_long_history_keeps_its_end) {
    for (uint32_t weight = 2; weight < MAX_DRAFT_VERSIONS + 9; weight++) {
        draft.roles[FARMER].weight = weight;
        commit();
    }
    draft_start_afresh(&draft, "Another", &ready.items[1]);
    commit();
    assert_string_equal(draft.header.id, "my-another");
    draft_undo(&draft);
    assert_int_equal(draft.roles[FARMER].weight, MAX_DRAFT_VERSIONS + 8);
    while (draft_can_undo(&draft)) draft_undo(&draft);
    assert_int_equal(draft.roles[FARMER].weight, 10);
}

TEST(an_edit_that_makes_no_scene_is_refused_and_changes_nothing) {
    draft.roles[FARMER].start = LANDING_ISLAND;
    assert_false(draft_commit(&draft, 0, &err));
    assert_contains(err.message, "no island");
    assert_int_equal(draft.roles[FARMER].start, LANDING_NEAR);
    assert_false(draft_can_undo(&draft));
}

TEST(rules_follow_a_figure_that_is_renamed_even_to_a_taken_name) {
    make_wolf_goat_and_cabbage();
    draft_rename_role(&draft, WOLF, " GOAT ");
    draft_rename_role(&draft, CABBAGE, "   ");
    commit();
    assert_string_equal(draft.roles[WOLF].name, "goat 2");
    assert_string_equal(draft.roles[CABBAGE].name, "cabbage");
    assert_contains(current_text(), "\"victim\":[\"goat\"],\"threat\":[\"goat 2\"]");
}

TEST(a_removed_figure_takes_only_the_rules_that_need_it) {
    make_wolf_goat_and_cabbage();
    Sum both = {{[WOLF] = 2, [CABBAGE] = -3}, .has_bound = {true}, .bounds = {9}};
    Sum only = {{[WOLF] = 2}, .has_bound = {true}}, when = both;
    when.when = role_bit(WOLF);
    add_rule((Rule){RULE_SUM, .sum = only, .places = EVERY_PLACE});
    add_rule((Rule){RULE_SUM, .sum = when, .places = EVERY_PLACE});
    add_rule((Rule){RULE_SUM, .sum = both, .places = EVERY_PLACE});
    assert_int_equal(draft_remove_role(&draft, WOLF), 3);
    commit();
    assert_contains(current_text(), "\"victim\":[\"cabbage\"],\"threat\":[\"goat\"]");
    assert_contains(current_text(), "\"sum\":{\"cabbage\":-3},\"at_most\":9,\"unless\"");
}

TEST(the_id_follows_the_title_unless_a_file_chose_it) {
    draft_set_title(&draft, "../Ann's ＢＩＧ 河!");
    assert_string_equal(draft.header.id, "my-ann-s-big-河");
    strcpy(draft.header.id, "chosen");
    draft_set_title(&draft, "Easy");
    assert_string_equal(draft.header.id, "chosen");
    assert_string_equal(id_for_title("?").text, "my");
}

TEST(a_crowd_is_cut_down_to_be_drawn) {
    make_wolf_goat_and_cabbage();
    draft.roles[WOLF].count = MAX_ROLE_COUNT;
    commit();
    Scene *part = draft_playable_part(&draft);
    assert_true(part->kind->check_playable(part->spec, &err));
    assert_int_equal(draft.roles[WOLF].count, MAX_ROLE_COUNT);
    scene_release(part);
}

/* ---- The verdict ---- */

TEST(only_the_later_of_two_equal_rules_is_idle) {
    make_wolf_goat_and_cabbage();
    add_rule(eats(WOLF, GOAT));
    assert_int_equal(idle_rules(), 1 << 2);
}

TEST(a_rule_that_forbids_a_load_matters_although_the_answer_is_the_same) {
    add_figure("monk");
    add_figure("sailor");
    draft.puzzle.seats = 3;
    commit();
    judge();
    uint64_t states = verdict.solution.states;
    add_rule((Rule){RULE_THREAT, role_bit(1), role_bit(2), role_bit(0), .places = 1 << ABOARD});
    assert_int_equal(idle_rules(), 0);
    assert_int_equal(verdict.solution.cost, 1);
    assert_int_equal(verdict.solution.states, states);
}

TEST(a_rule_about_a_load_that_nobody_can_row_is_idle) {
    make_wolf_goat_and_cabbage();
    Rule rule = eats(WOLF, CABBAGE);
    rule.places = 1 << ABOARD;
    add_rule(rule);
    assert_int_equal(idle_rules(), 1 << 2);
}

TEST(a_huge_puzzle_gets_no_answer) {
    for (uint32_t i = 1; i < 30; i++) {
        draft_add_role(&draft, &ready.items[0]);
        draft.roles[i].pace = i + 1;
    }
    commit();
    judge();
    assert_int_equal(verdict.stage, VERDICT_TOO_LARGE);
    assert_false(verdict_has_answer(&verdict));
}

/* ---- At random ---- */

static Rule random_rule(Rng *rng) {
    Rule rule = {rng_below(rng, 3), .places = rng_below(rng, 2) ? EVERY_PLACE : rng_below(rng, 16)};
    RoleSet *parts[] = {&rule.victims, &rule.threats, &rule.guards, &rule.sum.when};
    for (uint32_t role = 0; role < draft.puzzle.role_count; role++) {
        *parts[rng_below(rng, COUNT_OF(parts))] |= role_bit(role);
        rule.sum.amounts[role] = (int32_t)rng_below(rng, 4) - 1;
    }
    BoundKind bound = rng_below(rng, BOUND_COUNT);
    rule.sum.has_bound[bound] = true;
    rule.sum.bounds[bound] = (int32_t)rng_below(rng, 4) - (bound == BOUND_AT_LEAST ? 2 : 0);
    return rule;
}

static void edit_at_random(Rng *rng) {
    CrossingSpec *puzzle = &draft.puzzle;
    uint32_t role = rng_below(rng, puzzle->role_count), edit = rng_below(rng, 14);
    Rule rule = random_rule(rng);
    if (edit < 4 && puzzle->role_count < MAX_RANDOM_ROLES)
        draft_add_role(&draft, &ready.items[rng_below(rng, 2)]);
    if (edit >= 2 && edit < 8 && !draft_rule_lacks(&draft, &rule))
        draft_set_rule(&draft, puzzle->rule_count, &rule);
    if (edit == 8 && puzzle->role_count > 1) draft_remove_role(&draft, role);
    if (edit == 9) draft_set_island(&draft, !puzzle->island);
    if (edit == 10) draft.roles[role].count = 2;
    if (edit == 11) puzzle->judge = !puzzle->judge;
    if (edit == 12) draft.roles[role].goal = puzzle->island ? LANDING_ISLAND : ANY_LANDING;
    if (edit == 13) puzzle->judge_passing = puzzle->island;
    commit();
}

static bool next_load(const CrossingSpec *puzzle, const Group *there, Group *load) {
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (++load->of[role] <= there->of[role]) return true;
        load->of[role] = 0;
    }
    return false;
}

/* Tries every trip from every state that `all` can reach, under both sets of rules. */
static bool plays_the_same(const CrossingSpec *all, const CrossingSpec *fewer) {
    static Position seen[MAX_PLAIN_STATES];
    size_t count = 1;
    seen[0] = position_at_start(all);
    for (const Position *at = seen; at < seen + count; at++) {
        Move move = {0};
        while (!position_is_goal(all, at) && next_load(all, &at->at[at->boat], &move.load)) {
            if (!boat_holds(all, &move.load, &err) || !boat_is_crewed(all, &move.load, &err))
                continue;
            for (move.to = 0; move.to < LANDING_COUNT; move.to++) {
                if (!trip_exists(all, at->boat, move.to)) continue;
                bool is_safe = !move_breach(all, at, &move).rule;
                if (is_safe != !move_breach(fewer, at, &move).rule) return false;
                seen[count] = position_after(all, at, &move);
                size_t i = 0;
                while (memcmp(&seen[i], &seen[count], sizeof *seen) != 0) i++;
                count += is_safe && i == count;
            }
        }
    }
    return true;
}

static bool can_go(uint32_t removed) {
    static Rule rules[RANDOM_EDITS];
    CrossingSpec fewer = draft.puzzle;
    fewer.rules = rules;
    fewer.rule_count = 0;
    for (uint32_t i = 0; i < draft.puzzle.rule_count; i++)
        if (!(removed >> i & 1)) rules[fewer.rule_count++] = draft.rules[i];
    return plays_the_same(&draft.puzzle, &fewer);
}

TEST(random_edits_stay_valid_and_only_idle_rules_can_go) {
    uint32_t idle_count = 0, needed_count = 0;
    for (uint64_t seed = 0; seed < RANDOM_DRAFTS; seed++) {
        Rng rng = {seed};
        for (int i = 0; i < RANDOM_EDITS; i++) edit_at_random(&rng);
        uint32_t idle = idle_rules();
        for (uint32_t i = 0; verdict.solution.states > 0 && i < draft.puzzle.rule_count; i++) {
            if (can_go(idle | 1U << i) != (idle >> i & 1))
                fail_msg("rule %u of %s", i + 1, current_text());
            *(idle >> i & 1 ? &idle_count : &needed_count) += 1;
        }
        end(NULL);
        begin(NULL);
    }
    assert_true(idle_count > 20 && needed_count > 20);
}

#define DRAFT_TEST(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(ready_figures_make_the_wolf_goat_and_cabbage),
        DRAFT_TEST(every_ready_figure_can_be_added_under_its_own_name),
        DRAFT_TEST(an_edit_that_is_taken_back_by_hand_leaves_a_shipped_crossing_as_it_was),
        DRAFT_TEST(the_letters_of_one_name_are_undone_together),
        DRAFT_TEST(starting_afresh_can_be_undone_and_a_long_history_keeps_its_end),
        DRAFT_TEST(an_edit_that_makes_no_scene_is_refused_and_changes_nothing),
        DRAFT_TEST(rules_follow_a_figure_that_is_renamed_even_to_a_taken_name),
        DRAFT_TEST(a_removed_figure_takes_only_the_rules_that_need_it),
        DRAFT_TEST(the_id_follows_the_title_unless_a_file_chose_it),
        DRAFT_TEST(a_crowd_is_cut_down_to_be_drawn),
        DRAFT_TEST(only_the_later_of_two_equal_rules_is_idle),
        DRAFT_TEST(a_rule_that_forbids_a_load_matters_although_the_answer_is_the_same),
        DRAFT_TEST(a_rule_about_a_load_that_nobody_can_row_is_idle),
        DRAFT_TEST(a_huge_puzzle_gets_no_answer),
        DRAFT_TEST(random_edits_stay_valid_and_only_idle_rules_can_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
