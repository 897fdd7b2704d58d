#include "client/ctl/solve/dot.h"

#include <stdlib.h>

static const char PREAMBLE[] = "  labelloc=t; fontname=Helvetica; fontsize=20;\n"
                               "  node [shape=box, style=\"rounded,filled\", fillcolor=white,"
                               " fontname=Helvetica, fontsize=11];\n"
                               "  edge [color=gray60, fontname=Helvetica, fontsize=10];\n";
static const char ON_BEST_WAY[] = ", color=\"#1565c0\", penwidth=3";

/* Inside quotes, Graphviz gives a meaning to backslashes and to entities such as &lt; too. */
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
    bool is_start = index == 0, is_goal = index == graph->goal;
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
    buffer_printf(out, "%s];\n", is_best ? ON_BEST_WAY : "");
}

static void write_edge(const StateGraph *graph, const GraphEdge *edge, const bool *is_best,
                       Buffer *out) {
    buffer_printf(out, "  s%u -- s%u [label=\" ", edge->from, edge->to);
    Group load = graph_edge_load(graph, edge);
    append_group(graph->puzzle, &load, out);
    if (crossing_has_paces(graph->puzzle)) buffer_printf(out, " (%u)", edge->cost);
    bool is_taken = (is_best[edge->from] && graph->nodes[edge->from].next == edge->to) ||
                    (is_best[edge->to] && graph->nodes[edge->to].next == edge->from);
    buffer_printf(out, " \"%s];\n", is_taken ? ON_BEST_WAY : "");
}

void graph_as_dot(const StateGraph *graph, const char *title, Buffer *out) {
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
