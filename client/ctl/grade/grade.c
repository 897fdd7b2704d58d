/* `ferryctl grade` judges a solution of a river crossing, and prints the verdict as JSON. */
#include "client/ctl/grade/grader.h"
#include "client/ctl/grade/move_file.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/base/file.h"
#include "common/cli/budget_options.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/solver.h"

#include <stdlib.h>
#include <string.h>

static const Option options[] = {
    {"json", NULL, "Print only JSON, as it always does"},
    {"max-states", "N", "Give up finding the best cost beyond N states (4000000)"},
    {"max-loads", "N", "Give up beyond N loads examined (250000000)"},
    {"max-bytes", "N", "Give up beyond N bytes of memory (268435456)"},
};

static const Usage usage = {
    .program = "ferryctl grade",
    .operands = "SCENE FILE",
    .summary = "Judges a solution of a river crossing, and prints the verdict as JSON. FILE, or - "
               "for standard\ninput, holds the solver's answer, a list of moves, JSON lines or a "
               "sentence on each line.",
    .options = options,
    .option_count = COUNT_OF(options),
    .min_operands = 2,
    .max_operands = 2,
};

static void print_grade(const Grade *grade) {
    static const char *const statuses[] = {[GRADE_UNFINISHED] = "unfinished",
                                           [GRADE_WON] = "won",
                                           [GRADE_LOST] = "lost",
                                           [GRADE_ILLEGAL] = "illegal"};
    cJSON *verdict = cJSON_CreateObject();
    cJSON_AddStringToObject(verdict, "status", statuses[grade->status]);
    cJSON_AddNumberToObject(verdict, "cost", (double)grade->cost);
    if (grade->is_solvable)
        cJSON_AddNumberToObject(verdict, "best_cost", grade->best_cost);
    else
        cJSON_AddNullToObject(verdict, "best_cost");
    cJSON_AddBoolToObject(verdict, "optimal",
                          grade->status == GRADE_WON && grade->cost == grade->best_cost);
    if (grade->fault_move) {
        cJSON *fault = cJSON_AddObjectToObject(verdict, "fault");
        cJSON_AddNumberToObject(fault, "move", grade->fault_move);
        cJSON_AddStringToObject(fault, "reason", grade->fault.reason);
        cJSON_AddStringToObject(fault, "message", grade->fault.message);
    } else {
        cJSON_AddNullToObject(verdict, "fault");
    }
    json_add_limit(verdict, "astray", grade->astray_move);
    print_json(verdict);
}

static bool add_move(void *grader, const Sentence *move, Error *err) {
    return grader_add(grader, move, err);
}

static int grade_moves(const CrossingSpec *puzzle, const CostTable *costs, const char *name,
                       Bytes file) {
    Grader grader = grader_start(puzzle, costs);
    ErrorList errors = {.source = name};
    bool is_read = move_file_read(puzzle, file, add_move, &grader, &errors);
    if (is_read) print_grade(&grader.grade);
    fputs(buffer_text(&errors.lines), stderr);
    buffer_free(&errors.lines);
    return is_read ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A search from the start may soon run out of states, where one from the goal finds too many. */
static bool is_unsolvable(const CrossingSpec *puzzle, const SearchBudget *budget) {
    Solution solution;
    bool is_known = crossing_solve(puzzle, budget, &solution, &(Error){0}) && !solution.solvable;
    solution_free(&solution);
    return is_known;
}

static int grade_file(const Scene *scene, const char *path, const SearchBudget *budget) {
    if (scene->kind != &crossing_kind)
        return cli_error(usage.program, "Only a crossing can be graded, and the kind of %s is %s.",
                         scene->id, scene->kind->name);
    bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "standard input" : path;
    Buffer file = {0};
    Error err;
    if (!(is_stdin ? file_read_stream(stdin, name, MAX_MOVE_FILE, &file, &err)
                   : file_read(path, MAX_MOVE_FILE, &file, &err))) {
        buffer_free(&file);
        return cli_error(usage.program, "%s", err.message);
    }
    CostTable *costs = cost_table_create(scene->spec, budget, &err);
    int result = costs || is_unsolvable(scene->spec, budget)
                     ? grade_moves(scene->spec, costs, name, buffer_bytes(&file))
                     : budget_options_report(usage.program, &err);
    cost_table_destroy(costs);
    buffer_free(&file);
    return result;
}

int run_grade(int argc, char **argv) {
    Arguments arguments;
    SearchBudget budget = {.limit = solver_default_budget};
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING) result = budget_options_read(&usage, &arguments, &budget.limit);
    if (result != KEEP_RUNNING) return result;
    Scene *scene = open_scene_or_report(arguments.operands[0]);
    result = scene ? grade_file(scene, arguments.operands[1], &budget) : EXIT_FAILURE;
    scene_release(scene);
    return result;
}
