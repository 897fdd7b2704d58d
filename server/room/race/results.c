#include "server/room/race/results.h"

#include "common/base/utf8.h"

#include <stdlib.h>
#include <time.h>

bool results_of_round(const Room *room, Round *round) {
    const SavedRoom *saved = &room->saved;
    const Race *race = saved->race;
    *round = (Round){.room = saved->name,
                     .room_uid = saved->uid,
                     .address = saved->maker_address,
                     .maker = saved->maker,
                     .permanent_owner = saved->permanent_owner,
                     .starter = race->starter,
                     .number = race->round,
                     .ended_at = (uint32_t)time(NULL),
                     .has_best_cost = race->has_best_cost,
                     .best_cost = race->has_best_cost ? race->best_cost : 0};
    text_copy(round->scene, sizeof round->scene, saved->scene->id);
    for (uint32_t i = 0; i < race->entrant_count; i++) {
        const Entrant *entrant = &race->entrants[i];
        Racer racer = {.key = entrant->key,
                       .bot = entrant->bot,
                       .game = entrant->game,
                       .standing = race->standings[entrant->game]};
        text_copy(racer.name, sizeof racer.name, entrant->name);
        if (!LIST_PUSH(round->racers, racer)) return false;
    }
    return true;
}

void results_add_round(Room *room) {
    room->saved.has_results = true;
    Round round;
    if (results_of_round(room, &round) && LIST_PUSH(room->unstored_rounds, round)) return;
    free(round.racers.items);
    room->outbox.open.frames.failed = true; /* This makes the next commit roll back. */
}
