/* What can appear over any screen: the settings dialog, the "How to play" guide and toasts. This
 * module also handles the keys that work everywhere, for full screen and screenshots. */
#pragma once

#include "client/window/dialogs/settings_dialog.h"

/* It starts as all zeroes, and its owner then initialises `dialog`. */
typedef struct {
    SettingsDialog dialog;
    bool shows_guide;
    bool wants_screenshot;        /* the owner saves one, and clears this */
    char toast[MAX_SENTENCE + 1]; /* empty if there is none */
    uint64_t toast_ms;
    const Profile *profile; /* borrowed */
} Overlays;

/* Call after the screen, in each UI pass. */
void overlays_show(Overlays *overlays);

/* Whether the settings or the guide are open. The screen beneath should then ignore input. */
bool overlays_are_open(const Overlays *overlays);

void overlays_open_settings(Overlays *overlays, SettingsPage page);
void overlays_close(Overlays *overlays);

/* Shows a line of text in the middle of the window for a few seconds. */
void overlays_toast(Overlays *overlays, const char *text);

/* Call this with the next file that is opened while the dialog `awaits_import`. */
void overlays_import_profile(Overlays *overlays, const char *path);
