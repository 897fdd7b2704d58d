#include "client/window/apply_settings.h"

#include "client/window/screens/overlays.h"
#include "common/text/unicode.h"

static void speak(App *app, Tongue tongue) {
    tongue_choose(tongue);
    Bytes sample = bytes_of_text(_("Settings"));
    if (fonts_have(&app->ui.typesetter.fonts, text_take(&sample))) return;
    tongue_choose(TONGUE_ENGLISH);
    toast(app, _("No font has that language. Install one, such as fonts-wqy-microhei."));
}

bool upkeep_apply(Upkeep *upkeep, App *app, Refusal *why) {
    const Preferences *preferences = &app->preferences;
    if (!upkeep->has_begun || upkeep->tongue != preferences->tongue)
        speak(app, preferences->tongue);
    *upkeep = (Upkeep){preferences->tongue, .has_begun = true};
    display_set_full_screen(&app->display, preferences->is_full_screen && !app->screenshot);
    /* A slider that is dragged is saved once it is let go. */
    if (!app->ui.grip.id) upkeep_save(app);
    if (!display_set_quality(&app->display, app->quality ? app->quality : preferences->quality))
        return true;
    app->theatre.is_stale = true;
    renderer_close(&app->renderer);
    return renderer_open(&app->renderer, app->display.quality, why);
}

void upkeep_save(App *app) {
    Refusal why;
    if (!app->has_unsaved_preferences) return;
    if (preferences_save(&app->preferences, &app->stored, &app->profile, &why)) {
        app->stored = app->preferences;
    } else {
        complain("ferry", "%s", why.message);
        toast(app, why.message);
    }
    app->has_unsaved_preferences = false;
}
