#include "client/core/scene_aliases.h"
#include "client/ctl/output.h"
#include "client/ctl/solve/answer.h"
#include "client/ctl/solve/dot.h"
#include "client/ctl/solve/progress.h"
#include "client/ctl/subcommands.h"
#include "common/kinds/crossing/kind.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_DRAWN_STATES = 10000 };

enum { JSON, DOT, MAX_STATES, MAX_LOADS, MAX_BYTES, OPTION_COUNT };

static const Option options[OPTION_COUNT] = {
    [JSON] = {"json", NULL, "Print only JSON"},
    [DOT] = {"dot", NULL, "Print the graph of states, for Graphviz"},
    [MAX_STATES] = {"max-states", "N", "Give up beyond N states (4000000; 10000 with --dot)"},
    [MAX_LOADS] = {"max-loads", "N", "Give up beyond N loads examined (250000000)"},
    [MAX_BYTES] = {"max-bytes", "N", "Give up beyond N bytes of memory (268435456)"},
};

static const Usage usage = {
    .program = "ferryctl solve",
    .operands = "SCENE",
    .summary = "Finds a best solution of a river crossing, and counts how many there are.",
    .options = options,
    .option_count = OPTION_COUNT,
    .min_operands = 1,
    .max_operands = 1,
};

static int read_budget(const Arguments *arguments, SearchWork *budget) {
    *budget = solver_default_budget;
    if (arguments->values[DOT]) budget->states = MAX_DRAWN_STATES;
    uint64_t *const limits[OPTION_COUNT] = {
        [MAX_STATES] = &budget->states, [MAX_LOADS] = &budget->loads, [MAX_BYTES] = &budget->bytes};
    for (size_t row = 0; row < OPTION_COUNT; row++) {
        if (!limits[row] || !arguments->values[row]) continue;
        uint32_t limit;
        if (!parse_uint(arguments->values[row], 1, UINT32_MAX, &limit))
            return print_usage_error(usage.program, "--%s must be a whole number from 1 to %u.",
                                     options[row].name, UINT32_MAX);
        *limits[row] = limit;
    }
    return KEEP_RUNNING;
}

static bool write_graph(const Scene *scene, const SearchBudget *effort, Buffer *out, Error *err) {
    StateGraph graph;
    if (!graph_build(scene->spec, effort, &graph, err)) return false;
    graph_as_dot(&graph, scene->title, out);
    graph_free(&graph);
    return true;
}

static bool write_answer(const Scene *scene, const SearchBudget *effort, bool in_json, Buffer *out,
                         Error *err) {
    Solution solution;
    if (!crossing_solve(scene->spec, effort, &solution, err)) return false;
    (in_json ? write_solution_json : write_solution_text)(scene->spec, &solution, out);
    solution_free(&solution);
    return true;
}

static int solve(const Scene *scene, const Arguments *arguments, SearchWork budget) {
    if (scene->kind != &crossing_kind)
        return cli_error(usage.program, "Only a crossing can be solved, and the kind of %s is %s.",
                         scene->id, scene->kind->name);
    Progress progress;
    SearchBudget effort = progress_start(&progress, budget);
    Buffer out = {0};
    Error err;
    bool done = arguments->values[DOT]
                    ? write_graph(scene, &effort, &out, &err)
                    : write_answer(scene, &effort, arguments->values[JSON] != NULL, &out, &err);
    progress_end(&progress);
    if (done && out.failed) done = error_out_of_memory(&err);
    if (done) fputs(buffer_text(&out), stdout);
    buffer_free(&out);
    if (done) return EXIT_SUCCESS;
    const char *advice = " The flags --max-states, --max-loads and --max-bytes raise the limits.";
    return cli_error(usage.program, "%s%s (%s)", err.message,
                     error_is(&err, REASON_TOO_HARD) ? advice : "", err.reason);
}

int run_solve(int argc, char **argv) {
    Arguments arguments;
    SearchWork budget;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING) result = read_budget(&arguments, &budget);
    if (result != KEEP_RUNNING) return result;
    if (arguments.values[DOT] && arguments.values[JSON])
        return print_usage_error(usage.program, "It takes either --dot or --json.");
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(arguments.operands[0], &errors);
    fputs(buffer_text(&errors.lines), stderr);
    result = scene ? solve(scene, &arguments, budget) : EXIT_FAILURE;
    scene_release(scene);
    buffer_free(&errors.lines);
    return result;
}
