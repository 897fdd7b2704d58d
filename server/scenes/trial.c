#include "server/scenes/trial.h"

#include "common/base/work.h"
#include "common/game/game.h"
#include "server/base/limits.h"

enum { MAX_TRIAL_TICKS = 2 * TICKS_PER_SECOND, MAX_TRIAL_WORK = 2 * MAX_STEP_WORK };

static uint32_t average_step_work(Game *game) {
    if (!game_try_sit(game, 0, MAX_STEP_WORK)) return MAX_STEP_WORK;
    uint64_t began = work_count(), ticks = 0;
    do {
        bool has_changed;
        if (!game_try_step(game, MAX_STEP_WORK, &has_changed)) return MAX_STEP_WORK;
    } while (++ticks < MAX_TRIAL_TICKS && work_count() - began < MAX_TRIAL_WORK);
    return (uint32_t)((work_count() - began) / ticks);
}

void scene_run_trial(Scene *scene) {
    Game game;
    if (!scene->kind->check_playable(scene->spec, &(Error){0}) || !game_init(&game, scene, true))
        return;
    scene->step_work = average_step_work(&game);
    game_free(&game);
}
