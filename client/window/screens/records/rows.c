#include "client/core/text/leaderboard.h"
#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/screens/game/race/table.h"

#include <stdio.h>

typedef struct {
    Rect place, name, cost, time, date, watch;
} Columns;

static Columns columns_of(Rect row) {
    Columns columns;
    rect_cut_left(&row, 4, 0);
    columns.place = rect_cut_left(&row, 34, GAP);
    columns.watch = rect_cut_right(&row, 26, 0);
    columns.date = rect_cut_right(&row, 84, 2 * GAP);
    columns.time = rect_cut_right(&row, 76, GAP);
    columns.cost = rect_cut_right(&row, 52, GAP);
    columns.name = row;
    return columns;
}

static double width_of(Ui *ui, const char *text, TextStyle style) {
    return ui_measure(ui, text, style, 0).width + 1;
}

static void at_right(Ui *ui, Rect cell, const char *text, TextStyle style) {
    label_at_right(ui, &cell, 0, text, style);
}

static void headings(Ui *ui, Rect row) {
    Columns columns = columns_of(row);
    TextStyle style = {TEXT_SMALL, COLOUR_DIM, .bold = true};
    ui_label(ui, columns.name, _("Player"), style);
    at_right(ui, columns.cost, _("Cost"), style);
    at_right(ui, columns.time, _("Time"), style);
    ui_label(ui, columns.date, _("Date"), style);
    ui_box(ui, (Rect){row.x, row.y + row.height - 2, row.width, 1}, COLOUR_BORDER, 0);
}

/* A long name gives way to what says whose it is. */
static void name_cell(Ui *ui, Rect cell, const Record *record) {
    Buffer aside = {0};
    buffer_printf(&aside, "%s%s", record->fingerprint,
                  record->bot || record->players > 1 ? " · " : "");
    describe_record_tags(record, &aside);
    TextStyle strong = {TEXT_BODY, COLOUR_TEXT, .bold = record->yours},
              soft = {12, COLOUR_DIM, .lines = 1};
    double spare = cell.width - width_of(ui, buffer_text(&aside), soft) - GAP;
    ui_label(ui, rect_cut_left(&cell, fmin(width_of(ui, record->name, strong), spare), GAP),
             record->name, strong);
    ui_label(ui, cell, buffer_text(&aside), soft);
    buffer_free(&aside);
}

static bool record_row(Ui *ui, Rect row, const Record *record, size_t index) {
    bool is_lit = ui_is_hovered(ui, row);
    if (is_lit || record->yours) ui_box(ui, row, is_lit ? COLOUR_BUTTON : COLOUR_BUTTON_HOVER, 6);
    Columns columns = columns_of(row);
    TextStyle figures = {TEXT_BODY, COLOUR_TEXT, .lines = 1};
    Buffer text = {0};
    buffer_printf(&text, "%u", record->place);
    if (record->place <= 3)
        ui_box(ui, rect_grown(columns.place, -3), place_colour(record->place), 11);
    ui_label(ui, columns.place, buffer_text(&text),
             (TextStyle){TEXT_SMALL, COLOUR_TEXT, true, true, 1});
    name_cell(ui, columns.name, record);
    buffer_clear(&text);
    buffer_printf(&text, "%u", record->cost);
    at_right(ui, columns.cost, buffer_text(&text), figures);
    buffer_clear(&text);
    describe_race_time(record->ticks, &text);
    at_right(ui, columns.time, buffer_text(&text), figures);
    buffer_clear(&text);
    describe_record_date(record, &text);
    ui_label(ui, columns.date, buffer_text(&text), (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 1});
    buffer_free(&text);
    ui_label(ui, columns.watch, "▶", (TextStyle){TEXT_SMALL, COLOUR_ACCENT, .centred = true});
    char id[32];
    snprintf(id, sizeof id, "record %zu", index + 1);
    return pressable(ui, id, row);
}

/* The arrows move the focus, and the rows scroll to keep it in view. */
static void follow_keys(Ui *ui, size_t count, size_t shown, size_t *first) {
    int step = ui_key(ui, SDLK_DOWN) ? 1 : ui_key(ui, SDLK_UP) ? -1 : 0;
    if (step == 0) return;
    char id[32];
    size_t at = *first;
    for (size_t i = *first; i < *first + shown; i++) {
        snprintf(id, sizeof id, "record %zu", i + 1);
        if (ui_has_focus(ui, id)) at = (size_t)clamp((double)i + step, 0, (double)count - 1);
    }
    snprintf(id, sizeof id, "record %zu", at + 1);
    ui_focus(ui, id);
    if (at < *first) *first = at;
    if (at >= *first + shown) *first = at + 1 - shown;
}

const Record *record_rows(Ui *ui, Rect area, const Leaderboard *board, size_t *first) {
    headings(ui, rect_cut_top(&area, RECORD_ROW, 0));
    size_t count = board->records.count,
           shown = (size_t)fmin(floor(area.height / RECORD_ROW), (double)count);
    follow_keys(ui, count, shown, first);
    scroll_rows(ui, area, first, shown, count);
    const Record *pressed = NULL;
    for (size_t i = *first; i < *first + shown; i++)
        if (record_row(ui, rect_cut_top(&area, RECORD_ROW, 0), &board->records.items[i], i))
            pressed = &board->records.items[i];
    return pressed;
}
