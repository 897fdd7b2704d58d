/* `ferryctl solve` finds a best solution of a river crossing, or prints its graph of states. */
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/cli/budget_options.h"
#include "common/json/writer.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/kinds/crossing/statement.h"
#include "common/kinds/crossing/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* ---- The solution ---- */

static void add_move(const CrossingSpec *puzzle, const Move *move, cJSON *object) {
    cJSON_AddStringToObject(object, "to", landing_names[move->to]);
    cJSON *load = cJSON_AddObjectToObject(object, "load");
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (move->load.of[role] > 0)
            cJSON_AddNumberToObject(load, puzzle->roles[role].name, move->load.of[role]);
}

static void write_solution_json(const CrossingSpec *puzzle, const Solution *solution, Buffer *out) {
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(answer, "solvable", solution->solvable);
    if (solution->solvable) {
        cJSON_AddNumberToObject(answer, "cost", solution->cost);
        cJSON_AddNumberToObject(answer, "crossings", solution->crossings);
    } else {
        cJSON_AddNullToObject(answer, "cost");
        cJSON_AddNullToObject(answer, "crossings");
    }
    cJSON_AddStringToObject(answer, "optimal_solutions", solution->optimal_solutions);
    cJSON_AddRawToObject(answer, "states", solution->exact_states);
    cJSON *moves = cJSON_AddArrayToObject(answer, "moves");
    for (uint32_t i = 0; i < solution->crossings; i++)
        add_move(puzzle, &solution->moves[i], json_add_object(moves));
    json_write_compact(out, answer);
    buffer_append_byte(out, '\n');
    cJSON_Delete(answer);
}

static void describe_moves(const CrossingSpec *puzzle, const Solution *solution, Buffer *out) {
    for (uint32_t i = 0; i < solution->crossings; i++) {
        const Move *move = &solution->moves[i];
        buffer_printf(out, "%u. Send ", i + 1);
        crossing_write_load(puzzle, &move->load, out);
        buffer_printf(out, " to %s", landing_text(move->to));
        if (crossing_has_paces(puzzle))
            buffer_printf(out, ", costing %u", trip_cost(puzzle, &move->load));
        buffer_append_text(out, ".\n");
    }
}

static void write_solution_text(const CrossingSpec *puzzle, const Solution *solution, Buffer *out) {
    if (solution->states == 0) {
        buffer_append_text(out, "There is no solution: the start already breaks a rule.\n");
        return;
    }
    if (solution->solvable) {
        buffer_append_text(out, "The best solution takes ");
        crossing_describe_score(
            puzzle, &(CrossingState){.crossings = solution->crossings, .cost = solution->cost},
            out);
        if (strcmp(solution->optimal_solutions, "1") == 0)
            buffer_append_text(out, ". No other is as good.");
        else
            buffer_printf(out, ". There are %s that %s.", solution->optimal_solutions,
                          crossing_has_paces(puzzle) ? "cost as little" : "are as short");
    } else if (solution->is_over_max_cost) {
        buffer_printf(out, "There is no solution that costs %u or less.", puzzle->max_cost);
    } else {
        buffer_append_text(out, "There is no solution.");
    }
    buffer_printf(out, " %s safe state%s can be reached.\n", solution->exact_states,
                  solution->states == 1 ? "" : "s");
    describe_moves(puzzle, solution, out);
}

/* ---- The state graph, for Graphviz ---- */

static const char PREAMBLE[] = "  labelloc=t; fontname=Helvetica; fontsize=20;\n"
                               "  node [shape=box, style=\"rounded,filled\", fillcolor=white,"
                               " fontname=Helvetica, fontsize=11];\n"
                               "  edge [color=gray60, fontname=Helvetica, fontsize=10];\n";
static const char BEST_PATH_STYLE[] = ", color=\"#1565c0\", penwidth=3";

/* Inside quotes, Graphviz also interprets backslashes and entities such as &lt;. */
static void append_escaped(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') buffer_append_byte(out, '\\');
        buffer_append_byte(out, (uint8_t)*text);
        if (*text == '&') buffer_append_text(out, "amp;");
    }
}

static void append_group(const CrossingSpec *puzzle, const Group *group, Buffer *out) {
    const char *separator = "";
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (group->of[role] == 0) continue;
        buffer_append_text(out, separator);
        append_escaped(out, puzzle->roles[role].name);
        if (puzzle->roles[role].count > 1) buffer_printf(out, " ×%u", group->of[role]);
        separator = ", ";
    }
    if (!*separator) buffer_append_text(out, "nobody");
}

static void write_node(const StateGraph *graph, uint32_t index, bool is_best, Buffer *out) {
    const Position *position = &graph->nodes[index].position;
    bool is_start = index == 0, is_goal = graph->nodes[index].is_goal;
    buffer_printf(out, "  s%u [label=\"%s", index,
                  is_start  ? "START\\n"
                  : is_goal ? "GOAL\\n"
                            : "");
    for (Landing landing = 0; landing < LANDING_COUNT; landing++) {
        if (landing == LANDING_ISLAND && !graph->puzzle->island) continue;
        buffer_printf(out, "%s%s: ", landing_names[landing],
                      landing == position->boat ? " (boat)" : "");
        append_group(graph->puzzle, &position->at[landing], out);
        buffer_append_text(out, "\\l");
    }
    buffer_append_byte(out, '"');
    if (is_start || is_goal)
        buffer_printf(out, ", fillcolor=\"%s\"", is_start ? "#fff3c4" : "#c8e6c9");
    buffer_printf(out, "%s];\n", is_best ? BEST_PATH_STYLE : "");
}

static void write_edge(const StateGraph *graph, const GraphEdge *edge, const bool *is_best,
                       Buffer *out) {
    buffer_printf(out, "  s%u -- s%u [label=\" ", edge->from, edge->to);
    Group load = graph_edge_load(graph, edge);
    append_group(graph->puzzle, &load, out);
    if (crossing_has_paces(graph->puzzle)) buffer_printf(out, " (%u)", edge->cost);
    bool is_taken = (is_best[edge->from] && graph->nodes[edge->from].next == edge->to) ||
                    (is_best[edge->to] && graph->nodes[edge->to].next == edge->from);
    const char *arrow = !edge->backward ? ", dir=forward" : !edge->forward ? ", dir=back" : "";
    buffer_printf(out, " \"%s%s];\n", arrow, is_taken ? BEST_PATH_STYLE : "");
}

static void write_dot(const StateGraph *graph, const char *title, Buffer *out) {
    bool *is_best = calloc(graph->node_count + 1, sizeof *is_best);
    if (!is_best) {
        out->failed = true;
        return;
    }
    if (graph->goal != GRAPH_NONE)
        for (uint32_t at = 0; at != GRAPH_NONE; at = graph->nodes[at].next) is_best[at] = true;
    buffer_append_text(out, "graph crossing {\n  label=\"");
    append_escaped(out, title);
    buffer_printf(out, "%s\";\n%s", graph->goal == GRAPH_NONE ? " (no solution)" : "", PREAMBLE);
    for (uint32_t i = 0; i < graph->node_count; i++) write_node(graph, i, is_best[i], out);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        write_edge(graph, &graph->edges[i], is_best, out);
    buffer_append_text(out, "}\n");
    free(is_best);
}

/* ---- The progress line ---- */

typedef struct {
    uint64_t next_report; /* in loads */
    int width;            /* of the widest line so far */
} Progress;

enum { MILLION = 1000000, LOADS_BETWEEN_REPORTS = 5 * MILLION, STANDARD_ERROR = 2 };

static bool print_progress(void *context, const SearchWork *done) {
    Progress *progress = context;
    if (done->loads < progress->next_report) return true;
    progress->next_report = done->loads + LOADS_BETWEEN_REPORTS;
    char line[128];
    int width =
        snprintf(line, sizeof line,
                 "Searching: %" PRIu64 " states, %" PRIu64 " million loads, %" PRIu64 " MiB",
                 done->states, done->loads / MILLION, done->bytes >> 20);
    if (width > progress->width) progress->width = width;
    fprintf(stderr, "\r%-*s", progress->width, line);
    return true;
}

/* ---- Options ---- */

enum { MAX_DRAWN_STATES = 10000 };

enum { JSON, DOT, NO_SYMMETRY, MAX_STATES, MAX_LOADS, MAX_BYTES, OPTION_COUNT };

static const Option options[OPTION_COUNT] = {
    [JSON] = {"json", NULL, "Print only JSON"},
    [DOT] = {"dot", NULL, "Print the graph of states, for Graphviz"},
    [NO_SYMMETRY] = {"no-symmetry", NULL, "Visit every state, even if roles are interchangeable"},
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
    return budget_options_read(&usage, arguments, budget);
}

static bool write_graph(const Scene *scene, const SearchBudget *search, Buffer *out, Error *err) {
    StateGraph graph;
    if (!graph_build(scene->spec, search, &graph, err)) return false;
    write_dot(&graph, scene->title, out);
    graph_free(&graph);
    return true;
}

static bool write_solution(const Scene *scene, const SearchBudget *search,
                           const Arguments *arguments, Buffer *out, Error *err) {
    SymmetryUse use = arguments->values[NO_SYMMETRY] ? SYMMETRY_NEVER : SYMMETRY_IF_FASTER;
    Solution solution;
    if (!crossing_solve_using(scene->spec, use, search, &solution, err)) return false;
    (arguments->values[JSON] ? write_solution_json : write_solution_text)(scene->spec, &solution,
                                                                          out);
    solution_free(&solution);
    return true;
}

static int solve(const Scene *scene, const Arguments *arguments, SearchWork budget) {
    if (scene->kind != &crossing_kind)
        return cli_error(usage.program, "Only a crossing can be solved, and the kind of %s is %s.",
                         scene->id, scene->kind->name);
    Progress progress = {.next_report = LOADS_BETWEEN_REPORTS};
    bool is_terminal = uv_guess_handle(STANDARD_ERROR) == UV_TTY;
    SearchBudget search = {budget, is_terminal ? print_progress : NULL, &progress};
    Buffer out = {0};
    Error err;
    bool done = arguments->values[DOT] ? write_graph(scene, &search, &out, &err)
                                       : write_solution(scene, &search, arguments, &out, &err);
    if (progress.width > 0) fprintf(stderr, "\r%*s\r", progress.width, "");
    if (done && out.failed) done = error_out_of_memory(&err);
    if (done) fputs(buffer_text(&out), stdout);
    buffer_free(&out);
    return done ? EXIT_SUCCESS : budget_options_report(usage.program, &err);
}

int run_solve(int argc, char **argv) {
    Arguments arguments;
    SearchWork budget;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING) result = read_budget(&arguments, &budget);
    if (result != KEEP_RUNNING) return result;
    if (arguments.values[DOT] && arguments.values[JSON])
        return cli_usage_error(usage.program, "It takes either --dot or --json.");
    Scene *scene = open_scene_or_report(arguments.operands[0]);
    result = scene ? solve(scene, &arguments, budget) : EXIT_FAILURE;
    scene_release(scene);
    return result;
}
