#include "client/window/dialogs/settings_dialog.h"

#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

#include <string.h>

enum { WIDTH = 900, MAX_TABS_WIDTH = 320 };

/* The general page. */

enum { MIN_COLUMN = 250, COLUMN_GAP = 28, HEADING_HEIGHT = 24, SECTION_GAP = 16 };

static const char *const effect_labels[EFFECT_COUNT] = {
    [EFFECT_HEAD_BOB] = N_("Sway while walking"),      [EFFECT_LANDING_DIP] = N_("Dip on landing"),
    [EFFECT_FOV_KICK] = N_("Wider view when running"), [EFFECT_FOOTSTEPS] = N_("Footsteps"),
    [EFFECT_JUMP_SOUNDS] = N_("Jumps and landings"),   [EFFECT_OTHER_SOUNDS] = N_("Other sounds"),
};

static void heading(Ui *ui, Rect *column, const char *text) {
    ui_text(ui, rect_cut_top(column, HEADING_HEIGHT, 0), text, bold_style(TEXT_SMALL, COLOUR_DIM));
}

static void note(Ui *ui, Rect *column, const char *text) {
    column->y -= GAP;
    rect_cut_top(column, ui_text(ui, *column, text, dim_style(TEXT_SMALL, 5)), GAP);
}

/* Each of these rows marks the settings dirty when its value changes. */

static bool checkbox_row(SettingsDialog *dialog, Rect *column, const char *id, const char *label,
                         bool *is_on) {
    bool has_changed =
        checkbox(dialog->ui, rect_cut_top(column, CONTROL_HEIGHT, 0), id, label, is_on);
    dialog->settings->is_dirty |= has_changed;
    return has_changed;
}

static void slider_row(SettingsDialog *dialog, Rect *column, Slider spec, double *value) {
    Rect box = rect_cut_top(column, SLIDER_HEIGHT, GAP);
    dialog->settings->is_dirty |= slider(dialog->ui, box, spec, value);
}

static size_t tabs_row(SettingsDialog *dialog, Rect *column, const Button *choices, size_t count,
                       size_t before) {
    size_t chosen = before;
    tabs(dialog->ui, rect_cut_top(column, CONTROL_HEIGHT, SECTION_GAP), choices, count, &chosen);
    dialog->settings->is_dirty |= chosen != before;
    return chosen;
}

static void effect_rows(SettingsDialog *dialog, Rect *column, Effect first, Effect end) {
    bool *effects = dialog->settings->view.effects;
    for (Effect i = first; i < end; i++)
        checkbox_row(dialog, column, effect_keys[i], _(effect_labels[i]), &effects[i]);
}

bool settings_dialog_name_field(SettingsDialog *dialog, Rect box, const char *id) {
    TextField before = dialog->name;
    bool is_entered = field_edit(
        dialog->ui, box, &dialog->name,
        (TextFieldDef){id, _("What others call you"), MAX_NAME, .label = _("Your name")});
    if (strcmp(before.text, dialog->name.text) != 0) {
        text_copy(dialog->settings->name, sizeof dialog->settings->name, dialog->name.text);
        dialog->settings->forced_name = NULL;
        dialog->settings->is_dirty = true;
    }
    return is_entered;
}

static void player_rows(SettingsDialog *dialog, Rect *column) {
    heading(dialog->ui, column, _("Your name"));
    settings_dialog_name_field(dialog, rect_cut_top(column, CONTROL_HEIGHT, SECTION_GAP),
                               "your name");
    if (platform_is_browser() ? dialog->session->client.in_room
                              : dialog->session->kind != SESSION_NONE)
        note(dialog->ui, column, _("Others see your new name the next time that you join."));
    heading(dialog->ui, column, _("Language"));
    /* Each language's name is written in that language. */
    const Button languages[] = {
        {.id = "language automatic", _("Auto")}, {.id = "en", "English"}, {.id = "zh", "中文"}};
    dialog->settings->language = (Language)tabs_row(dialog, column, languages, COUNT_OF(languages),
                                                    dialog->settings->language);
    heading(dialog->ui, column, _("Sound"));
    Slider volume = {"volume", _("Volume"), "%", 0, 100, 100, .step = 5};
    slider_row(dialog, column, volume, &dialog->settings->view.volume);
    effect_rows(dialog, column, EFFECT_FOOTSTEPS, EFFECT_COUNT);
}

static void scale_rows(SettingsDialog *dialog, Rect *column) {
    static const double scales[] = {0, 1, 1.5, 2};
    const Button choices[] = {{.id = "scale automatic", _("Auto")},
                              {.id = "scale 1", "1×"},
                              {.id = "scale 1.5", "1.5×"},
                              {.id = "scale 2", "2×"}};
    double *scale = &dialog->settings->scale;
    size_t before = 0;
    while (before < COUNT_OF(scales) && scales[before] != *scale) before++;
    heading(dialog->ui, column, _("Size of buttons and text"));
    size_t chosen = tabs_row(dialog, column, choices, COUNT_OF(choices), before);
    if (dialog->display->scale < *scale)
        note(dialog->ui, column, _("The window is too small for all of that."));
    if (chosen == before) return;
    *scale = scales[chosen];
    display_fit_scale(dialog->display, *scale);
}

static void display_rows(SettingsDialog *dialog, Rect *column) {
    UserSettings *settings = dialog->settings;
    scale_rows(dialog, column);
    heading(dialog->ui, column, _("Picture quality"));
    const Button qualities[] = {{.id = "quality automatic", _("Auto")},
                                {.id = "low", _("Low")},
                                {.id = "medium", C_("quality", "Medium")},
                                {.id = "high", _("High")}};
    Quality before = user_settings_quality(settings);
    Quality chosen = (Quality)tabs_row(dialog, column, qualities, COUNT_OF(qualities), before);
    if (chosen != before) {
        settings->quality = chosen;
        settings->forced_quality = QUALITY_AUTOMATIC;
    }
    checkbox_row(dialog, column, "full_screen", _("Full screen"), &settings->is_full_screen);
    checkbox_row(dialog, column, "reduced_motion", _("Less movement"),
                 &settings->view.reduces_motion);
    /* Turning the tips off and on again starts them over. */
    if (checkbox_row(dialog, column, "tips", _("Tips for newcomers"), &settings->shows_tips))
        memset(settings->learned_tips, 0, sizeof settings->learned_tips);
}

static void first_person_rows(SettingsDialog *dialog, Rect *column) {
    ViewSettings *view = &dialog->settings->view;
    heading(dialog->ui, column, _("When you walk"));
    Slider speed = {"mouse_speed", _("Turning speed"), "×", MIN_MOUSE_SPEED, MAX_MOUSE_SPEED, 1,
                    .step = 0.05};
    Slider fov = {"field_of_view", _("Width of the view"), "°", MIN_FOV, MAX_FOV, DEFAULT_FOV,
                  .step = 1};
    slider_row(dialog, column, speed, &view->mouse_speed);
    slider_row(dialog, column, fov, &view->field_of_view);
    checkbox_row(dialog, column, "invert_mouse", _("Swap up and down"), &view->inverts_mouse);
    effect_rows(dialog, column, 0, EFFECT_FOOTSTEPS);
}

/* A browser's profile is not a folder that the player could copy. */
static void profile_rows(SettingsDialog *dialog, Card *card) {
    Ui *ui = dialog->ui;
    heading(ui, &card->rest, _("Move to another browser"));
    card_text(ui, card,
              _("The file holds your stars and settings. Whoever has it can play as you."),
              dim_style(TEXT_SMALL, 4));
    const Button buttons[] = {{.id = "export", _("Save my file")},
                              {.id = "import", _("Open my file")}};
    int pressed = card_buttons(ui, card, buttons, COUNT_OF(buttons));
    dialog->wants_export |= pressed == 0;
    dialog->awaits_import |= pressed == 1;
    if (pressed == 1) files_ask_to_open();
}

/* The groups lie in as many columns as fit. The last column takes any that are left over. */
static void general_page(SettingsDialog *dialog, Card *card) {
    void (*const groups[])(SettingsDialog *, Rect *) = {player_rows, display_rows,
                                                        first_person_rows};
    Rect area = card->rest, column = {0};
    size_t columns = (size_t)fmax((area.width + COLUMN_GAP) / (MIN_COLUMN + COLUMN_GAP), 1);
    columns = min_size(columns, COUNT_OF(groups));
    double width = (area.width + COLUMN_GAP) / (double)columns - COLUMN_GAP;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (i < columns) column = rect_cut_left(&area, width, COLUMN_GAP);
        groups[i](dialog, &column);
        rect_cut_top(&column, 0, GAP);
        card->rest.y = fmax(card->rest.y, column.y);
    }
    if (platform_is_browser()) profile_rows(dialog, card);
}

/* The page of key bindings. */

enum { MIN_BIND_COLUMN = 380, BIND_GAP = 4, KEY_WIDTH = 84, BUTTON_WIDTH = 44, CAP_HEIGHT = 26 };

static void key_cap(Ui *ui, Rect box, const char *name, bool is_round) {
    if (!name[0]) return;
    box = rect_centred(box, box.width, CAP_HEIGHT);
    ui_box(ui, box, is_round ? COLOUR_ACCENT : COLOUR_BUTTON, is_round ? CAP_HEIGHT / 2.0 : 6);
    ui_label(ui, box, name, bold_centred(TEXT_TINY, is_round ? WHITE : COLOUR_TEXT));
}

static void bind_row(SettingsDialog *dialog, Rect row, Bind bind) {
    Ui *ui = dialog->ui;
    const Bindings *bindings = &dialog->settings->bindings;
    bool is_waiting = dialog->rebinding == bind;
    ui_box(ui, row, is_waiting || ui_is_hovered(ui, row) ? COLOUR_BUTTON_HOVER : WHITE,
           CORNER_RADIUS);
    if (pressable(ui, FORMAT("bind %s", bind_name(bind)), row)) dialog->rebinding = bind;
    row = rect_centred(row, row.width - 2 * GAP, row.height);
    key_cap(ui, rect_cut_right(&row, BUTTON_WIDTH, BIND_GAP),
            key_name(bindings->keys[DEVICE_GAMEPAD][bind]).text, true);
    key_cap(ui, rect_cut_right(&row, KEY_WIDTH, BIND_GAP),
            is_waiting ? "…" : key_name(bindings->keys[DEVICE_KEYBOARD][bind]).text, false);
    ui_label(ui, row, bind_label(bind),
             (TextStyle){TEXT_SMALL, COLOUR_TEXT, is_waiting, .lines = 2});
}

/* While an action waits for its key, this consumes every press. Returns true once it binds one. */
static bool capture_key(SettingsDialog *dialog) {
    if (!dialog->rebinding) return false;
    Ui *ui = dialog->ui;
    Bind *bind = &dialog->rebinding;
    KeyCode key = ui->event.scancode;
    if (ui_key(ui, KEY_ESCAPE) || ui->event.type == INPUT_POINTER_DOWN ||
        ui->event.type == INPUT_FINGER_DOWN)
        *bind = BIND_NONE;
    if (!*bind || !ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN) || ui->key_repeats ||
        !bindings_set(&dialog->settings->bindings, *bind, key))
        return false;
    *bind = BIND_NONE;
    return true;
}

static void keys_page(SettingsDialog *dialog, Card *card) {
    Ui *ui = dialog->ui;
    size_t columns = card->rest.width >= 2 * MIN_BIND_COLUMN ? 2 : 1;
    double width = (card->rest.width + GAP) / (double)columns - GAP;
    Rect row = {0};
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        if ((bind - 1) % columns == 0) row = rect_cut_top(&card->rest, CONTROL_HEIGHT, BIND_GAP);
        bind_row(dialog, rect_cut_left(&row, width, GAP), bind);
    }
    if (button(ui, card_row(card, CONTROL_HEIGHT),
               (Button){"usual keys", _("Go back to the usual keys"), .look = LOOK_QUIET})) {
        dialog->settings->bindings = bindings_default();
        dialog->settings->is_dirty = true;
    }
}

/* The dialog around the pages. */

void settings_dialog_init(SettingsDialog *dialog, Ui *ui, UserSettings *settings, Display *display,
                          const ClientSession *session) {
    *dialog = (SettingsDialog){ui, settings, display, .session = session};
    field_set(&dialog->name, settings->forced_name                        ? settings->forced_name
                             : settings->name[0] || platform_is_browser() ? settings->name
                                                                          : default_player_name());
}

void settings_dialog_set_page(SettingsDialog *dialog, SettingsPage page) {
    dialog->page = page;
    dialog->awaits_import = false;
    dialog->rebinding = BIND_NONE;
}

/* Somebody who has only a touch screen has no keys to change. */
static void page_tabs(SettingsDialog *dialog, Card *card) {
    if (dialog->ui->device == DEVICE_TOUCH && dialog->page == SETTINGS_GENERAL) return;
    const Button pages[] = {{.id = "general", _("General")}, {.id = "keys", _("Keys and buttons")}};
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, 1.5 * GAP);
    row.width = fmin(row.width, MAX_TABS_WIDTH);
    size_t page = dialog->page - SETTINGS_GENERAL;
    if (tabs(dialog->ui, row, pages, COUNT_OF(pages), &page)) {
        settings_dialog_set_page(dialog, (SettingsPage)(SETTINGS_GENERAL + page));
        card->state->offset = 0;
    }
}

void settings_dialog_show(SettingsDialog *dialog) {
    if (dialog->page == SETTINGS_CLOSED) return;
    Ui *ui = dialog->ui;
    ui->is_disabled = false;
    dialog->settings->is_dirty |= capture_key(dialog);
    Card card = dialog_begin(
        ui, (DialogDef){_("Settings"), WIDTH, .has_fixed_rows = true, .keeps_its_top = true});
    /* In a low window, the tabs scroll away with the page. */
    if (ui_is_low(ui)) card_scroll_begin(ui, &card);
    page_tabs(dialog, &card);
    if (dialog->settings->is_unreadable)
        card_text(ui, &card,
                  _("Your changes will be lost when you quit, because settings.json has an error."),
                  (TextStyle){TEXT_SMALL, COLOUR_BAD, .lines = 3});
    if (dialog->page == SETTINGS_KEYS)
        ui_label(
            ui, card_row(&card, CONTROL_HEIGHT - GAP),
            dialog->rebinding ? _("Press its new key, or a gamepad's button. Escape cancels.")
                              : _("Choose an action to give it another key or button."),
            (TextStyle){TEXT_SMALL, dialog->rebinding ? COLOUR_ACCENT : COLOUR_DIM, .lines = 2});
    if (!ui_is_low(ui)) card_scroll_begin(ui, &card);
    if (dialog->page == SETTINGS_KEYS)
        keys_page(dialog, &card);
    else
        general_page(dialog, &card);
    if (!dialog_end(ui, &card)) return;
    settings_dialog_set_page(dialog, SETTINGS_CLOSED);
    ui_focus(ui, NULL);
}
