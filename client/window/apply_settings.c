#include "client/window/apply_settings.h"

#include "client/window/dialogs/overlays.h"
#include "common/text/unicode.h"

static void speak(App *app, Language tongue) {
    locale_set_language(tongue);
    Bytes sample = bytes_of_text(_("Settings"));
    if (fonts_has_character(&app->ui.text_cache.fonts, utf8_next(&sample))) return;
    locale_set_language(LANGUAGE_ENGLISH);
    toast(app, _("No font has that language. Install one, such as fonts-wqy-microhei."));
}

bool apply_settings(AppliedSettings *upkeep, App *app, Error *err) {
    const UserSettings *preferences = &app->preferences;
    if (!upkeep->has_begun || upkeep->tongue != preferences->language)
        speak(app, preferences->language);
    *upkeep = (AppliedSettings){preferences->language, .has_begun = true};
    display_set_full_screen(&app->display, preferences->is_full_screen && !app->screenshot);
    /* A slider that is dragged is saved once it is let go. */
    if (!app->ui.drag.id) save_settings(app);
    if (!display_set_quality(&app->display, app->quality ? app->quality : preferences->quality))
        return true;
    app->host.is_stale = true;
    renderer_close(&app->renderer);
    return renderer_open(&app->renderer, app->display.quality, err);
}

void save_settings(App *app) {
    Error err;
    if (!app->has_unsaved_preferences) return;
    if (user_settings_save(&app->preferences, &app->stored, &app->profile, &err)) {
        app->stored = app->preferences;
    } else {
        cli_error("ferry", "%s", err.message);
        toast(app, err.message);
    }
    app->has_unsaved_preferences = false;
}
