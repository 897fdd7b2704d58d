#include "common/kinds/crossing/solver/position.h"

Position position_all_at(const CrossingSpec *puzzle, Landing landing) {
    Position position = {.boat = landing};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        position.at[landing].of[role] = puzzle->roles[role].count;
    return position;
}

Position position_of(const CrossingSpec *puzzle, const CrossingState *crossing) {
    Position position = {.boat = crossing->heading};
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t place = crossing->places[figure];
        position.at[place >= ABOARD ? position.boat : place].of[crossing_role_of(puzzle, figure)]++;
    }
    return position;
}

Move move_between(const CrossingSpec *puzzle, const Position *before, const Position *after) {
    Move move = {.to = after->boat};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        move.load.of[role] = after->at[move.to].of[role] - before->at[move.to].of[role];
    return move;
}
