#include "client/core/text/race.h"

#include "common/text/i18n.h"

enum { PODIUM_PLACES = 3 };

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

void describe_standing(const Standing *standing, CostUnit unit, Buffer *out) {
    if (standing->outcome == OUTCOME_WON) {
        Buffer place = {0};
        describe_place(standing->place, &place);
        add_sentence(out, _("%s is %s, in "), standing->name, buffer_text(&place));
        buffer_free(&place);
        describe_race_time(standing->ticks, out);
        if (unit != UNIT_NONE && wording_is_for_window())
            buffer_printf(out, _(" with %s"), cost_text(unit, standing->cost).text);
        else if (standing->cost > 0)
            buffer_printf(out, " at a cost of %u", standing->cost);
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

const char *race_order_name(const ClientRace *race) {
    return race->is_cost_first ? "cost" : "time";
}

const char *race_order_text(const ClientRace *race, CostUnit unit) {
    if (!wording_is_for_window())
        return race->is_cost_first ? "The lowest cost comes first, and then the quickest."
                                   : "The quickest comes first, and then the lowest cost.";
    if (!race->is_cost_first || unit == UNIT_NONE) return _("The quickest wins.");
    return unit == UNIT_MINUTES ? _("The fewest minutes win. In a tie, the quickest wins.")
           : unit == UNIT_SHOTS ? _("The fewest shots win. In a tie, the quickest wins.")
                                : _("The fewest crossings win. In a tie, the quickest wins.");
}

static void describe_podium(const ClientRace *race, CostUnit unit, Buffer *out) {
    uint32_t games[MAX_GAMES];
    size_t count = client_race_order(race, games), shown = 0;
    for (; shown < count && shown < PODIUM_PLACES && race->standings[games[shown]].place; shown++)
        describe_standing(&race->standings[games[shown]], unit, out);
    if (shown == 0) add_sentence(out, _("Nobody finished."));
}

void describe_phase(const ClientRace *race, CostUnit unit, Buffer *out) {
    if (race->phase == PHASE_GATHERING) {
        buffer_append_text(out, _("The race begins when the room's owner starts it."));
    } else if (race->phase == PHASE_COUNTDOWN) {
        buffer_printf(out, _("Round %u is about to begin."), race->round + 1);
    } else if (race->phase == PHASE_RUNNING) {
        buffer_printf(out, _("Round %u is on. Go!"), race->round);
    } else {
        buffer_printf(out, _("Round %u is over."), race->round);
        describe_podium(race, unit, out);
    }
}
