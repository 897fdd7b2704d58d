/* Fuzzes the files that `ferryctl grade` reads. The first byte chooses a shipped scene. An error
 * must name a line, and no solution may beat the best, or equal it after going astray. */
#include "client/ctl/grade/grader.h"
#include "client/ctl/grade/move_file.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/solver.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

/* Larger puzzles would spend the fuzzer's time in the solver. */
enum { MAX_STATES = 500 };

static bool add_move(void *grader, const Sentence *move, Error *err) {
    return grader_add(grader, move, err);
}

static void check_grade(const Grade *grade) {
    assert_safe_to_print(bytes_of_text(grade->fault.message));
    if (grade->status != GRADE_WON) return;
    assert_true(grade->is_solvable && grade->cost >= grade->best_cost);
    assert_int_equal(grade->cost == grade->best_cost, grade->astray_move == 0);
}

static void run(Bytes input) {
    const Scene *scene = shipped_scene(choose(&input, 256));
    if (scene->kind != &crossing_kind) return;
    SearchBudget budget = {.limit = solver_default_budget};
    budget.limit.states = MAX_STATES;
    CostTable *costs = cost_table_create(scene->spec, &budget, &(Error){0});
    if (!costs) return;
    Grader grader = grader_start(scene->spec, costs);
    ErrorList errors = {0};
    bool is_read = move_file_read(scene->spec, input, add_move, &grader, &errors);
    assert_true(is_read || strstr(buffer_text(&errors.lines), "line "));
    assert_errors_match_result(&errors, is_read);
    check_grade(&grader.grade);
    cost_table_destroy(costs);
}

static void add_seed_file(const char *name, Bytes content) {
    Buffer seed = {0};
    buffer_append_byte(&seed, (uint8_t)shipped_number(name));
    buffer_append(&seed, content);
    add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

static void seeds(void) {
    visit_files("tests/fuzz/seeds/moves/*", add_seed_file);
}

FUZZ_TARGET(moves, .run = run, .seeds = seeds, .mutate = mutate_lines, .max_size = 2048,
            .quick_runs = 2000)
