#include "client/ctl/grade/grader.h"

#include "common/kinds/crossing/text.h"

Grader grader_start(const CrossingSpec *puzzle, const CostTable *costs) {
    Grader grader = {.puzzle = puzzle, .costs = costs, .position = position_at_start(puzzle)};
    Grade *grade = &grader.grade;
    if (position_breach(puzzle, &grader.position).rule) {
        grade->status = GRADE_LOST;
        return grader;
    }
    if (position_is_goal(puzzle, &grader.position)) grade->status = GRADE_WON;
    grade->is_solvable = costs && cost_table_look_up(costs, &grader.position, &grade->best_cost) &&
                         !cost_is_over_limit(puzzle, grade->best_cost);
    return grader;
}

/* ---- Losing ---- */

static Passengers passengers_in(const Breach *breach, Landing from, Landing to) {
    if (breach->place == from || breach->place == ABOARD) return PASSENGERS_NONE;
    return breach->place == to ? PASSENGERS_DOCKED : PASSENGERS_PASSING;
}

/* Returns whether the trip, whose cost has been counted, loses. */
static bool find_loss(const Grader *grader, const Move *move, Error *loss) {
    const CrossingSpec *puzzle = grader->puzzle;
    uint64_t cost = grader->grade.cost;
    Breach breach = move_breach(puzzle, &grader->position, move);
    Passengers passengers = passengers_in(&breach, grader->position.boat, move->to);
    /* The cost is judged as the boat leaves, and so before it passes or reaches anything. */
    bool is_overrun =
        cost_is_over_limit(puzzle, cost) && (!breach.rule || passengers != PASSENGERS_NONE);
    if (!is_overrun && !breach.rule) return false;
    Buffer words = {0};
    if (is_overrun)
        crossing_describe_overrun(puzzle, (uint32_t)cost, &words);
    else
        crossing_describe_breach(puzzle, breach.rule, breach.place, &breach.group, passengers,
                                 &words);
    *loss = error_from_wire(is_overrun ? "over_max_cost" : "broken_rule", buffer_text(&words));
    buffer_free(&words);
    return true;
}

/* ---- Moving ---- */

static bool can_still_be_best(const Grader *grader) {
    const Grade *grade = &grader->grade;
    uint32_t cost_left;
    return grade->status != GRADE_LOST &&
           cost_table_look_up(grader->costs, &grader->position, &cost_left) &&
           grade->cost + cost_left == grade->best_cost;
}

static void make_trip(Grader *grader, const Move *move) {
    Grade *grade = &grader->grade;
    grader->trips++;
    grade->cost += trip_cost(grader->puzzle, &move->load);
    bool loses = find_loss(grader, move, &grade->fault);
    grader->position = position_after(grader->puzzle, &grader->position, move);
    grader->aboard = move->load;
    if (loses) {
        grade->status = GRADE_LOST;
        grade->fault_move = grader->trips;
    } else if (position_is_goal(grader->puzzle, &grader->position)) {
        grade->status = GRADE_WON;
    }
    if (grade->is_solvable && !grade->astray_move && !can_still_be_best(grader))
        grade->astray_move = grader->trips;
}

static bool check_route(const CrossingSpec *puzzle, Landing from, uint32_t *to, Error *err) {
    if (!choose_only_way(puzzle, from, to, err)) return false;
    if (*to == from)
        return error_set(err, REASON_NO_ROUTE, "That is to %s, where %s already is.",
                         landing_text(from), carrier_text(puzzle));
    return trip_exists(puzzle, from, *to) ||
           error_set(err, REASON_NO_ROUTE, "Every trip must stop at the island.");
}

static bool try_trip(Grader *grader, Step step, Error *refusal) {
    const CrossingSpec *puzzle = grader->puzzle;
    Group load = step.type == STEP_SAIL ? grader->aboard : step.figures;
    if (!boat_holds(puzzle, &load, refusal) || !boat_is_crewed(puzzle, &load, refusal) ||
        !check_route(puzzle, grader->position.boat, &step.to, refusal))
        return false;
    make_trip(grader, &(Move){step.to, load});
    return true;
}

static bool try_hop(Grader *grader, const Step *step, Error *refusal) {
    for (uint32_t role = 0; role < grader->puzzle->role_count; role++) {
        if (step->type == STEP_BOARD)
            grader->aboard.of[role] += step->figures.of[role];
        else
            grader->aboard.of[role] -= step->figures.of[role];
    }
    return boat_holds(grader->puzzle, &grader->aboard, refusal);
}

static bool refuse(Grader *grader, const Error *refusal) {
    grader->grade.status = GRADE_ILLEGAL;
    grader->grade.fault_move = grader->trips + 1;
    grader->grade.fault = *refusal;
    return true;
}

bool grader_add(Grader *grader, const Sentence *sentence, Error *err) {
    const CrossingSpec *puzzle = grader->puzzle;
    GradeStatus status = grader->grade.status;
    bool is_trip = sentence->type == STEP_CROSS;
    if (status == GRADE_LOST || status == GRADE_ILLEGAL) return true;
    /* The last passengers may still go ashore. */
    if (status == GRADE_WON && sentence->type != STEP_LAND) {
        error_set(err, REASON_GAME_OVER, "The puzzle was already solved.");
        return refuse(grader, err);
    }
    Landing boat = grader->position.boat;
    Situation situation = {boat, grader->position.at[boat], grader->aboard};
    /* In "Take the goat across. Go back.", the goat has got out. */
    if (is_trip && grader->is_after_whole_crossing) situation.aboard = (Group){0};
    Step step;
    Meaning meaning = step_from_sentence(puzzle, &situation, sentence, &step, err);
    if (meaning == MEANING_AMBIGUOUS) return false;
    grader->is_after_whole_crossing = step.type == STEP_CROSS;
    bool is_made = meaning == MEANING_CLEAR && step_finds_figures(puzzle, &situation, &step, err) &&
                   (is_trip ? try_trip(grader, step, err) : try_hop(grader, &step, err));
    return is_made || refuse(grader, err);
}
