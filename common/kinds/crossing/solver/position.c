#include "common/kinds/crossing/solver/position.h"

Position position_at_start(const CrossingSpec *puzzle) {
    Position position = {.boat = puzzle->boat_start};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        position.at[puzzle->roles[role].start].of[role] = puzzle->roles[role].count;
    return position;
}

bool position_is_goal(const CrossingSpec *puzzle, const Position *position) {
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        uint32_t goal = puzzle->roles[role].goal;
        if (goal != ANY_LANDING && position->at[goal].of[role] < puzzle->roles[role].count)
            return false;
    }
    return is_at_goal(position->boat, puzzle->boat_goal);
}

Position position_of(const CrossingSpec *puzzle, const CrossingState *crossing) {
    Position position = {.boat = crossing->heading};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t place = crossing->places[figure];
        position.at[place >= ABOARD ? position.boat : place].of[crossing_role_of(puzzle, figure)]++;
    }
    return position;
}

Position position_after(const CrossingSpec *puzzle, const Position *position, const Move *move) {
    Position after = *position;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        after.at[position->boat].of[role] -= move->load.of[role];
        after.at[move->to].of[role] += move->load.of[role];
    }
    after.boat = move->to;
    return after;
}

Move move_between(const CrossingSpec *puzzle, const Position *before, const Position *after) {
    Move move = {.to = after->boat};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        move.load.of[role] = after->at[move.to].of[role] - before->at[move.to].of[role];
    return move;
}

/* Keeps an earlier breach. */
static void judge(const CrossingSpec *puzzle, const Group *group, uint32_t place, Breach *breach) {
    if (!breach->rule) *breach = (Breach){rules_broken_by(puzzle, group, place), place, *group};
}

Breach position_breach(const CrossingSpec *puzzle, const Position *position) {
    Breach breach = {0};
    for (Landing landing = 0; landing < LANDING_COUNT && puzzle->judge == JUDGE_BOTH; landing++)
        judge(puzzle, &position->at[landing], landing, &breach);
    return breach;
}

Breach move_breach(const CrossingSpec *puzzle, const Position *position, const Move *move) {
    Position after = position_after(puzzle, position, move);
    Breach breach = {0};
    judge(puzzle, &after.at[position->boat], position->boat, &breach);
    judge(puzzle, &move->load, ABOARD, &breach);
    if (trip_is_judged_in_passing(puzzle, position->boat, move->to)) {
        Position passing = position_after(puzzle, position, &(Move){LANDING_ISLAND, move->load});
        judge(puzzle, &passing.at[LANDING_ISLAND], LANDING_ISLAND, &breach);
    }
    if (puzzle->judge == JUDGE_BOTH) judge(puzzle, &after.at[move->to], move->to, &breach);
    return breach;
}
