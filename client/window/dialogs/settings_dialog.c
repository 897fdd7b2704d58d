#include "client/window/dialogs/settings_dialog.h"
#include "client/window/screens/start/connect.h"
#include "client/window/ui/slider.h"
#include "common/text/unicode.h"

enum { COLUMNS = 3, BETWEEN = 26, ROW = 24, CHOICE_HEIGHT = 32, SECTION_GAP = 16 };

static const char *const effect_labels[EFFECT_COUNT] = {
    [EFFECT_HEAD_BOB] = N_("Head bob"),
    [EFFECT_LANDING_DIP] = N_("Dip on landing"),
    [EFFECT_FOV_KICK] = N_("Wider view when running"),
    [EFFECT_FOOTSTEPS] = N_("Footsteps"),
    [EFFECT_JUMP_SOUNDS] = N_("Jumps and landings"),
    [EFFECT_OTHER_SOUNDS] = N_("Other sounds"),
};

static void heading(Ui *ui, Rect *column, const char *text) {
    ui_text(ui, rect_cut_top(column, ROW, 0), text,
            (TextStyle){TEXT_SMALL, COLOUR_DIM, .bold = true});
}

static void remark(Ui *ui, Rect *column, const char *text) {
    column->y -= GAP;
    rect_cut_top(column, ui_text(ui, *column, text, (TextStyle){11, COLOUR_DIM, .lines = 2}), GAP);
}

static bool option(Ui *ui, Rect *column, const char *id, const char *label, bool *is_on) {
    return checkbox(ui, rect_cut_top(column, ROW, GAP), id, label, is_on);
}

static bool dial(Ui *ui, Rect *column, Slider spec, double *value) {
    return slider(ui, rect_cut_top(column, SLIDER_HEIGHT, GAP + 4), spec, value);
}

static size_t choose(Ui *ui, Rect *column, const Button *choices, size_t count, size_t chosen) {
    tabs(ui, rect_cut_top(column, CHOICE_HEIGHT, SECTION_GAP), choices, count, &chosen);
    return chosen;
}

static bool effects(Ui *ui, Rect *column, Effect first, Effect end, ViewSettings *comfort) {
    bool is_changed = false;
    for (Effect effect = first; effect < end; effect++)
        is_changed |= option(ui, column, effect_keys[effect], _(effect_labels[effect]),
                             &comfort->effects[effect]);
    return is_changed;
}

static bool name_rows(App *app, Rect *column) {
    Ui *ui = &app->ui;
    TextField *name = &app->start.name;
    heading(ui, column, _("Your name"));
    TextField before = *name;
    field_edit(ui, rect_cut_top(column, CONTROL_HEIGHT, SECTION_GAP), name,
               (TextFieldDef){"your name", _("What others call you"), MAX_NAME, false});
    if (app->session.kind != SESSION_NONE)
        remark(ui, column, _("A new name counts from your next visit."));
    return departure_follow_name(app, &before);
}

static bool you(App *app, Rect column) {
    Ui *ui = &app->ui;
    UserSettings *preferences = &app->preferences;
    bool is_changed = name_rows(app, &column);
    heading(ui, &column, _("Language"));
    /* Each language is named in itself. */
    const Button tongues[] = {
        {.id = "language automatic", _("Auto")}, {.id = "en", "English"}, {.id = "zh", "中文"}};
    Language tongue =
        (Language)choose(ui, &column, tongues, COUNT_OF(tongues), preferences->language);
    is_changed |= tongue != preferences->language;
    preferences->language = tongue;

    heading(ui, &column, _("Sound"));
    ViewSettings *comfort = &preferences->view;
    is_changed |= dial(ui, &column, (Slider){"volume", _("Volume"), "%", 0, 100, 100, .step = 5},
                       &comfort->volume);
    return effects(ui, &column, EFFECT_FOOTSTEPS, EFFECT_COUNT, comfort) || is_changed;
}

static bool scale_rows(App *app, Rect *column) {
    static const double scales[] = {0, 1, 1.5, 2};
    const Button choices[] = {{.id = "scale automatic", _("Auto")},
                              {.id = "scale 1", "1×"},
                              {.id = "scale 1.5", "1.5×"},
                              {.id = "scale 2", "2×"}};
    double *scale = &app->preferences.scale;
    size_t before = 0;
    while (before < COUNT_OF(scales) && scales[before] != *scale) before++;
    heading(&app->ui, column, _("Size of the interface"));
    size_t chosen = choose(&app->ui, column, choices, COUNT_OF(choices), before);
    if (app->display.scale < *scale)
        remark(&app->ui, column, _("The window is too small for all of that."));
    if (chosen == before) return false;
    *scale = scales[chosen];
    display_fit_scale(&app->display, *scale);
    return true;
}

static bool picture(App *app, Rect column) {
    Ui *ui = &app->ui;
    UserSettings *preferences = &app->preferences;
    bool is_changed = scale_rows(app, &column);
    heading(ui, &column, _("Quality"));
    const Button qualities[] = {{.id = "quality automatic", _("Auto")},
                                {.id = "low", _("Low")},
                                {.id = "medium", C_("quality", "Medium")},
                                {.id = "high", _("High")}};
    Quality before = app->quality ? app->quality : preferences->quality,
            chosen = (Quality)choose(ui, &column, qualities, COUNT_OF(qualities), before);
    if (chosen != before) preferences->quality = chosen, app->quality = QUALITY_AUTOMATIC;
    is_changed |= chosen != before;
    is_changed |=
        option(ui, &column, "full_screen", _("Full screen"), &preferences->is_full_screen);
    is_changed |= option(ui, &column, "reduced_motion", _("Reduced motion"),
                         &preferences->view.reduces_motion);
    if (!option(ui, &column, "tips", _("Tips for newcomers"), &preferences->shows_tips))
        return is_changed;
    SDL_zeroa(preferences->learned_tips);
    return true;
}

static bool first_person(Ui *ui, Rect column, ViewSettings *comfort) {
    heading(ui, &column, _("In first person"));
    Slider speed = {"mouse_speed", _("Sensitivity"), "×", MIN_MOUSE_SPEED, MAX_MOUSE_SPEED, 1,
                    .step = 0.05};
    Slider width = {"field_of_view", _("Field of view"), "°",      MIN_FOV,
                    MAX_FOV,         DEFAULT_FOV,        .step = 1};
    bool is_changed = dial(ui, &column, speed, &comfort->mouse_speed);
    is_changed |= dial(ui, &column, width, &comfort->field_of_view);
    is_changed |=
        option(ui, &column, "invert_mouse", _("Invert up and down"), &comfort->inverts_mouse);
    return effects(ui, &column, 0, EFFECT_FOOTSTEPS, comfort) || is_changed;
}

bool general_settings(App *app, Rect area) {
    double width = (area.width + BETWEEN) / COLUMNS - BETWEEN;
    rect_cut_top(&area, 0, GAP);
    bool is_changed = you(app, rect_cut_left(&area, width, BETWEEN));
    is_changed |= picture(app, rect_cut_left(&area, width, BETWEEN));
    return first_person(&app->ui, area, &app->preferences.view) || is_changed;
}
