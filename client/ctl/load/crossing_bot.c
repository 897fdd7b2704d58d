#include "client/ctl/load/crossing_bot.h"

#include "common/kinds/crossing/kind.h"

static bool has_solution(CrossingBot *bot, Scene *scene) {
    if (!bot->scene) {
        bot->scene = scene_retain(scene);
        Error err;
        crossing_solve(scene->spec, &(SearchBudget){.limit = solver_default_budget}, &bot->solution,
                       &err);
    }
    return bot->solution.solvable &&
           bytes_equal(buffer_bytes(&bot->scene->canonical), buffer_bytes(&scene->canonical));
}

static Message step_towards(const CrossingSpec *puzzle, const CrossingState *crossing,
                            const Move *move) {
    Group aboard = crossing_group(puzzle, crossing, ABOARD);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (aboard.of[role] > move->load.of[role])
            return (Message){MSG_LAND, .land = {.role = role}};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (aboard.of[role] < move->load.of[role])
            return (Message){MSG_BOARD, .board = {.role = role}};
    return (Message){MSG_SAIL, .sail = {move->to + 1}};
}

bool crossing_bot_next_action(CrossingBot *bot, const ClientRoom *room, Message *action) {
    const ClientGame *game = client_room_game(room);
    if (room->scene->kind != &crossing_kind || game->busy || game->status != STATUS_PLAYING ||
        !has_solution(bot, room->scene))
        return false;
    const CrossingState *crossing = game->state;
    const Solution *solution = &bot->solution;
    const Move all_ashore = {0};
    bool has_trips_left = crossing->crossings < solution->crossings;
    *action = step_towards(room->scene->spec, crossing,
                           has_trips_left ? &solution->moves[crossing->crossings] : &all_ashore);
    return true;
}

void crossing_bot_free(CrossingBot *bot) {
    solution_free(&bot->solution);
    scene_release(bot->scene);
}
