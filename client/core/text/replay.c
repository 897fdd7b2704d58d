#include "client/core/text/replay.h"

#include "client/core/text/race.h"
#include "common/game/action_log.h"
#include "common/text/i18n.h"

#include <time.h>

void describe_replay_result(const Replay *replay, Buffer *out) {
    const ReplayResult *result = &replay->result;
    bool has_goal = scene_has_goal(replay->scene);
    buffer_append_text(out, result->status == STATUS_WON    ? _("Solved in ")
                            : result->status == STATUS_LOST ? _("Lost after ")
                            : has_goal                      ? _("Unfinished after ")
                                                            : _("A sandbox, run for "));
    describe_race_time(has_goal ? result->ticks_played : result->last_tick, out);
    if (result->cost > 0) buffer_printf(out, _(", at a cost of %u"), result->cost);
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
    if (verifier->game.assisted) add_sentence(out, _("It was assisted."));
    if (was_tuned(replay)) add_sentence(out, _("It was tuned."));
    if (replay->started_as_practice && replay->scene->time_limit > 0)
        add_sentence(out, _("It was practice, without the clock."));
}
