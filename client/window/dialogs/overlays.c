#include "client/window/dialogs/overlays.h"

#include "client/window/config/profile_export.h"
#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

enum { TOAST_MS = 5000, GUIDE_WIDTH = 480 };

bool overlays_are_open(const Overlays *overlays) {
    return overlays->dialog.page != SETTINGS_CLOSED || overlays->shows_guide;
}

void overlays_open_settings(Overlays *overlays, SettingsPage page) {
    settings_dialog_set_page(&overlays->dialog, page);
    overlays->shows_guide = false;
    ui_focus(overlays->dialog.ui, NULL);
}

void overlays_close(Overlays *overlays) {
    settings_dialog_set_page(&overlays->dialog, SETTINGS_CLOSED);
    overlays->shows_guide = false;
}

void overlays_toast(Overlays *overlays, const char *text) {
    text_copy(overlays->toast, sizeof overlays->toast, text);
    overlays->toast_ms = platform_now_ms();
}

static void export_profile(Overlays *overlays) {
    Buffer file = {0}, path = {0};
    Error err;
    bool is_saved = profile_export(overlays->profile, overlays->dialog.settings, &file, &err) &&
                    files_new_user_path(USER_DOCUMENTS, "ferry-profile", "json", &path, &err) &&
                    os_save_file(buffer_text(&path), buffer_bytes(&file), &err);
    overlays_toast(overlays, is_saved ? FORMAT(_("Saved as %s"), buffer_text(&path)) : err.message);
    overlays->dialog.wants_export = false;
    buffer_free(&file);
    buffer_free(&path);
}

void overlays_import_profile(Overlays *overlays, const char *path) {
    Error err;
    if (profile_import(overlays->profile, path, &err))
        platform_restart(_("Your key and settings have been imported."));
    else
        overlays_toast(overlays, error_text(&err).text);
}

/* These keys work even under a dialog, unless it is waiting for a key to bind. */
static void handle_global_keys(Overlays *overlays) {
    Ui *ui = overlays->dialog.ui;
    if (overlays->dialog.rebinding) return;
    ui->is_disabled = false;
    overlays->wants_screenshot |= ui_command(ui, BIND_SCREENSHOT);
    if (!ui_command(ui, BIND_FULL_SCREEN)) return;
    UserSettings *settings = overlays->dialog.settings;
    settings->is_full_screen = !settings->is_full_screen;
    settings->is_dirty = true;
}

/* A paragraph on how to navigate the menus with the device that was last used. */
static KeyText menu_navigation_text(const Ui *ui) {
    return ui_expand_keys(
        ui, DEVICE_KEYBOARD,
        ui->device == DEVICE_GAMEPAD
            ? _("The left stick or the arrow buttons move, A presses and B goes back. LB and RB "
                "reach any "
                "button, the triggers turn pages, and Start opens the menu.")
            : _("Tab and the arrows move between buttons. Escape goes back, or opens the menu."));
}

static void show_guide(Overlays *overlays) {
    Ui *ui = overlays->dialog.ui;
    TextStyle body = plain_style(TEXT_BODY, 8);
    Card card = dialog_begin(ui, (DialogDef){_("How to play"), .width = GUIDE_WIDTH});
    card_icon_text(ui, &card, ICON_PLAY,
                   _("The big button starts your next puzzle. Each puzzle shows its own rules."),
                   body);
    card_icon_text(ui, &card, ICON_RECORDS,
                   _("Solve a puzzle to earn stars. The best way earns all three."), body);
    card_icon_text(
        ui, &card, ICON_PEOPLE,
        platform_is_browser()
            ? _("To play with friends, choose “Join”, make a room, and send them its link.")
            : _("To play with friends, choose “Host”, and send them the link."),
        body);
    if (ui->device != DEVICE_TOUCH) {
        card_icon_text(ui, &card, ICON_MENU, menu_navigation_text(ui).text, body);
        if (button(ui, card_row(&card, CONTROL_HEIGHT),
                   (Button){"all keys", _("Keys and buttons"), .look = LOOK_QUIET}))
            overlays_open_settings(overlays, SETTINGS_KEYS);
    }
    if (dialog_end(ui, &card) || ui_command(ui, BIND_HELP)) overlays->shows_guide = false;
}

void overlays_show(Overlays *overlays) {
    Ui *ui = overlays->dialog.ui;
    if (overlays->shows_guide)
        show_guide(overlays);
    else
        settings_dialog_show(&overlays->dialog);
    if (overlays->dialog.wants_export) export_profile(overlays);
    if (!ui->has_dialog && ui_command(ui, BIND_SETTINGS))
        overlays_open_settings(overlays, SETTINGS_GENERAL);
    if (!ui->has_dialog && ui_command(ui, BIND_HELP)) overlays->shows_guide = true;
    ui->section = SECTION_NEWS;
    if (overlays->toast[0] && platform_now_ms() - overlays->toast_ms < TOAST_MS)
        tooltip(ui, ui->safe.x + ui->safe.width / 2, ui->safe.y + ui->safe.height / 2,
                overlays->toast, COLOUR_DARK, TEXT_BODY);
    handle_global_keys(overlays);
}
