#include "client/window/dialogs/overlays.h"

#include "client/window/dialogs/settings_dialog.h"
#include "common/text/unicode.h"

enum { TOAST_MS = 5000, GUIDE_WIDTH = 560, GUIDE_HEIGHT = 400 };

bool overlays_cover(const App *app) {
    return app->settings.page != SETTINGS_CLOSED || app->shows_guide;
}

void toast(App *app, const char *text) {
    text_copy(app->toast.text, sizeof app->toast.text, text);
    app->toast.shown_ms = os_now_ms();
}

void overlays_take_keys(App *app) {
    Ui *ui = &app->ui;
    if (app->settings.rebinding) return;
    ui->is_disabled = false;
    app->wants_a_picture |= ui_command(ui, BIND_SCREENSHOT);
    if (ui_command(ui, BIND_FULL_SCREEN)) {
        app->preferences.is_full_screen = !app->preferences.is_full_screen;
        app->has_unsaved_preferences = true;
    }
}

KeyText guide_to_menus(const Ui *ui) {
    return ui_expand_keys(
        ui, DEVICE_KEYBOARD,
        ui->device == DEVICE_GAMEPAD
            ? _("The left stick or the cross moves, A presses and B goes back. LB and RB reach any "
                "button, the triggers turn pages, and Start opens the menu.")
            : _("Buttons show their keys. Tab and the arrows move between them, and Escape goes "
                "back or opens the menu. {full_screen} fills the screen, and {screenshot} saves a "
                "picture."));
}

static void guide(App *app) {
    Ui *ui = &app->ui;
    TextStyle body = {TEXT_BODY, COLOUR_TEXT, .lines = 6};
    Card card = dialog_begin(ui, GUIDE_WIDTH, GUIDE_HEIGHT, _("How to play"));
    const char *const paragraphs[] = {
        _("“Play here” starts Priests and Devils, and “Choose a scene” has all the others. In a "
          "game, {help} gives its rules and its keys."),
        _("To play together, one of you chooses “Host for friends” and sends the invitation. The "
          "others paste it under “Join an address”.")};
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
        card_text(ui, &card, ui_expand_keys(ui, ui->device, paragraphs[i]).text, body);
        card_row(&card, 0);
    }
    card_text(ui, &card, guide_to_menus(ui).text, body);
    card_row(&card, 0);
    Rect row = card_row(&card, CONTROL_HEIGHT);
    if (button(ui, rect_cut_right(&row, 110, GAP), (Button){.id = "close", _("Close")}) ||
        ui_key(ui, SDLK_ESCAPE) || ui_command(ui, BIND_HELP))
        app->shows_guide = false;
    if (button(ui, rect_cut_right(&row, 170, GAP),
               (Button){.id = "all keys", _("Keys and buttons")}))
        settings_open_keys(app);
    card_end(ui, &card);
}

void overlays_show(App *app) {
    Ui *ui = &app->ui;
    if (app->shows_guide)
        guide(app);
    else
        settings_dialog_show(app);
    if (!ui->has_dialog && ui_command(ui, BIND_SETTINGS)) settings_open(app);
    if (!ui->has_dialog && ui_command(ui, BIND_HELP)) app->shows_guide = true;
    if (app->toast.text[0] && os_now_ms() - app->toast.shown_ms < TOAST_MS)
        tooltip(ui, ui->width / 2, ui->height / 2, app->toast.text, COLOUR_DARK, TEXT_BODY);
}
