#include "common/kinds/crossing/play.h"

#include "common/kinds/crossing/text.h"

#define NOBODY UINT32_MAX

static bool judge(const Puzzle *puzzle, Crossing *crossing, uint32_t place) {
    Group company = crossing_company(puzzle, crossing, place);
    const Rule *broken = rules_broken_by(puzzle, &company, place == ABOARD);
    if (!broken) return true;
    crossing->broken_rule = (uint32_t)(broken - puzzle->rules) + 1;
    crossing->broken_at = place;
    crossing->errand = ERRAND_NONE;
    return false;
}

void crossing_start(const Puzzle *puzzle, Crossing *crossing) {
    *crossing = (Crossing){0};
    judge(puzzle, crossing, LANDING_NEAR);
}

static bool names_a_figure(const Puzzle *puzzle, uint32_t role, uint32_t figure, Refusal *why) {
    if (role >= puzzle->role_count)
        return refuse(why, REASON_BAD_COMMAND, "This puzzle has no such role.");
    if (figure > puzzle->figure_count || (figure > 0 && puzzle_role_of(puzzle, figure - 1) != role))
        return refuse(why, REASON_BAD_COMMAND, "That figure is not one of the %s.",
                      puzzle->roles[role].looks.plural);
    return true;
}

static bool names_a_landing(const Puzzle *puzzle, uint32_t to, Refusal *why) {
    return puzzle->island || to != LANDING_ISLAND + 1 ||
           refuse(why, REASON_BAD_COMMAND, "This river has no island.");
}

bool crossing_understands(const Puzzle *puzzle, const Message *action, Refusal *why) {
    switch (action->type) {
    case MSG_BOARD:
        return names_a_figure(puzzle, action->board.role, action->board.figure, why);
    case MSG_LAND:
        return names_a_figure(puzzle, action->land.role, action->land.figure, why);
    case MSG_SAIL:
        return names_a_landing(puzzle, action->sail.to, why);
    case MSG_CROSS:
        if (action->cross.load.size != puzzle->role_count)
            return refuse(why, REASON_BAD_COMMAND, "A load needs one count for each role.");
        return names_a_landing(puzzle, action->cross.to, why);
    default:
        return refuse(why, REASON_BAD_COMMAND, "That is not a move in a river crossing.");
    }
}

/* The first figure of a role that is aboard, or ashore beside the boat. `wanted` counts from 1. */
static uint32_t find_figure(const Puzzle *puzzle, const Crossing *crossing, uint32_t role,
                            bool aboard, uint32_t wanted) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t place = crossing->places[figure];
        if (puzzle_role_of(puzzle, figure) == role && (wanted == 0 || wanted == figure + 1) &&
            (aboard ? place >= ABOARD : place == crossing->boat))
            return figure;
    }
    return NOBODY;
}

static uint32_t first_free_seat(const Puzzle *puzzle, const Crossing *crossing) {
    bool taken[ABOARD + MAX_PLAYED_FIGURES + 1] = {0};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++)
        taken[crossing->places[figure]] = true;
    uint32_t seat = ABOARD;
    while (taken[seat]) seat++;
    return seat;
}

static void hop(const Puzzle *puzzle, Crossing *crossing, uint32_t figure) {
    uint32_t from = crossing->places[figure];
    crossing->places[figure] = from >= ABOARD ? crossing->boat : first_free_seat(puzzle, crossing);
    crossing->motion = MOTION_HOP;
    crossing->hopper = figure;
    crossing->hopped_from = from;
}

static uint32_t add_without_wrapping(uint32_t a, uint32_t b) {
    return a > UINT32_MAX - b ? UINT32_MAX : a + b;
}

static void cast_off(const Puzzle *puzzle, Crossing *crossing, uint32_t to) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    crossing->heading = to;
    crossing->motion = MOTION_TRIP;
    crossing->crossings++;
    crossing->cost = add_without_wrapping(crossing->cost, trip_cost(puzzle, &load));
    if (judge(puzzle, crossing, crossing->boat)) judge(puzzle, crossing, ABOARD);
}

static bool refuse_as_absent(const Puzzle *puzzle, const Crossing *crossing, const Message *action,
                             Refusal *why) {
    Buffer words = {0};
    words_for_absence(puzzle, crossing, action, &words);
    refuse(why, REASON_NOT_HERE, "%s", buffer_text(&words));
    buffer_free(&words);
    return false;
}

static bool board(const Puzzle *puzzle, Crossing *crossing, Message *action, Refusal *why) {
    uint32_t role = action->board.role, wanted = action->board.figure;
    uint32_t figure = find_figure(puzzle, crossing, role, false, wanted);
    if (figure == NOBODY) return refuse_as_absent(puzzle, crossing, action, why);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    load.of[role]++;
    if (!boat_holds(puzzle, &load, why)) return false;
    action->board.figure = figure + 1;
    hop(puzzle, crossing, figure);
    return true;
}

static bool land(const Puzzle *puzzle, Crossing *crossing, Message *action, Refusal *why) {
    uint32_t role = action->land.role, wanted = action->land.figure;
    uint32_t figure = find_figure(puzzle, crossing, role, true, wanted);
    if (figure == NOBODY) return refuse_as_absent(puzzle, crossing, action, why);
    action->land.figure = figure + 1;
    hop(puzzle, crossing, figure);
    return true;
}

/* `to` counts from 1. It is filled in if it is 0 and the boat has one way to go. */
static bool choose_landing(const Puzzle *puzzle, const Crossing *crossing, uint32_t *to,
                           Refusal *why) {
    uint32_t choices = 0, chosen = 0;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (!trip_exists(puzzle, crossing->boat, landing) || (*to && *to != landing + 1)) continue;
        choices++;
        chosen = landing + 1;
    }
    if (choices > 1)
        return refuse(why, REASON_NO_ROUTE, "The boat can go two ways. Say which landing.");
    if (*to == crossing->boat + 1)
        return refuse(why, REASON_NO_ROUTE, "The boat is already at %s.", landing_words(*to - 1));
    if (choices == 0) return refuse(why, REASON_NO_ROUTE, "Every trip must stop at the island.");
    *to = chosen;
    return true;
}

static bool sail(const Puzzle *puzzle, Crossing *crossing, Message *action, Refusal *why) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    if (!boat_is_crewed(puzzle, &load, why) ||
        !choose_landing(puzzle, crossing, &action->sail.to, why))
        return false;
    cast_off(puzzle, crossing, action->sail.to - 1);
    return true;
}

/* Starts the one hop that brings the boat's load nearer to `wanted`, landing before boarding. */
static bool hop_toward(const Puzzle *puzzle, Crossing *crossing, const Group *wanted) {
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

static void continue_errand(const Puzzle *puzzle, Crossing *crossing) {
    if (crossing->errand == ERRAND_LOADING) {
        if (hop_toward(puzzle, crossing, &crossing->errand_load)) return;
        crossing->errand = ERRAND_ARRIVING;
        cast_off(puzzle, crossing, crossing->errand_to);
    } else if (crossing->errand == ERRAND_ARRIVING) {
        Group arrived = crossing_company(puzzle, crossing, LANDING_FAR);
        bool wins = group_size(puzzle, &arrived) == puzzle->figure_count;
        if (!wins || !hop_toward(puzzle, crossing, &(Group){0})) crossing->errand = ERRAND_NONE;
    }
}

Group crossing_load_of(const Message *cross) {
    Group load = {0};
    for (size_t role = 0; role < cross->cross.load.size; role++)
        load.of[role] = cross->cross.load.data[role];
    return load;
}

static bool cross(const Puzzle *puzzle, Crossing *crossing, Message *action, Refusal *why) {
    Group load = crossing_load_of(action);
    Group at_hand = crossing_company(puzzle, crossing, crossing->boat);
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (load.of[role] == 1 && at_hand.of[role] == 0 && puzzle->roles[role].count == 1)
            return refuse_as_absent(puzzle, crossing, &(Message){MSG_BOARD, .board = {role, 0}},
                                    why);
        if (load.of[role] > at_hand.of[role])
            return refuse(why, REASON_NOT_HERE, "There are not enough %s at %s, where %s is.",
                          puzzle->roles[role].looks.plural, landing_words(crossing->boat),
                          carrier_words(puzzle));
    }
    if (!boat_holds(puzzle, &load, why) || !boat_is_crewed(puzzle, &load, why) ||
        !choose_landing(puzzle, crossing, &action->cross.to, why))
        return false;
    crossing->errand = ERRAND_LOADING;
    crossing->errand_to = action->cross.to - 1;
    crossing->errand_load = load;
    continue_errand(puzzle, crossing);
    return true;
}

Verdict crossing_apply(const Puzzle *puzzle, Crossing *crossing, Message *action, Refusal *why) {
    if (action->type == MSG_SIT || action->type == MSG_STAND) return VERDICT_ACCEPTED;
    if (crossing->motion != MOTION_NONE) {
        refuse(why, REASON_BUSY, "Wait: %s.",
               crossing->motion == MOTION_TRIP ? "the boat is crossing"
                                               : "someone is still moving");
        return VERDICT_REFUSED;
    }
    if (action->type == MSG_CROSS)
        return cross(puzzle, crossing, action, why) ? VERDICT_UNDER_WAY : VERDICT_REFUSED;
    bool accepted = action->type == MSG_BOARD  ? board(puzzle, crossing, action, why)
                    : action->type == MSG_LAND ? land(puzzle, crossing, action, why)
                                               : sail(puzzle, crossing, action, why);
    return accepted ? VERDICT_ACCEPTED : VERDICT_REFUSED;
}

bool crossing_step(const Puzzle *puzzle, Crossing *crossing) {
    if (crossing->motion == MOTION_NONE) return false;
    bool is_trip = crossing->motion == MOTION_TRIP;
    if (++crossing->motion_ticks < (is_trip ? TRIP_TICKS : HOP_TICKS)) return false;
    crossing->motion = MOTION_NONE;
    crossing->motion_ticks = crossing->hopper = crossing->hopped_from = 0;
    if (is_trip) {
        crossing->boat = crossing->heading;
        judge(puzzle, crossing, crossing->boat);
    }
    continue_errand(puzzle, crossing);
    return true;
}
