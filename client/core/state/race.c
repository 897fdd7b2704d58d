#include "client/core/state/race.h"

#include <math.h>
#include <string.h>

bool client_race_apply(ClientRace *race, const Message *message, uint64_t now_ms) {
    bool is_new = race->phase != message->race.phase || race->round != message->race.round;
    race->phase = message->race.phase;
    race->round = message->race.round;
    race->ticks = message->race.ticks;
    race->paused = message->race.paused;
    race->is_cost_first = message->race.cost_first;
    race->received_ms = now_ms;
    if (race->phase < PHASE_RUNNING) memset(race->standings, 0, sizeof race->standings);
    return is_new;
}

double client_race_ticks(const ClientRace *race, uint32_t tick_rate, uint64_t now_ms) {
    bool is_stopped = race->paused || now_ms < race->received_ms;
    double since = is_stopped ? 0 : (double)(now_ms - race->received_ms) * tick_rate / 1000;
    if (race->phase == PHASE_COUNTDOWN) return fmax(race->ticks - since, 0);
    return race->ticks + (race->phase == PHASE_RUNNING ? since : 0);
}

size_t client_race_order(const ClientRace *race, uint32_t games[MAX_GAMES]) {
    size_t count = 0;
    for (uint32_t game = 0; game < MAX_GAMES; game++) {
        const Standing *standing = &race->standings[game];
        if (standing->outcome == OUTCOME_NONE) continue;
        size_t at = count++;
        for (; at > 0 && standing_is_ahead(standing, &race->standings[games[at - 1]]); at--)
            games[at] = games[at - 1];
        games[at] = game;
    }
    return count;
}

uint32_t client_race_rank(const ClientRace *race, uint32_t game) {
    const Standing *own = &race->standings[game];
    uint32_t rank = 1;
    for (const Standing *other = race->standings; other < race->standings + MAX_GAMES; other++)
        rank += other->outcome != OUTCOME_NONE && standing_is_ahead(other, own);
    return own->place ? own->place : rank;
}
