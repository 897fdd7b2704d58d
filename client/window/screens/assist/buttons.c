/* The controls of help, and its mark on the score. */
#include "client/window/screens/assist/requests.h"

#include "common/text/i18n.h"

enum { AID_WIDTH = 96, AID_HEIGHT = 30, AID_GAP = 6, MOST_IN_NARROW_ROW = 3, MARK_WIDTH = 66 };

static const struct {
    Button button;
    const char *purpose;
} controls[] = {
    [AID_UNDO] = {{"undo", N_("Undo"), .key = BIND_UNDO}, N_("Take back a move")},
    [AID_REDO] = {{"redo", N_("Redo"), .key = BIND_REDO}, N_("Make that move again")},
    [AID_HINT] = {{"hint", N_("Hint"), .key = BIND_HINT}, N_("Get one best move")},
    [AID_SHOW] = {{"show", N_("Show me"), .key = BIND_SHOW}, N_("Watch a best solution")},
    [AID_MAP] = {{"map", N_("Map"), .key = BIND_MAP}, N_("See every position, and your path")},
};

static bool is_chord(Ui *ui, Aid aid) {
    if (ui->is_typing) return false;
    if (aid == (ui_has_shift(ui) ? AID_REDO : AID_UNDO) && ui_chord(ui, SDLK_z)) return true;
    return aid == AID_REDO && ui_chord(ui, SDLK_y);
}

static void explain(App *app, Aid aid, double x, double y) {
    const ViewMoment *moment = &app->theatre.moment;
    const char *obstacle = aid_obstacle(moment->room, aid);
    bool would_mark = moment->may_play && !moment->game->assisted &&
                      (aid != AID_MAP || moment->game->status != STATUS_WON);
    Buffer text = {0};
    buffer_append_text(&text, obstacle ? obstacle : _(controls[aid].purpose));
    if (!obstacle && would_mark) buffer_append_text(&text, _(" · marks the game as assisted"));
    bubble(&app->ui, x, y, buffer_text(&text), NIGHT, TEXT_SMALL);
    buffer_free(&text);
}

static void control(App *app, Aid aid, Rect box, double top) {
    Ui *ui = &app->ui;
    const ViewMoment *moment = &app->theatre.moment;
    Button spec = controls[aid].button;
    spec.label = _(spec.label);
    spec.primary =
        aid == AID_SHOW ? moment->game->showing : aid == AID_MAP && app->game.help.shows_map;
    if (aid == AID_SHOW && spec.primary) spec.label = _("Stop");
    spec.dimmed = aid_obstacle(moment->room, aid) != NULL;
    if (button(ui, box, spec) || is_chord(ui, aid)) aid_use(app, aid);
    bool is_considered = ui->pointer_moved_last ? ui_points_at(ui, box) && ui->last_click.width == 0
                                                : ui_has_focus(ui, spec.id);
    if (is_considered && !spec.primary) explain(app, aid, box.x + box.width / 2, top - AID_GAP);
}

double help_buttons(App *app, Rect bar, double left) {
    Aid offered[COUNT_OF(controls)];
    size_t count = 0;
    for (Aid aid = 0; aid < COUNT_OF(controls); aid++)
        if (aid_is_offered(&app->visit.client.room, aid) &&
            (aid != AID_MAP || app->theatre.view->draw_map))
            offered[count++] = aid;
    if (count == 0) return bar.y;
    double middle = bar.x + bar.width / 2;
    bool is_narrow = middle - (double)count * (AID_WIDTH + AID_GAP) / 2 < left;
    size_t across = is_narrow && count > MOST_IN_NARROW_ROW ? (count + 1) / 2 : count;
    double top = bar.y - GAP - AID_HEIGHT - (across < count ? AID_HEIGHT + AID_GAP : 0), y = top;
    for (size_t first = 0; first < count; first += across) {
        size_t in_row = count - first < across ? count - first : across;
        double step = is_narrow ? (bar.width + AID_GAP) / (double)in_row : AID_WIDTH + AID_GAP;
        Rect row = {middle - (step * (double)in_row - AID_GAP) / 2, y, 0, AID_HEIGHT};
        for (size_t i = first; i < first + in_row; i++)
            control(app, offered[i], rect_cut_left(&row, step - AID_GAP, AID_GAP), top);
        y += AID_HEIGHT + AID_GAP;
    }
    return top;
}

void help_mark(App *app, Rect score) {
    if (!app->theatre.moment.game->assisted) return;
    Rect mark = {score.x + (score.width - MARK_WIDTH) / 2, score.y - 10, MARK_WIDTH, 17};
    ui_box(&app->ui, mark, GOLD, mark.height / 2);
    ui_label(&app->ui, mark, _("Assisted"), (Style){11, INK, true, true, 1});
}

void help_keys(App *app, Card *card, Style style) {
    if (!app->theatre.scene->kind->in_turns) return;
    card_text(&app->ui, card,
              ui_keyed(&app->ui, app->ui.device,
                       _("{undo} or Ctrl+Z undoes a move, a loss or a restart, and {redo} or "
                         "Ctrl+Y redoes a move. {hint} gives a hint, and {do_it} does what it "
                         "says. {show} shows a solution, {map} opens the map, and {review} reviews "
                         "a lost game. Any of these marks the game as assisted."))
                  .text,
              style);
}
