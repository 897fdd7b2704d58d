/* The settings dialog, with its pages of general settings and of key bindings. It edits the
 * UserSettings in place and marks them dirty; the App applies and saves them. */
#pragma once

#include "client/window/config/user_settings.h"
#include "client/window/session/session.h"
#include "client/window/ui/widgets/text_field.h"

typedef enum { SETTINGS_CLOSED, SETTINGS_GENERAL, SETTINGS_KEYS } SettingsPage;

typedef struct {
    Ui *ui;
    UserSettings *settings;
    Display *display;
    const ClientSession *session;

    SettingsPage page;
    Bind rebinding;     /* the action that is waiting for a new key, or BIND_NONE */
    TextField name;     /* the player's name, which the start screen shows too */
    bool wants_export;  /* Whoever exports the profile clears this. */
    bool awaits_import; /* The next file that is opened is a profile to import. */
} SettingsDialog;

/* The dialog borrows all four. It starts closed, with the player's name in its field. */
void settings_dialog_init(SettingsDialog *dialog, Ui *ui, UserSettings *settings, Display *display,
                          const ClientSession *session);

/* Opens the dialog at a page, or closes it. */
void settings_dialog_set_page(SettingsDialog *dialog, SettingsPage page);

/* Does nothing while the dialog is closed. */
void settings_dialog_show(SettingsDialog *dialog);

/* Shows the name's field and stores any edit in the settings. Returns true on Enter. */
bool settings_dialog_name_field(SettingsDialog *dialog, Rect box, const char *id);
