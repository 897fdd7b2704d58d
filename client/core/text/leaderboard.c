#include "client/core/text/leaderboard.h"

#include "client/core/text/race.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/text/i18n.h"

void describe_record_date(const Record *record, Buffer *out) {
    Date date = date_at(record->won_at);
    buffer_printf(out, "%04u-%02u-%02u", date / 10000, date / 100 % 100, date % 100);
}

void describe_record_tags(const Record *record, Buffer *out) {
    if (record->bot) buffer_append_text(out, record->players > 1 ? _("bot, ") : _("bot"));
    if (record->players > 1) buffer_printf(out, _("team of %u"), record->players);
}

void describe_your_best(const Leaderboard *board, Buffer *out) {
    const PersonalBest *best = &board->yours;
    if (!best->scene[0]) {
        buffer_append_text(out, "You have not solved it here.");
        return;
    }
    buffer_printf(out, "Your best: a cost of %u in ", best->cost);
    describe_race_time(best->ticks, out);
    if (best->is_earlier) {
        buffer_append_text(out, ", in an earlier version.");
    } else if (best->place) {
        buffer_append_text(out, ", which is ");
        describe_place(best->place, out);
        buffer_append_text(out, ".");
    } else {
        buffer_append_text(out, best->is_ranked ? ", which is not on the board."
                                                : ", in a game that was not ranked.");
    }
}

const char *empty_leaderboard_text(const Leaderboard *board) {
    return board->is_open
               ? _("There are no records yet. The first win without help sets one.")
               : _("This puzzle has no records here. They are kept for the server's own puzzles, "
                   "and for recent daily puzzles.");
}

void describe_earlier_records(const Leaderboard *board, Buffer *out) {
    buffer_append_text(out,
                       board->unchecked > 0
                           ? _("Earlier records are being checked, and may still count.")
                           : _("There are also earlier records, from before the puzzle changed."));
}
