#include "client/ctl/load/crossing_bot.h"

#include "common/kinds/crossing/kind.h"

static bool knows_the_way(Ferryman *ferryman, Scene *scene) {
    if (!ferryman->scene) {
        ferryman->scene = scene_hold(scene);
        Refusal why;
        puzzle_solve(scene->spec, &(Effort){.budget = solver_default_budget}, &ferryman->solution,
                     &why);
    }
    return ferryman->solution.solvable &&
           bytes_equal(buffer_bytes(&ferryman->scene->canonical), buffer_bytes(&scene->canonical));
}

static Message step_towards(const Puzzle *puzzle, const Crossing *crossing, const Move *move) {
    Group aboard = crossing_group(puzzle, crossing, ABOARD);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (aboard.of[role] > move->load.of[role])
            return (Message){MSG_LAND, .land = {.role = role}};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (aboard.of[role] < move->load.of[role])
            return (Message){MSG_BOARD, .board = {.role = role}};
    return (Message){MSG_SAIL, .sail = {move->to + 1}};
}

bool ferryman_choose(Ferryman *ferryman, const RoomView *room, Message *action) {
    const GameView *game = room_view_game(room);
    if (room->scene->kind != &crossing_kind || game->busy || game->status != STATUS_PLAYING ||
        !knows_the_way(ferryman, room->scene))
        return false;
    const Crossing *crossing = game->state;
    const Solution *solution = &ferryman->solution;
    const Move all_ashore = {0};
    bool has_trips_left = crossing->crossings < solution->crossings;
    *action = step_towards(room->scene->spec, crossing,
                           has_trips_left ? &solution->moves[crossing->crossings] : &all_ashore);
    return true;
}

void ferryman_free(Ferryman *ferryman) {
    solution_free(&ferryman->solution);
    scene_release(ferryman->scene);
}
