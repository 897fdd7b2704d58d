#include "client/window/screens/game/mouse_lock.h"

#include "client/window/dialogs/overlays.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/ui/drag.h"

static bool is_over_scene(const Ui *ui) {
    return !ui->pointer_is_taken && ui_is_hovered(ui, (Rect){0, 0, ui->width, ui->height});
}

/* A press on a button or a slider does not count, wherever it is let go. */
static bool scene_is_clicked(MouseLock *form, const Ui *ui) {
    if (ui->event.type == SDL_MOUSEBUTTONDOWN) form->is_pressed = is_over_scene(ui);
    if (ui->event.type != SDL_MOUSEBUTTONUP) return false;
    bool was_pressed = form->is_pressed;
    form->is_pressed = false;
    return was_pressed && is_over_scene(ui);
}

static bool is_escape_released(const Ui *ui) {
    return ui->event.type == SDL_KEYUP && ui->event.key.keysym.sym == SDLK_ESCAPE;
}

void mouse_lock_update(App *app) {
    Ui *ui = &app->ui;
    MouseLock *form = &app->game.cursor;
    const ViewHost *host = &app->host;
    const ClientGame *game = host->frame.game;
    bool is_covered = app->game.race.layout != LAYOUT_GAME;
    bool is_over = game->status > STATUS_PAUSED || is_covered,
         is_new_scene = form->showing != host->view_serial;
    unsigned panel = app->game.tools.panel;
    /* Whoever watches a race has its buttons to work. */
    bool starts = (is_new_scene || (form->was_over && !is_over)) && panel == PANEL_NONE &&
                  (host->frame.may_play || !race_of(app));
    bool is_interrupted =
        (is_over && !form->was_over) || (panel != form->panel && panel != PANEL_NONE);
    bool is_in_a_menu =
        app->game.dialog != DIALOG_NONE || app->picker.is_open || overlays_cover(app);
    bool is_needed = ui->focus || ui->drag.id || is_in_a_menu || ui->is_in_background || is_covered;

    bool locks =
        scene_is_clicked(form, ui) || starts || ui->lock.is_on || (form->is_wanted && !is_over);
    form->is_wanted = false;
    ui_lock_pointer(ui, host->view->uses_mouse_look && locks && !is_needed && !is_interrupted &&
                            !is_escape_released(ui));

    if (is_new_scene || form->epoch != game->epoch) form->has_moved = false;
    if (ui->lock.is_on) {
        HeldKeys keys = ui_held_keys(ui);
        form->has_moved |= keys.x != 0 || keys.z != 0 ||
                           (!host->frame.may_play && host->frame.mouse_motion.right != 0);
    }
    form->showing = host->view_serial;
    form->epoch = game->epoch;
    form->was_over = is_over;
    form->panel = panel;
}

bool mouse_lock_hides_hud(const App *app) {
    return app->ui.lock.is_on && app->game.cursor.has_moved;
}

void mouse_lock_prompt(App *app, double x, double y) {
    Ui *ui = &app->ui;
    if (!app->host.view->uses_mouse_look || ui->is_disabled || ui->device == DEVICE_GAMEPAD ||
        app->game.race.layout != LAYOUT_GAME)
        return;
    if (!ui->lock.is_on)
        tooltip(ui, x, y, _("Click the scene to look around"), COLOUR_DARK, TEXT_BODY);
    else if (!mouse_lock_hides_hud(app))
        tooltip(ui, x, y, _("Escape frees the cursor"), COLOUR_DARK, TEXT_SMALL);
}
