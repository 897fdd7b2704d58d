#include "client/window/dialogs/settings_dialog.h"

enum { COLUMNS = 2, ROW = 28, BETWEEN = 16, KEY_WIDTH = 78, BUTTON_WIDTH = 42 };

static void cap(Ui *ui, Rect box, const char *name, bool is_round) {
    if (!name[0]) return;
    box = rect_grown(box, -3);
    ui_box(ui, box, is_round ? COLOUR_ACCENT : COLOUR_BUTTON, is_round ? box.height / 2 : 5);
    ui_label(ui, box, name, (TextStyle){11, is_round ? WHITE : COLOUR_TEXT, true, true, 1});
}

static void bind_row(App *app, Rect row, Bind bind) {
    Ui *ui = &app->ui;
    const Bindings *bindings = &app->preferences.bindings;
    char id[MAX_WIDGET_ID];
    snprintf(id, sizeof id, "bind %s", bind_name(bind));
    bool waits = app->settings.rebinding == bind;
    ui_box(ui, row, waits || ui_is_hovered(ui, row) ? COLOUR_BUTTON_HOVER : WHITE, 6);
    if (pressable(ui, id, row)) app->settings.rebinding = bind;
    cap(ui, rect_cut_right(&row, BUTTON_WIDTH, 0),
        key_name(bindings->keys[DEVICE_GAMEPAD][bind]).text, true);
    cap(ui, rect_cut_right(&row, KEY_WIDTH, 0),
        waits ? "…" : key_name(bindings->keys[DEVICE_KEYBOARD][bind]).text, false);
    rect_cut_left(&row, GAP, 0);
    ui_label(ui, row, bind_label(bind), (TextStyle){TEXT_SMALL, COLOUR_TEXT, .bold = waits});
}

bool take_new_place(App *app) {
    if (!app->settings.rebinding) return false;
    Ui *ui = &app->ui;
    Bind *bind = &app->settings.rebinding;
    KeyCode place = (KeyCode)ui->event.key.keysym.scancode;
    if (ui_key(ui, SDLK_ESCAPE) || ui->event.type == SDL_MOUSEBUTTONDOWN) *bind = BIND_NONE;
    if (!*bind || !ui_use_event_if(ui, ui->event.type == SDL_KEYDOWN) || ui->key_repeats ||
        !bindings_set(&app->preferences.bindings, *bind, place))
        return false;
    *bind = BIND_NONE;
    return true;
}

/* At the top and the bottom of what is shown, an arrow scrolls before it moves the focus. */
static void scroll_to_focus(App *app, size_t shown, size_t rows) {
    const Ui *ui = &app->ui;
    size_t *first = &app->settings.first_row;
    SDL_Keycode key = ui->event.type == SDL_KEYDOWN ? ui->event.key.keysym.sym : 0;
    for (Bind bind = BIND_NONE + 1; key && bind < BIND_COUNT; bind++) {
        char id[MAX_WIDGET_ID];
        snprintf(id, sizeof id, "bind %s", bind_name(bind));
        size_t row = (bind - 1) / COLUMNS;
        if (!ui_has_focus(ui, id)) continue;
        if (key == SDLK_UP && row == *first && row > 0) (*first)--;
        if (key == SDLK_DOWN && row + 1 == *first + shown && row + 1 < rows) (*first)++;
    }
}

void key_settings(App *app, Rect area) {
    size_t rows = BIND_COUNT / COLUMNS, shown = (size_t)(area.height / ROW),
           *first = &app->settings.first_row;
    scroll_to_focus(app, shown, rows);
    scroll_rows(&app->ui, area, first, shown, rows);
    double across = (area.width + BETWEEN) / COLUMNS;
    for (size_t i = 0; i < shown * COLUMNS && *first * COLUMNS + i + 1 < BIND_COUNT; i++) {
        size_t row = i / COLUMNS, column = i % COLUMNS;
        bind_row(app,
                 (Rect){area.x + across * (double)column, area.y + ROW * (double)row,
                        across - BETWEEN, ROW - 2},
                 (Bind)(*first * COLUMNS + i + 1));
    }
}
