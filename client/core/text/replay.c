#include "client/core/text/replay.h"

#include "client/core/text/race.h"
#include "common/game/action_log.h"
#include "common/text/i18n.h"

#include <time.h>

/* In a puzzle that counts minutes, a second time would only confuse. */
static void describe_score(const Replay *replay, uint32_t ticks, Buffer *out) {
    CostUnit unit = scene_cost_unit(replay->scene);
    uint32_t cost = replay->result.cost;
    if (!wording_is_for_window()) {
        describe_race_time(ticks, out);
        if (cost > 0) buffer_printf(out, ", at a cost of %u", cost);
    } else if (cost > 0 && unit == UNIT_MINUTES) {
        buffer_append_text(out, cost_text(unit, cost).text);
    } else {
        buffer_append_text(out, duration_text(ticks).text);
        if (cost > 0 && unit != UNIT_NONE)
            buffer_printf(out, C_("before a score", ", with %s"), cost_text(unit, cost).text);
    }
}

void describe_replay_result(const Replay *replay, Buffer *out) {
    const ReplayResult *result = &replay->result;
    bool has_goal = scene_has_goal(replay->scene);
    buffer_append_text(out, result->status == STATUS_WON    ? _("Solved in ")
                            : result->status == STATUS_LOST ? _("Lost after ")
                            : has_goal                      ? _("Unfinished after ")
                                                            : _("Free play, for "));
    describe_score(replay, has_goal ? result->ticks_played : result->last_tick, out);
    buffer_append_text(out, _("."));
}

void describe_replay_players(const Replay *replay, Buffer *out) {
    const ReplayHeader *heading = &replay->header;
    size_t count = 0, listed = 0;
    for (size_t seat = 0; seat < MAX_SEATS; seat++) count += heading->names[seat][0] != 0;
    buffer_append_text(out, count > 0 ? _("Played by ") : _("It names no players"));
    for (size_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!heading->names[seat][0]) continue;
        listed++;
        buffer_printf(out, "%s%s",
                      listed == 1       ? ""
                      : listed == count ? _(" and ")
                                        : C_("in a list", ", "),
                      heading->names[seat]);
    }
    time_t ended = (time_t)heading->ended;
    const struct tm *day = count > 0 && ended > 0 ? localtime(&ended) : NULL;
    char date[64];
    if (day && strftime(date, sizeof date, _(" on %Y-%m-%d"), day) > 0)
        buffer_append_text(out, date);
    buffer_append_text(out, _("."));
}

static bool was_tuned(const Replay *replay) {
    LogEntry entry;
    for (Bytes log = buffer_bytes(&replay->log); log.size > 0 && action_log_read(&log, &entry);)
        if (entry.action.type == MSG_TUNE) return true;
    return false;
}

void describe_replay_assists(const Verifier *verifier, Buffer *out) {
    const Replay *replay = verifier->replay;
    if (verifier->game.assisted) add_sentence(out, _("It was played with help."));
    if (was_tuned(replay))
        add_sentence(out,
                     wording_is_for_window() ? _("Its settings were changed.") : "It was tuned.");
    if (replay->started_as_practice && replay->scene->time_limit > 0)
        add_sentence(out, _("It was practice, without the clock."));
}
