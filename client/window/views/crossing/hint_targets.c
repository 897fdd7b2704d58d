#include "client/window/views/crossing/hint_targets.h"

#include "common/kinds/crossing/play.h"

static void enlist(const Puzzle *puzzle, const Crossing *crossing, bool from_boat, Group *wanted,
                   Guide *guide) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t place = crossing->places[figure], role = puzzle_role_of(puzzle, figure);
        if (from_boat ? place < ABOARD : place != crossing->boat) continue;
        guide->goes[figure] = wanted->of[role] > 0;
        guide->must_step[figure] = guide->goes[figure] != from_boat;
        wanted->of[role] -= guide->goes[figure];
    }
}

Guide guide_for(const Puzzle *puzzle, const ViewMoment *moment) {
    const RoomView *room = moment->room;
    Guide guide = {0};
    Message move;
    if (!room || moment->game->status != STATUS_PLAYING ||
        !counsel_read_move(room->scene, &room->counsel.hint.move, &move))
        return guide;
    /* A hint of any other kind is to land, since everyone is over. */
    Group wanted = {0};
    if (move.type == MSG_CROSS) {
        wanted = crossing_load_of(&move);
        guide.landing = move.cross.to;
    }
    enlist(puzzle, moment->game->state, true, &wanted, &guide);
    enlist(puzzle, moment->game->state, false, &wanted, &guide);
    return guide;
}
