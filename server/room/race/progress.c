#include "server/room/race/progress.h"

#include "common/game/hints.h"

enum { MAX_SOLVER_WAIT_TICKS = 20 * TICKS_PER_SECOND, NEARLY_WON = 99 };

static SolveStatus poll_solver(Room *room, const void **solution) {
    if (!room->saved.scene->kind->turn_based || room->has_solver_failed) return SOLVE_FAILED;
    SolveStatus status = room_solve(room, solution, &(Error){0});
    Race *race = room->saved.race;
    if (status == SOLVE_READY && !race->has_best_cost) {
        race->has_best_cost = hints_best_cost(room->saved.scene, *solution, &race->best_cost);
        if (!race->has_best_cost) status = SOLVE_FAILED;
    }
    room->has_solver_failed = status == SOLVE_FAILED;
    return status;
}

bool progress_awaits_solver(Room *room) {
    const void *solution;
    return poll_solver(room, &solution) == SOLVE_PENDING &&
           room->solver_wait_ticks < MAX_SOLVER_WAIT_TICKS;
}

void progress_tick(Room *room) {
    if (progress_awaits_solver(room) && room->saved.race->phase != PHASE_GATHERING)
        room->solver_wait_ticks++;
}

void progress_reset(Room *room) {
    room->solver_wait_ticks = 0;
    room->has_solver_failed = false;
}

static uint32_t share_of_best_cost(const Game *game, const void *solution, uint32_t best) {
    uint32_t left;
    if (!hints_cost_left(game, solution, &left) || left >= best) return 0;
    return (uint32_t)((uint64_t)100 * (best - left) / best);
}

static uint32_t turn_based_progress(Room *room, uint32_t index, uint32_t previous) {
    const Game *game = &room_game(room, index)->game;
    LiveGame *live = &room->live_games[index];
    const void *solution;
    if (poll_solver(room, &solution) == SOLVE_READY) {
        if (!live->has_progress)
            live->progress = share_of_best_cost(game, solution, room->saved.race->best_cost);
        live->has_progress = true;
        return live->progress;
    }
    if (progress_awaits_solver(room) || game_status(game) == STATUS_LOST || game_busy(game))
        return previous;
    return game_score(game).percent;
}

uint32_t progress_of(Room *room, uint32_t index, uint32_t previous) {
    const Game *game = &room_game(room, index)->game;
    Status status = game_status(game);
    if (status == STATUS_WON) return 100;
    if (game->scene->kind->turn_based) {
        uint32_t percent = turn_based_progress(room, index, previous);
        return percent < NEARLY_WON ? percent : NEARLY_WON;
    }
    uint32_t percent = game_score(game).percent;
    return status != STATUS_LOST && percent > previous ? percent : previous;
}
