#include "client/window/dialogs/settings_dialog.h"

enum { WIDTH = 772, HEIGHT = 500, BESIDE_PAGE = 136, TABS_WIDTH = 280, TABS_HEIGHT = 30 };

void settings_open(App *app) {
    app->settings = (SettingsDialog){.page = SETTINGS_GENERAL};
    app->game.dialog = DIALOG_NONE;
    app->shows_guide = false;
    ui_focus(&app->ui, NULL);
}

void settings_open_keys(App *app) {
    settings_open(app);
    app->settings.page = SETTINGS_KEYS;
}

/* Gives true if the dialog is to close. */
static bool foot(App *app, Rect row) {
    Ui *ui = &app->ui;
    bool closes = button(ui, rect_cut_right(&row, 110, GAP), (Button){.id = "close", _("Close")});
    if (app->settings.page == SETTINGS_KEYS &&
        button(ui, rect_cut_right(&row, 150, GAP), (Button){.id = "usual keys", _("Reset all")})) {
        app->preferences.bindings = bindings_default();
        app->has_unsaved_preferences = true;
    }
    if (app->preferences.is_unreadable)
        ui_label(ui, row, _("These last only for this run, because settings.json has a fault."),
                 (TextStyle){TEXT_SMALL, COLOUR_BAD, .lines = 2});
    else if (app->settings.page == SETTINGS_KEYS)
        ui_label(ui, row,
                 app->settings.rebinding
                     ? _("Press its new key, or a gamepad's button. Escape cancels.")
                     : _("Choose an action to give it another key or button."),
                 (TextStyle){TEXT_SMALL, app->settings.rebinding ? COLOUR_ACCENT : COLOUR_DIM,
                             .lines = 2});
    return closes || ui_key(ui, SDLK_ESCAPE);
}

void settings_dialog_show(App *app) {
    Ui *ui = &app->ui;
    SettingsDialog *form = &app->settings;
    if (form->page == SETTINGS_CLOSED) return;
    Card card = dialog_begin(ui, WIDTH, HEIGHT, _("Settings"));
    Rect heading = {card.rest.x, card.frame.y + card.padding, card.rest.width, TABS_HEIGHT};
    const Button pages[] = {{.id = "general", _("General")}, {.id = "keys", _("Keys and buttons")}};
    app->has_unsaved_preferences |= take_new_place(app);
    size_t page = form->page - SETTINGS_GENERAL;
    if (tabs(ui, rect_cut_right(&heading, TABS_WIDTH, 0), pages, COUNT_OF(pages), &page))
        *form = (SettingsDialog){.page = SETTINGS_GENERAL + (unsigned)page};
    Rect area = card_row(&card, HEIGHT - BESIDE_PAGE);
    if (form->page == SETTINGS_KEYS)
        key_settings(app, area);
    else
        app->has_unsaved_preferences |= general_settings(app, area);
    if (foot(app, card_row(&card, CONTROL_HEIGHT))) {
        *form = (SettingsDialog){0};
        ui_focus(ui, NULL);
    }
    card_end(ui, &card);
}
