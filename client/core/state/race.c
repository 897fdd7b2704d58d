#include "client/core/state/race.h"

#include "common/text/i18n.h"

#include <math.h>
#include <string.h>

enum { PODIUM_PLACES = 3 };

bool client_race_apply(ClientRace *race, const Message *message, uint64_t now_ms) {
    bool is_new = race->phase != message->race.phase || race->round != message->race.round;
    race->phase = message->race.phase;
    race->round = message->race.round;
    race->ticks = message->race.ticks;
    race->paused = message->race.paused;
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

void describe_race_time(uint32_t ticks, Buffer *out) {
    uint32_t seconds = ticks / TICKS_PER_SECOND;
    buffer_printf(out, "%u:%02u.%02u", seconds / 60, seconds % 60,
                  ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND);
}

void describe_place(uint32_t place, Buffer *out) {
    uint32_t last = place / 10 % 10 == 1 ? 0 : place % 10;
    buffer_printf(out,
                  last == 1   ? _("%ust")
                  : last == 2 ? _("%und")
                  : last == 3 ? _("%urd")
                              : _("%uth"),
                  place);
}

void describe_standing(const Standing *standing, Buffer *out) {
    if (standing->outcome == OUTCOME_WON) {
        Buffer place = {0};
        describe_place(standing->place, &place);
        add_sentence(out, _("%s is %s, in "), standing->name, buffer_text(&place));
        buffer_free(&place);
        describe_race_time(standing->ticks, out);
        if (standing->cost > 0) buffer_printf(out, _(" at a cost of %u"), standing->cost);
    } else {
        add_sentence(out,
                     standing->outcome == OUTCOME_LEFT     ? _("%s left after %u%% of the way")
                     : standing->outcome == OUTCOME_LOST   ? _("%s lost after %u%% of the way")
                     : standing->outcome == OUTCOME_RACING ? _("%s has got %u%% of the way")
                                                           : _("%s got %u%% of the way"),
                     standing->name, standing->percent);
    }
    buffer_append_text(out, standing->assisted ? _(", with help.") : _("."));
}

static void describe_podium(const ClientRace *race, Buffer *out) {
    uint32_t games[MAX_GAMES];
    size_t count = client_race_order(race, games), shown = 0;
    for (; shown < count && shown < PODIUM_PLACES && race->standings[games[shown]].place; shown++)
        describe_standing(&race->standings[games[shown]], out);
    if (shown == 0) add_sentence(out, _("Nobody finished."));
}

void describe_phase(const ClientRace *race, Buffer *out) {
    if (race->phase == PHASE_GATHERING) {
        buffer_append_text(out, _("The race begins when the room's owner starts it."));
    } else if (race->phase == PHASE_COUNTDOWN) {
        buffer_printf(out, _("Round %u is about to begin."), race->round + 1);
    } else if (race->phase == PHASE_RUNNING) {
        buffer_printf(out, _("Round %u is on. Go!"), race->round);
    } else {
        buffer_printf(out, _("Round %u is over."), race->round);
        describe_podium(race, out);
    }
}
