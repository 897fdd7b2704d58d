#include "client/window/screens/game/controls/mouse_lock.h"

#include "client/window/screens/shared/hud.h"

/* A press that began on a button or a slider does not count, wherever it is released. */
static bool scene_is_clicked(MouseLock *lock, const Ui *ui) {
    if (ui->event.type == INPUT_POINTER_DOWN) lock->is_pressed = ui_world_is_hovered(ui);
    if (ui->event.type != INPUT_POINTER_UP) return false;
    bool was_pressed = lock->is_pressed;
    lock->is_pressed = false;
    return was_pressed && ui_world_is_hovered(ui);
}

static bool is_escape_released(const Ui *ui) {
    return ui->event.type == INPUT_KEY_UP && ui->event.key == KEY_ESCAPE;
}

/* The key takes the place of the menu button, which it brings back. */
static void show_escape_key(Ui *ui) {
    Rect bounds = ui_bounds(ui);
    Rect box = rect_cut_right(&bounds, CONTROL_HEIGHT, 0);
    box.height = CONTROL_HEIGHT;
    Section section = ui->section;
    ui->section = SECTION_SCENE;
    ui_box(ui, box, COLOUR_DARK, CONTROL_HEIGHT / 2.0);
    ui_label(ui, box, "Esc", bold_centred(TEXT_SMALL, WHITE));
    ui->section = section;
}

void mouse_lock_update(MouseLock *lock, ScreenContext *ctx, const GameDialogs *dialogs,
                       bool is_covered, unsigned panel) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    const ClientGame *game = host->frame.game;
    bool is_over = game->status > STATUS_PAUSED || is_covered,
         is_new_scene = lock->view_serial != host->view_serial;
    /* A race's spectator needs the pointer for the buttons, so it is not locked automatically. */
    bool starts = (is_new_scene || (lock->was_over && !is_over)) && !panel &&
                  (host->frame.may_play || !current_race(ctx));
    bool is_interrupted = (is_over && !lock->was_over) || (panel != lock->panel && panel);

    bool needs_pointer = ui->focus || ui->drag.id || game_dialogs_any_open(dialogs, ctx) ||
                         ui->is_in_background || is_covered || ui->device == DEVICE_TOUCH;
    bool locks = scene_is_clicked(lock, ui) || starts || ui->lock.is_on ||
                 (dialogs->chose_resume && !is_over);
    ui_lock_pointer(ui, host->view->uses_mouse_look && locks && !needs_pointer && !is_interrupted &&
                            !is_escape_released(ui));

    if (is_new_scene || lock->epoch != game->epoch) lock->has_moved = false;
    if (ui->lock.is_on) {
        HeldKeys keys = ui_held_keys(ui);
        lock->has_moved |= keys.x != 0 || keys.z != 0 ||
                           (!host->frame.may_play && host->frame.mouse_motion.right != 0);
    }
    if (mouse_lock_hides_hud(lock, ctx) && ui->device == DEVICE_KEYBOARD) show_escape_key(ui);
    lock->view_serial = host->view_serial;
    lock->epoch = game->epoch;
    lock->was_over = is_over;
    lock->panel = panel;
}

bool mouse_lock_hides_hud(const MouseLock *lock, const ScreenContext *ctx) {
    return ctx->ui->lock.is_on && lock->has_moved;
}

void mouse_lock_prompt(MouseLock *lock, ScreenContext *ctx, double x, double y) {
    Ui *ui = ctx->ui;
    if (!ctx->host->view->uses_mouse_look || ui->is_disabled || ui->device != DEVICE_KEYBOARD)
        return;
    if (!ui->lock.is_on)
        tooltip(ui, x, y, _("Click the scene to look around"), COLOUR_DARK, TEXT_BODY);
    else if (!mouse_lock_hides_hud(lock, ctx))
        tooltip(ui, x, y, _("Press Esc to get the mouse back"), COLOUR_DARK, TEXT_SMALL);
}
