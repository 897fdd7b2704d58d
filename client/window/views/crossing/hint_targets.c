#include "client/window/views/crossing/hint_targets.h"

static void mark_figures(const CrossingSpec *puzzle, const CrossingState *crossing, bool from_boat,
                         Group *wanted, HintTargets *hint) {
    for (uint32_t figure = 0; figure < puzzle->figure_count; figure++) {
        uint32_t place = crossing->places[figure], role = crossing_role_of(puzzle, figure);
        if (from_boat ? place < ABOARD : place != crossing->boat) continue;
        hint->goes[figure] = wanted->of[role] > 0;
        hint->must_hop[figure] = hint->goes[figure] != from_boat;
        wanted->of[role] -= hint->goes[figure];
    }
}

HintTargets hint_targets_for(const CrossingSpec *puzzle, const ViewFrame *frame) {
    const ClientRoom *room = frame->room;
    HintTargets hint = {0};
    Message move;
    if (!room || frame->game->status != STATUS_PLAYING ||
        !client_hints_read_move(room->scene, &room->hints.hint.move, &move))
        return hint;
    /* Any other hint is a `land`, given when everyone has arrived, so the wanted load is empty. */
    Group wanted = {0};
    if (move.type == MSG_CROSS) {
        wanted = crossing_load_of(&move);
        hint.landing = move.cross.to;
    }
    mark_figures(puzzle, frame->game->state, true, &wanted, &hint);
    mark_figures(puzzle, frame->game->state, false, &wanted, &hint);
    return hint;
}
