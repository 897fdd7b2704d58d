#include "client/window/session/stars.h"

#include "client/window/session/scene_choice.h"
#include "common/math/units.h"

#include <string.h>

/* What each file in tests/solutions takes: shots in a range, and whole seconds in an arena. */
static const struct {
    const char *id;
    uint32_t best;
} levels[] = {
    {"after-you", 33},    {"bank-shot", 10},    {"castle-siege", 5},  {"doorstep", 16},
    {"heave-ho", 15},     {"leg-up", 30},       {"over-the-wall", 3}, {"pacemaker", 15},
    {"paperweights", 21}, {"soft-landing", 15},
};

/* An edited level may keep its id, and then has no known result. */
static bool find_level_best(const Scene *scene, uint32_t *best) {
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (strcmp(levels[i].id, scene->id) != 0) continue;
        *best = levels[i].best;
        return scene_opens_by_id(scene);
    }
    return false;
}

/* Three stars are for the best or better, and two for no more than half as much again. */
static int stars_for_result(uint32_t result, uint32_t best) {
    if (result <= best) return 3;
    return 2 * (uint64_t)result <= 3 * (uint64_t)best + 1 ? 2 : 1;
}

static bool has_verdict(const ClientRoom *room, const char *verdict) {
    return room->ranking.epoch == client_room_game(room)->epoch &&
           strcmp(room->ranking.verdict, verdict) == 0;
}

void rating_update(Rating *rating, const ClientRoom *room) {
    const Scene *scene = room->scene;
    const ClientGame *game = client_room_game(room);
    const Review *review = &room->hints.review;
    if (game->showing) rating->shown_epoch = game->epoch;
    if (game->status != STATUS_WON) {
        *rating = (Rating){.shown_epoch = rating->shown_epoch};
        return;
    }
    if (scene->kind->turn_based) {
        rating->has_best = review->is_known && review->is_solvable;
        rating->best = review->best_cost;
    } else if (rating->epoch != game->epoch) {
        rating->has_best = find_level_best(scene, &rating->best);
    }
    rating->epoch = game->epoch;
    rating->is_timed = scene_cost_unit(scene) == UNIT_NONE;
    rating->result = rating->is_timed
                         ? (game->ticks_played + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND
                         : scene->kind->score(scene->spec, game->state).cost;
    rating->was_shown = has_verdict(room, "shown") || rating->shown_epoch == game->epoch;
    rating->was_helped =
        game->assisted || has_verdict(room, "tuned") || has_verdict(room, "stepped");
    rating->stars = rating->has_best ? stars_for_result(rating->result, rating->best) : 1;
    if (rating->was_helped && rating->stars == 3) rating->stars = 2;
    if (room->ranking.epoch != game->epoch || rating->was_shown || has_verdict(room, "no_part"))
        rating->stars = 0;
}
