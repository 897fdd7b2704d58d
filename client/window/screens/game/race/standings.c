#include "client/window/screens/game/race/table.h"
#include "client/window/screens/game/room_settings.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { FEW_ROWS = 5, MORE_ROWS = 8, TALL_WINDOW = 700, BUTTON_ROW = 26 };

static void buttons(App *app, Rect row) {
    Ui *ui = &app->ui;
    RacePhase phase = race_of(app)->phase;
    if (app->host.frame.owns_room) room_settings_button(app, rect_cut_right(&row, 52, 4), true);
    if (phase == PHASE_FINISHED) {
        if (button(ui, row, (Button){"podium", _("Podium"), true, .key = BIND_START}))
            app->game.race.is_podium_closed = false;
    } else if (button(ui, row,
                      (Button){"finish", phase == PHASE_RUNNING ? _("End round") : _("Call off"),
                               .key = BIND_END_ROUND})) {
        if (phase == PHASE_RUNNING)
            app->game.dialog = DIALOG_END_ROUND;
        else
            session_command(&app->session, &(Message){.type = MSG_FINISH});
    }
}

static void heading(App *app, Rect row, const Table *table) {
    Ui *ui = &app->ui;
    const ClientRace *race = race_of(app);
    TextStyle style = {11, COLOUR_DIM, .bold = true};
    char text[64];
    if (race->phase == PHASE_COUNTDOWN)
        snprintf(text, sizeof text, _("Round %u · get ready"), race->round + 1);
    else if (race->phase == PHASE_FINISHED)
        snprintf(text, sizeof text, _("Round %u is over"), race->round);
    else
        snprintf(text, sizeof text, _("%zu of %zu racing"), table->still_racing, table->count);
    const char *key = table->has_help ? (table->has_costs ? _("* help · cost") : _("* help"))
                                      : (table->has_costs ? _("cost") : "");
    TextStyle small = {11, COLOUR_DIM, .lines = 1};
    ui_text(ui, rect_cut_right(&row, ui_measure(ui, key, small, 0).width + 4, 0), key, small);
    ui_text(ui, row, text, style);
}

Rect standings_panel(App *app, double width) {
    Ui *ui = &app->ui;
    Table table = table_of(race_of(app));
    bool has_buttons = app->host.frame.owns_room || race_of(app)->phase == PHASE_FINISHED;
    bool is_roomy =
        ui->height >= TALL_WINDOW && app->game.race.layout == LAYOUT_GAME && !app->host.view->panel;
    double rows = TABLE_ROW * fmin((double)table.count, is_roomy ? MORE_ROWS : FEW_ROWS),
           height = rows + 44 + (has_buttons ? BUTTON_ROW + GAP : 0);
    Card card = card_begin(ui, ui->width - MARGIN - width, ui->height - MARGIN - height, width, 11);
    heading(app, rect_cut_top(&card.rest, 20, 0), &table);
    table_rows(app, &table, 0, card_row(&card, rows));
    if (has_buttons) buttons(app, card_row(&card, BUTTON_ROW));
    return card_end(ui, &card);
}
