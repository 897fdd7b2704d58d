#include "client/window/screens/game/hud.h"

#include "client/window/dialogs/settings_dialog.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/tools/tools.h"
#include "client/window/ui/scroll_text.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { LINE = 19, HURRY_SECONDS = 10, LOW_WINDOW = 700 };

static void rules_heading(App *app, Rect row) {
    Ui *ui = &app->ui;
    if (button(ui, rect_grown(rect_cut_right(&row, 28, 3), -1), (Button){.id = "help", "?"}) ||
        ui_command(ui, BIND_HELP))
        app->game.dialog = DIALOG_RULES;
    if (button(ui, rect_grown(rect_cut_right(&row, 76, 4), -1),
               (Button){.id = "settings", _("Settings")}))
        settings_open(app);
    const char *title = translate_scene_text(app->host.scene->title);
    TextStyle style = {TEXT_HEADING, COLOUR_TEXT, .bold = true};
    while (ui_measure(ui, title, style, 0).width > row.width && style.size > TEXT_SMALL)
        style.size--;
    ui_label(ui, row, title, style);
}

Rect rules_panel(App *app, double width) {
    Ui *ui = &app->ui;
    const Scene *scene = app->session.client.room.scene;
    Buffer rules = {0};
    scene->kind->text->describe_rules(scene->spec, &rules);
    Card card = card_begin(ui, MARGIN, MARGIN, width, PADDING);
    card.rest.y -= 3;
    rules_heading(app, rect_cut_top(&card.rest, 28, 2));
    /* The description makes way for a panel, and in a low window so do the rules. */
    bool has_panel = app->game.tools.panel != PANEL_NONE;
    if (scene->description[0] && !has_panel)
        card_text(ui, &card, translate_scene_text(scene->description),
                  (TextStyle){TEXT_SMALL, COLOUR_ACCENT, .lines = 5});
    if (ui->height >= LOW_WINDOW || !has_panel)
        card_scroll_text(ui, &card, "rules", buffer_text(&rules),
                         (TextStyle){TEXT_SMALL, COLOUR_TEXT,
                                     .lines = has_panel || ui->height < LOW_WINDOW ? 5 : 7},
                         &app->game.first_rule_row);
    card.rest.y += 3;
    tool_buttons(app, rect_cut_top(&card.rest, 24, 4));
    buffer_free(&rules);
    return card_end(ui, &card);
}

Rect hidden_rules_panel(App *app, double width) {
    Ui *ui = &app->ui;
    double pointer_x = ui->pointer_x;
    size_t tab_stops = ui->tab_order.count;
    ui->pointer_x = -1;
    ui->is_hidden = true;
    Rect frame = rules_panel(app, width);
    ui->is_hidden = false;
    ui->pointer_x = pointer_x;
    ui->tab_order.count = tab_stops;
    return frame;
}

Rect folded_rules_panel(App *app, double width) {
    Ui *ui = &app->ui;
    ui->is_hidden = true;
    rules_panel(app, width);
    ui->is_hidden = false;
    Card card = card_begin(ui, MARGIN, MARGIN, TOOL_WIDTH, 11);
    card_text(ui, &card, translate_scene_text(app->host.scene->title),
              (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    card_text(ui, &card,
              ui_expand_keys(ui, ui->device,
                             ui->device == DEVICE_GAMEPAD
                                 ? _("{menu} for the menu · {help} for help")
                                 : _("Escape frees the cursor · {help} helps"))
                  .text,
              (TextStyle){11, COLOUR_DIM, .lines = 1});
    return card_end(ui, &card);
}

static void counter(Ui *ui, Rect box, const char *name, const char *value, uint32_t colour) {
    ui_text(ui, rect_cut_top(&box, 15, 0), name,
            (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    ui_text(ui, box, value, (TextStyle){TEXT_LARGE, colour, true, true, 1});
}

/* Left, if there is a limit, and otherwise played. */
static double ticks_on_clock(const App *app, bool has_limit) {
    const ViewFrame *frame = &app->host.frame;
    const ClientGame *game = frame->game;
    const ClientRace *race = race_of(app);
    if (race) {
        double raced = race->phase < PHASE_RUNNING
                           ? 0
                           : client_race_ticks(race, frame->room->tick_rate, os_now_ms());
        return has_limit ? fmax(app->host.scene->time_limit - raced, 0) : raced;
    }
    /* It runs on between the server's states, but not far: they come every second. */
    double since =
        game->ticks_played > 0 || game->busy ? fmin(frame->ticks_since, 1.5 * TICKS_PER_SECOND) : 0;
    if (has_limit) return fmax(game->ticks_left - since, 0);
    return game->ticks_played + (game->ticks_played > 0 ? frame->ticks_since : since);
}

static Counter read_clock(const App *app, uint32_t *colour) {
    const ClientGame *game = app->host.frame.game;
    bool has_limit = game->clock != CLOCK_NONE;
    double ticks = ticks_on_clock(app, has_limit);
    unsigned seconds = (unsigned)(has_limit ? ceil : floor)(ticks / TICKS_PER_SECOND);
    Counter shown = {.name = has_limit ? _("Time left") : _("Time")};
    snprintf(shown.text, sizeof shown.text, "%u:%02u", seconds / 60, seconds % 60);
    *colour = has_limit && seconds <= HURRY_SECONDS && game->status != STATUS_WON ? COLOUR_BAD
                                                                                  : COLOUR_TEXT;
    return shown;
}

Rect title_panel(App *app, double width) {
    Ui *ui = &app->ui;
    Card card = card_begin(ui, MARGIN, MARGIN - 6, width, GAP);
    Rect row = card_row(&card, 26);
    uint32_t colour;
    Counter time = read_clock(app, &colour);
    ui_label(ui, rect_cut_left(&row, 70, 4), time.text,
             (TextStyle){TEXT_HEADING, colour, true, true, 1});
    rules_heading(app, row);
    return card_end(ui, &card);
}

static double counter_width(Ui *ui, const Counter *shown) {
    TextStyle style = {TEXT_LARGE, COLOUR_TEXT, true, true, 1};
    return fmax(84, ui_measure(ui, shown->text, style, 0).width + 2 * GAP);
}

Rect score_panel(App *app) {
    Ui *ui = &app->ui;
    const ViewHost *host = &app->host;
    Counter counters[MAX_COUNTERS] = {0};
    size_t count =
        host->view->counters ? host->view->counters(host->self, &host->frame, counters) : 0;
    /* In a sandbox there is nothing to time. */
    bool has_clock = scene_has_goal(host->scene) || host->frame.game->clock != CLOCK_NONE;
    if (!has_clock && count == 0) return (Rect){ui->width - MARGIN, MARGIN - GAP, 0, 0};
    double width = 2 * GAP + (has_clock ? 104 : 0);
    for (size_t i = 0; i < count; i++) width += counter_width(ui, &counters[i]);
    Card card = card_begin(ui, ui->width - MARGIN - width, MARGIN, width, GAP);
    Rect row = card_row(&card, 50);
    uint32_t colour;
    Counter time = read_clock(app, &colour);
    if (has_clock) counter(ui, rect_cut_left(&row, 104, 0), time.name, time.text, colour);
    for (size_t i = 0; i < count; i++) {
        if (has_clock || i > 0)
            ui_box(ui, (Rect){row.x, row.y + 4, 1, row.height - 6}, COLOUR_BORDER, 0);
        counter(ui, rect_cut_left(&row, counter_width(ui, &counters[i]), 0), counters[i].name,
                counters[i].text, COLOUR_TEXT);
    }
    return card_end(ui, &card);
}

Rect view_panel(App *app, double top, double bottom) {
    Ui *ui = &app->ui;
    const ViewHost *host = &app->host;
    const View *view = host->view;
    Rect none = {ui->width, top, 0, 0};
    if (!view->panel) return none;
    double width = view->panel_width > 0 ? view->panel_width : DEFAULT_PANEL_WIDTH;
    Card card = card_begin(ui, ui->width - MARGIN - width, top, width, 12);
    card.rest.height = bottom - top - 2 * card.padding;
    Message action;
    if (view->panel(host->self, &host->frame, ui, &card, &action) && !app->player)
        session_command_latest(&app->session, ui->changed_id, &action);
    return card_drop_if_empty(ui, &card) ? none : card_end(ui, &card);
}

Rect open_between(const Ui *ui, double left, double top, double right, double bottom) {
    Rect open = rect_grown((Rect){left, top, right - left, bottom - top}, -MARGIN);
    return (Rect){open.x / ui->width, open.y / ui->height, open.width / ui->width,
                  open.height / ui->height};
}
