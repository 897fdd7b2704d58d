/* The controls of help, and its mark on the score. */
#include "client/window/screens/help/asking.h"

enum { AID_WIDTH = 96, AID_HEIGHT = 30, AID_GAP = 6, MOST_IN_NARROW_ROW = 3, MARK_WIDTH = 66 };

static const struct {
    Button button;
    const char *purpose;
} controls[] = {
    [AID_UNDO] = {{"undo", "Undo", .key = SDLK_u}, "Take back a move"},
    [AID_REDO] = {{"redo", "Redo", .key = SDLK_y}, "Make that move again"},
    [AID_HINT] = {{"hint", "Hint", .key = SDLK_h}, "Get one best move"},
    [AID_SHOW] = {{"show", "Show me", .key = SDLK_s}, "Watch a best solution"},
    [AID_MAP] = {{"map", "Map", .key = SDLK_m}, "See every position, and your path"},
};

static bool is_chord(Ui *ui, Aid aid) {
    if (ui->event.type != SDL_KEYDOWN || ui->is_typing) return false;
    Uint16 held = ui->event.key.keysym.mod;
    if (!(held & (KMOD_CTRL | KMOD_GUI)) || held & KMOD_ALT) return false;
    if (aid == (held & KMOD_SHIFT ? AID_REDO : AID_UNDO)) return ui_key(ui, SDLK_z);
    return aid == AID_REDO && ui_key(ui, SDLK_y);
}

static void explain(App *app, Aid aid, double x, double y) {
    const ViewMoment *moment = &app->theatre.moment;
    const char *obstacle = aid_obstacle(moment->room, aid);
    bool would_mark = moment->may_play && !moment->game->assisted &&
                      (aid != AID_MAP || moment->game->status != STATUS_WON);
    Buffer text = {0};
    buffer_append_text(&text, obstacle ? obstacle : controls[aid].purpose);
    if (!obstacle && would_mark) buffer_append_text(&text, " · marks the game as assisted");
    bubble(&app->ui, x, y, buffer_text(&text), NIGHT, TEXT_SMALL);
    buffer_free(&text);
}

static void control(App *app, Aid aid, Rect box, double top) {
    Ui *ui = &app->ui;
    const ViewMoment *moment = &app->theatre.moment;
    Button spec = controls[aid].button;
    spec.primary =
        aid == AID_SHOW ? moment->game->showing : aid == AID_MAP && app->game.help.shows_map;
    if (aid == AID_SHOW && spec.primary) spec.label = "Stop";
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
    ui_label(&app->ui, mark, "Assisted", (Style){11, INK, true, true, 1});
}

void help_keys(App *app, Card *card, Style style) {
    if (!app->theatre.scene->kind->in_turns) return;
    card_text(&app->ui, card,
              "U or Ctrl+Z undoes a move, a loss or a restart, and Y or Ctrl+Y redoes a move. H "
              "gives a hint, and D does what it says. S shows a solution, M opens the map, where [ "
              "and ] go through the positions, and W "
              "reviews a lost game. Any of these marks the game as assisted.",
              style);
}
