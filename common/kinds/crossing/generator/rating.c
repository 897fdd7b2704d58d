#include "common/kinds/crossing/generator/rating.h"

#include "common/kinds/crossing/generator/random_blueprint.h"

#include <stdlib.h>

uint64_t count_positions(const CrossingSpec *puzzle) {
    uint64_t positions = puzzle->island ? 3 : 2;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        positions *= role_placements(puzzle, &puzzle->roles[role]);
    return positions;
}

static uint32_t whole_log2(uint64_t number) {
    uint32_t bits = 0;
    while (number >>= 1) bits++;
    return bits;
}

uint32_t baseline_crossings(const CrossingSpec *puzzle) {
    uint32_t figures = crossing_count_travellers(puzzle);
    uint32_t gain = puzzle->seats > 1 ? puzzle->seats - 1 : 1;
    uint32_t trips_over = figures > 1 ? (figures + gain - 2) / gain : 1;
    return (2 * trips_over - 1) * (puzzle->direct ? 1 : 2);
}

Rating rating_of_solution(const CrossingSpec *puzzle, const Solution *solution) {
    if (!solution->solvable) return (Rating){.cost = UINT32_MAX};
    uint32_t baseline = baseline_crossings(puzzle);
    Rating rating = {
        .cost = solution->cost,
        .crossings = solution->crossings,
        .detours = solution->crossings > baseline ? solution->crossings - baseline : 0,
        .solutions = strtoull(solution->optimal_solutions, NULL, 10),
    };
    uint32_t effort_points = rating.crossings + rating.detours + whole_log2(solution->states);
    uint32_t ease_points = whole_log2(rating.solutions) / 2;
    rating.score = effort_points > ease_points ? effort_points - ease_points : 0;
    return rating;
}

Rating rating_of(Rater *rater, const CrossingSpec *puzzle) {
    Solution solution;
    Error err;
    if (!crossing_solve(puzzle, &(SearchBudget){.limit = solver_default_budget}, &solution, &err))
        rater->failed = true;
    rater->states += solution.states;
    Rating rating = rating_of_solution(puzzle, &solution);
    solution_free(&solution);
    return rating;
}

static uint32_t cost_of(Rater *rater, const Blueprint *blueprint) {
    BuiltPuzzle built;
    blueprint_build(blueprint, false, &built);
    return rating_of(rater, &built.puzzle).cost;
}

/* Together the rules must raise the cost, and each must forbid some optimal solution. */
static bool all_rules_matter(Rater *rater, const Blueprint *blueprint, Rating rating) {
    BuiltPuzzle built;
    blueprint_build(blueprint, false, &built);
    if (built.puzzle.rule_count == 0) return true;
    CrossingSpec without_rules = built.puzzle;
    without_rules.rule_count = 0;
    if (rating_of(rater, &without_rules).cost == rating.cost) return false;
    for (Rule *rule = built.rules; rule < built.rules + built.puzzle.rule_count; rule++) {
        RoleSet victims = rule->victims;
        rule->victims = 0;
        Rating without = rating_of(rater, &built.puzzle);
        rule->victims = victims;
        if (without.cost == rating.cost && without.solutions == rating.solutions) return false;
    }
    return true;
}

/* Paces matter only if having the quickest rower take everyone across is not optimal. */
static bool paces_matter(Rater *rater, const Blueprint *blueprint, Rating rating) {
    BuiltPuzzle built;
    blueprint_build(blueprint, false, &built);
    uint32_t quickest = UINT32_MAX;
    const Role *end = built.roles + built.puzzle.role_count;
    for (const Role *role = built.roles; role < end; role++)
        if (role->rows && role->pace < quickest) quickest = role->pace;
    for (Role *role = built.roles; role < end; role++) role->rows &= role->pace == quickest;
    if (rating_of(rater, &built.puzzle).cost == rating.cost) return false;

    Blueprint without_paces = *blueprint;
    without_paces.has_paces = false;
    blueprint_build(&without_paces, false, &built);
    return rating_of(rater, &built.puzzle).solutions != rating.solutions;
}

bool rating_needs_every_part(Rater *rater, const Blueprint *blueprint, Rating rating) {
    for (Twist twist = 0; twist < TWIST_COUNT; twist++) {
        Blueprint simpler = *blueprint;
        if (twist == TWIST_PACES || !blueprint_remove_twist(&simpler, twist)) continue;
        uint32_t cost = cost_of(rater, &simpler);
        /* A forced stop always costs more, so here the puzzle must be unsolvable without the
         * island. */
        bool is_forced = twist == TWIST_ISLAND && blueprint->river == RIVER_ISLAND_ONLY;
        if (is_forced ? cost != UINT32_MAX : cost == rating.cost) return false;
    }
    return all_rules_matter(rater, blueprint, rating) &&
           (!blueprint->has_paces || paces_matter(rater, blueprint, rating));
}
