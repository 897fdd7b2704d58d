#include "common/kinds/crossing/play.h"

#include "common/kinds/crossing/text.h"

#define NOBODY UINT32_MAX

static bool check_group(const CrossingSpec *puzzle, CrossingState *crossing, const Group *group,
                        uint32_t place) {
    const Rule *broken = rules_broken_by(puzzle, group, place);
    if (!broken) return true;
    crossing->broken_rule = (uint32_t)(broken - puzzle->rules) + 1;
    crossing->broken_at = place;
    crossing->cross_phase = CROSS_IDLE;
    return false;
}

static bool check_rules(const CrossingSpec *puzzle, CrossingState *crossing, uint32_t place) {
    Group counted = crossing_counted_group(puzzle, crossing, place);
    return check_group(puzzle, crossing, &counted, place);
}

static bool check_passing(const CrossingSpec *puzzle, CrossingState *crossing) {
    Group together = crossing_group(puzzle, crossing, LANDING_ISLAND);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    for (uint32_t role = 0; role < puzzle->role_count; role++) together.of[role] += load.of[role];
    return check_group(puzzle, crossing, &together, LANDING_ISLAND);
}

void crossing_start(const CrossingSpec *puzzle, CrossingState *crossing) {
    *crossing = (CrossingState){.boat = puzzle->boat_start, .heading = puzzle->boat_start};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        crossing->places[figure] = puzzle->roles[crossing_role_of(puzzle, figure)].start;
    for (Landing landing = 0; landing < LANDING_COUNT && puzzle->judge == JUDGE_BOTH; landing++)
        if (!check_rules(puzzle, crossing, landing)) return;
}

static bool check_figure(const CrossingSpec *puzzle, uint32_t role, uint32_t figure, Error *err) {
    if (role >= puzzle->role_count)
        return error_set(err, REASON_BAD_COMMAND, "This puzzle has no such role.");
    if (figure > puzzle->figure_count ||
        (figure > 0 && crossing_role_of(puzzle, figure - 1) != role))
        return error_set(err, REASON_BAD_COMMAND, "That figure is not one of the %s.",
                         puzzle->roles[role].looks.plural);
    return true;
}

static bool check_landing(const CrossingSpec *puzzle, uint32_t to, Error *err) {
    return puzzle->island || to != LANDING_ISLAND + 1 ||
           error_set(err, REASON_BAD_COMMAND, "This river has no island.");
}

bool crossing_check_action(const void *spec, const Message *action, Error *err) {
    const CrossingSpec *puzzle = spec;
    switch (action->type) {
    case MSG_BOARD:
        return check_figure(puzzle, action->board.role, action->board.figure, err);
    case MSG_LAND:
        return check_figure(puzzle, action->land.role, action->land.figure, err);
    case MSG_SAIL:
        return check_landing(puzzle, action->sail.to, err);
    case MSG_CROSS:
        if (action->cross.load.size != puzzle->role_count)
            return error_set(err, REASON_BAD_COMMAND, "A load needs one count for each role.");
        return check_landing(puzzle, action->cross.to, err);
    default:
        return error_set(err, REASON_BAD_COMMAND, "That is not a move in a river crossing.");
    }
}

/* Finds a role's first figure in the boat or beside it. `wanted` is a figure plus 1, or 0 for
 * any. */
static uint32_t find_figure(const CrossingSpec *puzzle, const CrossingState *crossing,
                            uint32_t role, bool aboard, uint32_t wanted) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t place = crossing->places[figure];
        if (crossing_role_of(puzzle, figure) == role && (wanted == 0 || wanted == figure + 1) &&
            (aboard ? place >= ABOARD : place == crossing->boat))
            return figure;
    }
    return NOBODY;
}

static uint32_t first_free_seat(const CrossingSpec *puzzle, const CrossingState *crossing) {
    bool taken[ABOARD + MAX_PLAYED_FIGURES + 1] = {0};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        taken[crossing->places[figure]] = true;
    uint32_t seat = ABOARD;
    while (taken[seat]) seat++;
    return seat;
}

static void hop(const CrossingSpec *puzzle, CrossingState *crossing, uint32_t figure) {
    uint32_t from = crossing->places[figure];
    crossing->places[figure] = from >= ABOARD ? crossing->boat : first_free_seat(puzzle, crossing);
    crossing->motion = MOTION_HOP;
    crossing->hop_figure = figure;
    crossing->hop_from = from;
}

static uint32_t add_saturating(uint32_t a, uint32_t b) {
    return a > UINT32_MAX - b ? UINT32_MAX : a + b;
}

static void begin_trip(const CrossingSpec *puzzle, CrossingState *crossing, uint32_t to) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    crossing->heading = to;
    crossing->motion = MOTION_TRIP;
    crossing->crossings++;
    crossing->cost = add_saturating(crossing->cost, trip_cost(puzzle, &load));
    if (check_rules(puzzle, crossing, crossing->boat)) check_rules(puzzle, crossing, ABOARD);
    if (cost_is_over_limit(puzzle, crossing->cost)) crossing->cross_phase = CROSS_IDLE;
}

static bool error_absent(const CrossingSpec *puzzle, const CrossingState *crossing,
                         const Message *action, Error *err) {
    Buffer words = {0};
    crossing_describe_absence(puzzle, crossing, action, &words);
    error_set(err, REASON_NOT_HERE, "%s", buffer_text(&words));
    buffer_free(&words);
    return false;
}

static bool board(const CrossingSpec *puzzle, CrossingState *crossing, Message *action,
                  Error *err) {
    uint32_t role = action->board.role, wanted = action->board.figure;
    uint32_t figure = find_figure(puzzle, crossing, role, false, wanted);
    if (figure == NOBODY) return error_absent(puzzle, crossing, action, err);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    load.of[role]++;
    if (!boat_holds(puzzle, &load, err)) return false;
    action->board.figure = figure + 1;
    hop(puzzle, crossing, figure);
    return true;
}

static bool land(const CrossingSpec *puzzle, CrossingState *crossing, Message *action, Error *err) {
    uint32_t role = action->land.role, wanted = action->land.figure;
    uint32_t figure = find_figure(puzzle, crossing, role, true, wanted);
    if (figure == NOBODY) return error_absent(puzzle, crossing, action, err);
    action->land.figure = figure + 1;
    hop(puzzle, crossing, figure);
    return true;
}

/* `to` is a Landing plus 1. If it is 0 and the boat has only one way to go, it is filled in. */
static bool choose_landing(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t *to,
                           Error *err) {
    uint32_t choices = 0, chosen = 0;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (!trip_exists(puzzle, crossing->boat, landing) || (*to && *to != landing + 1)) continue;
        choices++;
        chosen = landing + 1;
    }
    if (choices > 1)
        return error_set(err, REASON_NO_ROUTE, "The boat can go two ways. Say which landing.");
    if (*to == crossing->boat + 1)
        return error_set(err, REASON_NO_ROUTE, "The boat is already at %s.", landing_text(*to - 1));
    if (choices == 0) return error_set(err, REASON_NO_ROUTE, "Every trip must stop at the island.");
    *to = chosen;
    return true;
}

static bool sail(const CrossingSpec *puzzle, CrossingState *crossing, Message *action, Error *err) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    if (!boat_is_crewed(puzzle, &load, err) ||
        !choose_landing(puzzle, crossing, &action->sail.to, err))
        return false;
    begin_trip(puzzle, crossing, action->sail.to - 1);
    return true;
}

/* Starts one hop that brings the load closer to `wanted`. Figures land before others board. */
static bool hop_toward(const CrossingSpec *puzzle, CrossingState *crossing, const Group *wanted) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    uint32_t figure = NOBODY;
    for (uint32_t role = 0; role < puzzle->role_count && figure == NOBODY; role++)
        if (load.of[role] > wanted->of[role]) figure = find_figure(puzzle, crossing, role, true, 0);
    for (uint32_t role = 0; role < puzzle->role_count && figure == NOBODY; role++)
        if (load.of[role] < wanted->of[role])
            figure = find_figure(puzzle, crossing, role, false, 0);
    if (figure != NOBODY) hop(puzzle, crossing, figure);
    return figure != NOBODY;
}

static void continue_cross(const CrossingSpec *puzzle, CrossingState *crossing) {
    if (crossing->cross_phase == CROSS_LOADING) {
        if (hop_toward(puzzle, crossing, &crossing->cross_load)) return;
        crossing->cross_phase = CROSS_ARRIVING;
        begin_trip(puzzle, crossing, crossing->cross_to);
    } else if (crossing->cross_phase == CROSS_ARRIVING) {
        bool wins = crossing_all_have_arrived(puzzle, crossing);
        if (!wins || !hop_toward(puzzle, crossing, &(Group){0})) crossing->cross_phase = CROSS_IDLE;
    }
}

static bool cross(const CrossingSpec *puzzle, CrossingState *crossing, Message *action,
                  Error *err) {
    Group load = crossing_load_of(action);
    Group available = crossing_counted_group(puzzle, crossing, crossing->boat);
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (load.of[role] == 1 && available.of[role] == 0 && puzzle->roles[role].count == 1)
            return error_absent(puzzle, crossing, &(Message){MSG_BOARD, .board = {role, 0}}, err);
        if (load.of[role] > available.of[role])
            return error_set(err, REASON_NOT_HERE, "There are not enough %s at %s, where %s is.",
                             puzzle->roles[role].looks.plural, landing_text(crossing->boat),
                             carrier_text(puzzle));
    }
    if (!boat_holds(puzzle, &load, err) || !boat_is_crewed(puzzle, &load, err) ||
        !choose_landing(puzzle, crossing, &action->cross.to, err))
        return false;
    crossing->cross_phase = CROSS_LOADING;
    crossing->cross_to = action->cross.to - 1;
    crossing->cross_load = load;
    continue_cross(puzzle, crossing);
    return true;
}

ActionResult crossing_apply(const CrossingSpec *puzzle, CrossingState *crossing, Message *action,
                            Error *err) {
    if (action->type == MSG_SIT || action->type == MSG_STAND) return ACTION_ACCEPTED;
    if (crossing->motion != MOTION_NONE) {
        error_set(err, REASON_BUSY, "Wait: %s.",
                  crossing->motion == MOTION_TRIP ? "the boat is crossing"
                                                  : "someone is still moving");
        return ACTION_REFUSED;
    }
    if (action->type == MSG_CROSS)
        return cross(puzzle, crossing, action, err) ? ACTION_IN_PROGRESS : ACTION_REFUSED;
    bool accepted = action->type == MSG_BOARD  ? board(puzzle, crossing, action, err)
                    : action->type == MSG_LAND ? land(puzzle, crossing, action, err)
                                               : sail(puzzle, crossing, action, err);
    return accepted ? ACTION_ACCEPTED : ACTION_REFUSED;
}

bool crossing_step(const CrossingSpec *puzzle, CrossingState *crossing) {
    if (crossing->motion == MOTION_NONE) return false;
    bool is_trip = crossing->motion == MOTION_TRIP;
    if (++crossing->motion_ticks == PASSING_TICK && is_trip &&
        trip_is_judged_in_passing(puzzle, crossing->boat, crossing->heading))
        return !check_passing(puzzle, crossing);
    if (crossing->motion_ticks < (is_trip ? TRIP_TICKS : HOP_TICKS)) return false;
    crossing->motion = MOTION_NONE;
    crossing->motion_ticks = crossing->hop_figure = crossing->hop_from = 0;
    if (is_trip) {
        crossing->boat = crossing->heading;
        if (puzzle->judge == JUDGE_BOTH) check_rules(puzzle, crossing, crossing->boat);
    }
    continue_cross(puzzle, crossing);
    return true;
}
