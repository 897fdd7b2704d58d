#include "client/core/record_words.h"

#include "client/core/race_view.h"
#include "common/crossing/generator/daily.h"

void describe_record_date(const Record *record, Buffer *out) {
    Date date = date_at(record->won_at);
    buffer_printf(out, "%04u-%02u-%02u", date / 10000, date / 100 % 100, date % 100);
}

void describe_record_marks(const Record *record, Buffer *out) {
    if (record->bot) buffer_append_text(out, record->players > 1 ? "bot, " : "bot");
    if (record->players > 1) buffer_printf(out, "team of %u", record->players);
}

void describe_your_best(const Leaderboard *board, Buffer *out) {
    const Best *best = &board->yours;
    if (!best->scene[0]) {
        buffer_append_text(out, "You have not solved it here.");
        return;
    }
    buffer_printf(out, "Your best: a cost of %u in ", best->cost);
    describe_race_time(best->ticks, out);
    if (best->place) {
        buffer_append_text(out, ", which is ");
        describe_place(best->place, out);
        buffer_append_text(out, ".");
    } else {
        buffer_append_text(out, best->counts ? ", which is not on the board."
                                             : ", in a game that was not ranked.");
    }
}

const char *why_board_is_empty(const Leaderboard *board) {
    return board->is_open ? "There are no records yet. The first win without help sets one."
                          : "This scene has no board here. Boards are for the server's own scenes "
                            "with a goal, and recent daily puzzles.";
}
