#include "client/window/screens/settings.h"

#include "client/window/ui/slider.h"

enum { WIDTH = 520, HEIGHT = 380, ROW = 24 };

static const char *const labels[EFFECT_COUNT] = {
    [EFFECT_HEAD_BOB] = "Head bob",
    [EFFECT_LANDING_DIP] = "Dip on landing",
    [EFFECT_FOV_KICK] = "Wider view when running",
    [EFFECT_FOOTSTEPS] = "Footsteps",
    [EFFECT_JUMP_SOUNDS] = "Jumps and landings",
    [EFFECT_OTHER_SOUNDS] = "Other sounds",
};

static const Style HEADING = {TEXT_SMALL, INK_SOFT, .bold = true};

/* Gives true if the user changed it. */
static bool choice(Ui *ui, Rect box, const char *id, const char *label, bool *is_on) {
    bool was_on = *is_on;
    checkbox(ui, box, id, label, is_on);
    return *is_on != was_on;
}

static bool effect_column(Ui *ui, Rect column, const char *heading, Effect first, Effect end,
                          Comfort *comfort) {
    bool is_changed = false;
    ui_text(ui, rect_cut_top(&column, ROW, 0), heading, HEADING);
    for (Effect effect = first; effect < end; effect++)
        is_changed |= choice(ui, rect_cut_top(&column, ROW, GAP), effect_keys[effect],
                             labels[effect], &comfort->has[effect]);
    return is_changed;
}

Card settings_dialog(App *app) {
    Ui *ui = &app->ui;
    Comfort *comfort = &app->preferences.comfort;
    bool *is_unsaved = &app->game.has_unsaved_settings;
    Card card = dialog_begin(ui, WIDTH, HEIGHT, "Settings");
    Rect right = card_row(&card, ROW + EFFECT_FOOTSTEPS * (ROW + GAP));
    Rect left = rect_cut_left(&right, right.width / 2, 2 * GAP);
    *is_unsaved |= effect_column(ui, left, "First-person view", 0, EFFECT_FOOTSTEPS, comfort);
    *is_unsaved |= effect_column(ui, right, "Sound", EFFECT_FOOTSTEPS, EFFECT_COUNT, comfort);

    card_text(ui, &card, "Looking with the mouse", HEADING);
    right = card_row(&card, SLIDER_HEIGHT + GAP);
    left = rect_cut_left(&right, right.width / 2 - 2 * GAP, 4 * GAP);
    Slider speed = {"mouse_speed", "Speed", "×", SLOWEST_MOUSE, FASTEST_MOUSE, 1, .step = 0.05};
    *is_unsaved |= slider(ui, rect_cut_top(&left, SLIDER_HEIGHT, 0), speed, &comfort->mouse_speed);
    *is_unsaved |= choice(ui, right, "invert_mouse", "Invert up and down", &comfort->inverts_mouse);
    if (app->preferences.is_unreadable)
        card_text(ui, &card, "These last only for this run, because settings.json has a fault.",
                  (Style){TEXT_SMALL, BAD, .lines = 2});
    return card;
}

void settings_save_changes(App *app) {
    if (!app->game.has_unsaved_settings || app->ui.grip.id) return;
    app->game.has_unsaved_settings = false;
    Refusal why;
    if (!preferences_save(&app->preferences, &app->profile, &why))
        visit_set_problem(&app->visit, &why);
}
