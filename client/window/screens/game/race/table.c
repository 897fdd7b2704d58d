#include "client/window/screens/game/race/table.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { FIGURES = 11, WIDE_ROW = 300 };

Table table_of(const ClientRace *race) {
    Table table = {0};
    table.count = client_race_order(race, table.games);
    for (size_t i = 0; i < table.count; i++) {
        const Standing *standing = &race->standings[table.games[i]];
        table.still_racing +=
            standing->outcome == OUTCOME_RACING || standing->outcome == OUTCOME_LOST;
        table.has_costs |= standing->cost > 0;
        table.has_help |= standing->assisted;
    }
    return table;
}

void standing_in_brief(const Standing *standing, Buffer *out) {
    if (standing->outcome == OUTCOME_WON)
        describe_race_time(standing->ticks, out);
    else if (standing->outcome == OUTCOME_LOST || standing->outcome == OUTCOME_LEFT)
        buffer_append_text(out, standing->outcome == OUTCOME_LOST ? _("lost") : _("left"));
    else
        buffer_printf(out, "%u%%", standing->percent);
}

uint32_t standing_colour(const Standing *standing) {
    return standing->outcome == OUTCOME_WON      ? COLOUR_GOOD
           : standing->outcome == OUTCOME_LOST   ? COLOUR_BAD
           : standing->outcome == OUTCOME_RACING ? COLOUR_ACCENT
                                                 : COLOUR_DIM;
}

uint32_t place_colour(uint32_t place) {
    static const uint32_t medals[] = {0xF2C14EFF, 0xC5CDD3FF, 0xDDA678FF};
    return place - 1 < COUNT_OF(medals) ? medals[place - 1] : 0xCBE3CFFF;
}

void progress_bar(Ui *ui, Rect box, const Standing *standing) {
    ui_box(ui, box, COLOUR_BORDER, box.height / 2);
    box.width *= standing->percent / 100.0;
    if (standing->percent > 0) ui_box(ui, box, standing_colour(standing), box.height / 2);
}

static void figure_at_right(Ui *ui, Rect cell, const char *text, uint32_t colour) {
    label_at_right(ui, &cell, 0, text, (TextStyle){FIGURES, colour, .lines = 1});
}

static void rank_cell(Ui *ui, Rect cell, const Standing *standing, size_t position) {
    char text[24];
    snprintf(text, sizeof text, "%zu", standing->place ? standing->place : position + 1);
    if (standing->place) ui_box(ui, rect_grown(cell, -1), place_colour(standing->place), 9);
    ui_label(ui, cell, text,
             (TextStyle){FIGURES, standing->place ? COLOUR_TEXT : COLOUR_DIM, standing->place > 0,
                         true, 1});
}

static void row(App *app, Rect box, const Table *table, size_t position, bool is_own) {
    Ui *ui = &app->ui;
    uint32_t game = table->games[position];
    const Standing *standing = &race_of(app)->standings[game];
    bool is_wide = box.width >= WIDE_ROW;
    if (is_own)
        ui_box(ui, (Rect){box.x - 3, box.y, box.width + 6, box.height}, COLOUR_BUTTON_HOVER, 5);
    if (!app->host.frame.may_play && ui_is_hovered(ui, box)) {
        ui->pointer_is_on_target = true;
        if (ui_clicked(ui, box)) {
            race_follow_copy(app, game);
            app->game.race.is_podium_closed = true;
        }
    }
    rank_cell(ui, rect_cut_left(&box, TABLE_ROW, 4), standing, position);
    Buffer text = {0};
    buffer_printf(&text, is_wide ? _("cost %u") : "%u", standing->cost);
    if (table->has_costs)
        figure_at_right(ui, rect_cut_right(&box, is_wide ? 60 : 24, 0), buffer_text(&text),
                        COLOUR_TEXT);
    buffer_clear(&text);
    standing_in_brief(standing, &text);
    figure_at_right(ui, rect_cut_right(&box, is_wide || standing->place ? 50 : 34, 0),
                    buffer_text(&text), standing_colour(standing));
    buffer_free(&text);
    if (!standing->place) progress_bar(ui, (Rect){box.x, box.y + 17, box.width, 2}, standing);
    TextStyle style = {TEXT_SMALL, standing->outcome == OUTCOME_LEFT ? COLOUR_DIM : COLOUR_TEXT,
                       .bold = is_own};
    box.y -= 1;
    double width = fmin(ui_measure(ui, standing->name, style, 0).width + 1,
                        box.width - (standing->assisted ? 9 : 0));
    ui_label(ui, rect_cut_left(&box, width, 1), standing->name, style);
    if (standing->assisted)
        ui_label(ui, box, "*", (TextStyle){TEXT_SMALL, COLOUR_BAD, .bold = true});
}

void table_rows(App *app, const Table *table, size_t skipped, Rect area) {
    size_t count = table->count - skipped, *first = &app->game.race.first_row,
           shown = (size_t)fmin(floor(area.height / TABLE_ROW), (double)count), own = 0;
    uint32_t game = client_room_you(&app->session.client.room)->game;
    bool has_own = app->host.frame.may_play || app->game.race.layout == LAYOUT_GAME;
    while (own < table->count && !(has_own && table->games[own] == game)) own++;
    area.width -= 3;
    scroll_rows(&app->ui, area, first, shown, count);
    ui_report_target(&app->ui, "standings", area.x + area.width / 2, area.y + area.height / 2);
    for (size_t i = 0; i < shown; i++) {
        size_t position = skipped + *first + i;
        bool is_pinned = (i == 0 && own >= skipped && own < position) ||
                         (i == shown - 1 && own < table->count && own > position);
        if (is_pinned) position = own;
        row(app, rect_cut_top(&area, TABLE_ROW, 0), table, position, position == own);
    }
}
