#include "client/window/screens/maker/model/verdict.h"

#include "common/kinds/crossing/generator/rating.h"
#include "common/kinds/crossing/solver/graph.h"

#include <stdlib.h>

/* On a desktop, the first takes a few milliseconds at most, and the second about 50. */
static const SearchWork QUICK_SEARCH = {.states = 20000, .loads = 300000, .bytes = 8 << 20};
static const SearchWork LONG_SEARCH = {.states = 300000, .loads = 8000000, .bytes = 48 << 20};

enum { MAX_CHECKED_STATES = 5000, MAX_CHECKED_LOADS = 1000000 };

void verdict_free(Verdict *verdict) {
    scene_release(verdict->scene);
    solution_free(&verdict->solution);
    *verdict = (Verdict){0};
}

void verdict_begin(Verdict *verdict, Scene *scene) {
    scene_retain(scene);
    verdict_free(verdict);
    verdict->scene = scene;
}

bool verdict_has_answer(const Verdict *verdict) {
    return verdict->stage >= VERDICT_CHECKING_RULES;
}

bool verdict_has_steps_left(const Verdict *verdict) {
    return verdict->stage < VERDICT_TOO_LARGE || verdict->stage == VERDICT_CHECKING_RULES;
}

static void solve(Verdict *verdict) {
    const CrossingSpec *puzzle = verdict->scene->spec;
    bool is_quick = verdict->stage == VERDICT_NEW;
    SearchBudget budget = {.limit = is_quick ? QUICK_SEARCH : LONG_SEARCH};
    if (!crossing_solve(puzzle, &budget, &verdict->solution, &(Error){0})) {
        verdict->stage = is_quick ? VERDICT_SLOW : VERDICT_TOO_LARGE;
        return;
    }
    verdict->difficulty = difficulty_of_score(rating_of_solution(puzzle, &verdict->solution).score);
    /* If the start breaks a rule there is no play, and no other rule could change it. */
    verdict->rules_left = verdict->solution.states > 0 ? puzzle->rule_count : 0;
    verdict->stage = verdict->rules_left == 0                        ? VERDICT_COMPLETE
                     : verdict->solution.states > MAX_CHECKED_STATES ? VERDICT_RULES_UNCHECKED
                                                                     : VERDICT_CHECKING_RULES;
}

static bool has_time_left(void *context, const SearchWork *done) {
    (void)context;
    return done->loads < MAX_CHECKED_LOADS;
}

/* Only too many states fail with REASON_TOO_HARD, since too many loads cancel the search. */
static bool measure(const CrossingSpec *puzzle, uint32_t max_states, PlaySize *size, Error *err) {
    SearchBudget budget = {{max_states, UINT64_MAX, UINT64_MAX}, .should_continue = has_time_left};
    StateGraph graph;
    if (!graph_build(puzzle, &budget, &graph, err)) return false;
    *size = (PlaySize){.states = graph.node_count};
    for (uint32_t i = 0; i < graph.edge_count; i++) {
        const GraphEdge *edge = &graph.edges[i];
        size->trips += (uint32_t)(edge->forward && !graph.nodes[edge->from].is_goal) +
                       (uint32_t)(edge->backward && !graph.nodes[edge->to].is_goal);
    }
    graph_free(&graph);
    return true;
}

/* Removing rules can only add states and trips, so the same numbers mean the same play. Returns
 * false if it cannot tell. */
static bool check_rule(Verdict *verdict, uint32_t index) {
    const CrossingSpec *puzzle = verdict->scene->spec;
    CrossingSpec fewer = *puzzle;
    fewer.rules = malloc(puzzle->rule_count * sizeof(Rule));
    if (!fewer.rules) return false;
    fewer.rule_count = 0;
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        if (i != index && !verdict->is_idle[i]) fewer.rules[fewer.rule_count++] = puzzle->rules[i];
    PlaySize size;
    Error err;
    bool is_measured = measure(&fewer, verdict->size.states + 1, &size, &err);
    free(fewer.rules);
    verdict->is_idle[index] =
        is_measured && size.states == verdict->size.states && size.trips == verdict->size.trips;
    return is_measured || error_is(&err, REASON_TOO_HARD);
}

static void check_next_rule(Verdict *verdict) {
    bool can_tell = verdict->size.states == 0 ? measure(verdict->scene->spec, MAX_CHECKED_STATES,
                                                        &verdict->size, &(Error){0})
                                              : check_rule(verdict, --verdict->rules_left);
    if (!can_tell)
        verdict->stage = VERDICT_RULES_UNCHECKED;
    else if (verdict->rules_left == 0)
        verdict->stage = VERDICT_COMPLETE;
}

void verdict_step(Verdict *verdict) {
    if (verdict->stage < VERDICT_TOO_LARGE)
        solve(verdict);
    else if (verdict->stage == VERDICT_CHECKING_RULES)
        check_next_rule(verdict);
}
