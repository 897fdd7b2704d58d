/* The controls of help, and its mark on the score. */
#include "client/window/screens/assist/requests.h"

#include "common/text/i18n.h"

enum {
    ASSIST_WIDTH = 96,
    ASSIST_HEIGHT = 30,
    ASSIST_GAP = 6,
    MAX_IN_NARROW_ROW = 3,
    MARK_WIDTH = 66
};

static const struct {
    Button button;
    const char *purpose;
} controls[] = {
    [ASSIST_UNDO] = {{"undo", N_("Undo"), .key = BIND_UNDO}, N_("Take back a move")},
    [ASSIST_REDO] = {{"redo", N_("Redo"), .key = BIND_REDO}, N_("Make that move again")},
    [ASSIST_HINT] = {{"hint", N_("Hint"), .key = BIND_HINT}, N_("Get one best move")},
    [ASSIST_SHOW] = {{"show", N_("Show me"), .key = BIND_SHOW}, N_("Watch a best solution")},
    [ASSIST_MAP] = {{"map", N_("Map"), .key = BIND_MAP}, N_("See every position, and your path")},
};

static bool is_chord(Ui *ui, Assist assist) {
    if (ui->is_typing) return false;
    if (assist == (ui_has_shift(ui) ? ASSIST_REDO : ASSIST_UNDO) && ui_ctrl_key(ui, SDLK_z))
        return true;
    return assist == ASSIST_REDO && ui_ctrl_key(ui, SDLK_y);
}

static void explain(App *app, Assist assist, double x, double y) {
    const ViewFrame *frame = &app->host.frame;
    const char *obstacle = aid_obstacle(frame->room, assist);
    bool would_mark = frame->may_play && !frame->game->assisted &&
                      (assist != ASSIST_MAP || frame->game->status != STATUS_WON);
    Buffer text = {0};
    buffer_append_text(&text, obstacle ? obstacle : _(controls[assist].purpose));
    if (!obstacle && would_mark) buffer_append_text(&text, _(" · marks the game as assisted"));
    tooltip(&app->ui, x, y, buffer_text(&text), COLOUR_DARK, TEXT_SMALL);
    buffer_free(&text);
}

static void control(App *app, Assist assist, Rect box, double top) {
    Ui *ui = &app->ui;
    const ViewFrame *frame = &app->host.frame;
    Button spec = controls[assist].button;
    spec.label = _(spec.label);
    spec.primary = assist == ASSIST_SHOW ? frame->game->showing
                                         : assist == ASSIST_MAP && app->game.help.shows_map;
    if (assist == ASSIST_SHOW && spec.primary) spec.label = _("Stop");
    spec.dimmed = aid_obstacle(frame->room, assist) != NULL;
    if (button(ui, box, spec) || is_chord(ui, assist)) aid_use(app, assist);
    bool is_considered = ui->pointer_moved_last
                             ? ui_is_hovered(ui, box) && ui->last_click.width == 0
                             : ui_has_focus(ui, spec.id);
    if (is_considered && !spec.primary)
        explain(app, assist, box.x + box.width / 2, top - ASSIST_GAP);
}

double assist_buttons(App *app, Rect bar, double left) {
    Assist offered[COUNT_OF(controls)];
    size_t count = 0;
    for (Assist assist = 0; assist < COUNT_OF(controls); assist++)
        if (aid_is_offered(&app->session.client.room, assist) &&
            (assist != ASSIST_MAP || app->host.view->draw_map))
            offered[count++] = assist;
    if (count == 0) return bar.y;
    double middle = bar.x + bar.width / 2;
    bool is_narrow = middle - (double)count * (ASSIST_WIDTH + ASSIST_GAP) / 2 < left;
    size_t across = is_narrow && count > MAX_IN_NARROW_ROW ? (count + 1) / 2 : count;
    double top = bar.y - GAP - ASSIST_HEIGHT - (across < count ? ASSIST_HEIGHT + ASSIST_GAP : 0),
           y = top;
    for (size_t first = 0; first < count; first += across) {
        size_t in_row = count - first < across ? count - first : across;
        double step =
            is_narrow ? (bar.width + ASSIST_GAP) / (double)in_row : ASSIST_WIDTH + ASSIST_GAP;
        Rect row = {middle - (step * (double)in_row - ASSIST_GAP) / 2, y, 0, ASSIST_HEIGHT};
        for (size_t i = first; i < first + in_row; i++)
            control(app, offered[i], rect_cut_left(&row, step - ASSIST_GAP, ASSIST_GAP), top);
        y += ASSIST_HEIGHT + ASSIST_GAP;
    }
    return top;
}

void assist_badge(App *app, Rect score) {
    if (!app->host.frame.game->assisted) return;
    Rect mark = {score.x + (score.width - MARK_WIDTH) / 2, score.y - 10, MARK_WIDTH, 17};
    ui_box(&app->ui, mark, GOLD, mark.height / 2);
    ui_label(&app->ui, mark, _("Assisted"), (TextStyle){11, COLOUR_TEXT, true, true, 1});
}

void help_keys(App *app, Card *card, TextStyle style) {
    if (!app->host.scene->kind->turn_based) return;
    card_text(
        &app->ui, card,
        ui_expand_keys(&app->ui, app->ui.device,
                       _("{undo} or Ctrl+Z undoes a move, a loss or a restart, and {redo} or "
                         "Ctrl+Y redoes a move. {hint} gives a hint, and {do_it} does what it "
                         "says. {show} shows a solution, {map} opens the map, and {review} reviews "
                         "a lost game. Any of these marks the game as assisted."))
            .text,
        style);
}
