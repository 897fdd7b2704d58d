#include "client/window/screens/game/mouse_lock.h"

#include "client/window/screens/overlays.h"
#include "client/window/screens/race/race.h"
#include "client/window/ui/drag.h"

static bool is_over_scene(const Ui *ui) {
    return !ui->pointer_is_taken && ui_points_at(ui, (Rect){0, 0, ui->width, ui->height});
}

/* A press on a button or a slider does not count, wherever it is let go. */
static bool scene_is_clicked(CursorForm *form, const Ui *ui) {
    if (ui->event.type == SDL_MOUSEBUTTONDOWN) form->is_pressed = is_over_scene(ui);
    if (ui->event.type != SDL_MOUSEBUTTONUP) return false;
    bool was_pressed = form->is_pressed;
    form->is_pressed = false;
    return was_pressed && is_over_scene(ui);
}

static bool is_escape_released(const Ui *ui) {
    return ui->event.type == SDL_KEYUP && ui->event.key.keysym.sym == SDLK_ESCAPE;
}

void cursor_follow(App *app) {
    Ui *ui = &app->ui;
    CursorForm *form = &app->game.cursor;
    const Theatre *theatre = &app->theatre;
    const GameView *game = theatre->moment.game;
    bool is_covered = app->game.race.layout != LAYOUT_GAME;
    bool is_over = game->status > STATUS_PAUSED || is_covered,
         is_new_scene = form->showing != theatre->showing;
    unsigned panel = app->game.tools.panel;
    /* Whoever watches a race has its buttons to work. */
    bool starts = (is_new_scene || (form->was_over && !is_over)) && panel == PANEL_NONE &&
                  (theatre->moment.may_play || !race_of(app));
    bool is_interrupted =
        (is_over && !form->was_over) || (panel != form->panel && panel != PANEL_NONE);
    bool is_in_a_menu =
        app->game.dialog != DIALOG_NONE || app->chooser.is_open || overlays_cover(app);
    bool is_needed = ui->focus || ui->grip.id || is_in_a_menu || ui->is_in_background || is_covered;

    bool locks =
        scene_is_clicked(form, ui) || starts || ui->lock.is_on || (form->is_wanted && !is_over);
    form->is_wanted = false;
    ui_lock_pointer(ui, theatre->view->looks_with_mouse && locks && !is_needed && !is_interrupted &&
                            !is_escape_released(ui));

    if (is_new_scene || form->epoch != game->epoch) form->has_moved = false;
    if (ui->lock.is_on) {
        HeldKeys keys = ui_held_keys(ui);
        form->has_moved |= keys.x != 0 || keys.z != 0 ||
                           (!theatre->moment.may_play && theatre->moment.travel.right != 0);
    }
    form->showing = theatre->showing;
    form->epoch = game->epoch;
    form->was_over = is_over;
    form->panel = panel;
}

bool cursor_clears_the_screen(const App *app) {
    return app->ui.lock.is_on && app->game.cursor.has_moved;
}

void cursor_advise(App *app, double x, double y) {
    Ui *ui = &app->ui;
    if (!app->theatre.view->looks_with_mouse || ui->is_inert || ui->device == DEVICE_GAMEPAD ||
        app->game.race.layout != LAYOUT_GAME)
        return;
    if (!ui->lock.is_on)
        bubble(ui, x, y, _("Click the scene to look around"), NIGHT, TEXT_BODY);
    else if (!cursor_clears_the_screen(app))
        bubble(ui, x, y, _("Escape frees the cursor"), NIGHT, TEXT_SMALL);
}
