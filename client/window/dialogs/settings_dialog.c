#include "client/window/dialogs/settings_dialog.h"

#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

#include <string.h>

enum { WIDTH = 772, HEIGHT = 500, HEIGHT_AROUND_PAGE = 136, TABS_WIDTH = 280, TABS_HEIGHT = 30 };

/* The general page. */

enum { COLUMNS = 3, COLUMN_GAP = 26, ROW = 24, CHOICE_HEIGHT = 32, SECTION_GAP = 16 };

static const char *const effect_labels[EFFECT_COUNT] = {
    [EFFECT_HEAD_BOB] = N_("Head bob"),
    [EFFECT_LANDING_DIP] = N_("Dip on landing"),
    [EFFECT_FOV_KICK] = N_("Wider view when running"),
    [EFFECT_FOOTSTEPS] = N_("Footsteps"),
    [EFFECT_JUMP_SOUNDS] = N_("Jumps and landings"),
    [EFFECT_OTHER_SOUNDS] = N_("Other sounds"),
};

static void heading(Ui *ui, Rect *column, const char *text) {
    ui_text(ui, rect_cut_top(column, ROW, 0), text, bold_style(TEXT_SMALL, COLOUR_DIM));
}

static void note(Ui *ui, Rect *column, const char *text) {
    column->y -= GAP;
    rect_cut_top(column, ui_text(ui, *column, text, dim_style(11, 2)), GAP);
}

/* Each of these rows marks the settings dirty when its value changes. */

static bool checkbox_row(SettingsDialog *dialog, Rect *column, const char *id, const char *label,
                         bool *is_on) {
    bool has_changed = checkbox(dialog->ui, rect_cut_top(column, ROW, GAP), id, label, is_on);
    dialog->settings->is_dirty |= has_changed;
    return has_changed;
}

static void slider_row(SettingsDialog *dialog, Rect *column, Slider spec, double *value) {
    Rect box = rect_cut_top(column, SLIDER_HEIGHT, GAP + 4);
    dialog->settings->is_dirty |= slider(dialog->ui, box, spec, value);
}

static size_t tabs_row(SettingsDialog *dialog, Rect *column, const Button *choices, size_t count,
                       size_t before) {
    size_t chosen = before;
    tabs(dialog->ui, rect_cut_top(column, CHOICE_HEIGHT, SECTION_GAP), choices, count, &chosen);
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

static void player_column(SettingsDialog *dialog, Rect column) {
    heading(dialog->ui, &column, _("Your name"));
    settings_dialog_name_field(dialog, rect_cut_top(&column, CONTROL_HEIGHT, SECTION_GAP),
                               "your name");
    if (platform_is_browser() ? dialog->session->client.in_room
                              : dialog->session->kind != SESSION_NONE)
        note(dialog->ui, &column, _("A new name counts from your next visit."));
    heading(dialog->ui, &column, _("Language"));
    /* Each language's name is written in that language. */
    const Button languages[] = {
        {.id = "language automatic", _("Auto")}, {.id = "en", "English"}, {.id = "zh", "中文"}};
    dialog->settings->language = (Language)tabs_row(dialog, &column, languages, COUNT_OF(languages),
                                                    dialog->settings->language);
    heading(dialog->ui, &column, _("Sound"));
    Slider volume = {"volume", _("Volume"), "%", 0, 100, 100, .step = 5};
    slider_row(dialog, &column, volume, &dialog->settings->view.volume);
    effect_rows(dialog, &column, EFFECT_FOOTSTEPS, EFFECT_COUNT);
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
    heading(dialog->ui, column, _("Size of the interface"));
    size_t chosen = tabs_row(dialog, column, choices, COUNT_OF(choices), before);
    if (dialog->display->scale < *scale)
        note(dialog->ui, column, _("The window is too small for all of that."));
    if (chosen == before) return;
    *scale = scales[chosen];
    display_fit_scale(dialog->display, *scale);
}

static void display_column(SettingsDialog *dialog, Rect column) {
    UserSettings *settings = dialog->settings;
    scale_rows(dialog, &column);
    heading(dialog->ui, &column, _("Quality"));
    const Button qualities[] = {{.id = "quality automatic", _("Auto")},
                                {.id = "low", _("Low")},
                                {.id = "medium", C_("quality", "Medium")},
                                {.id = "high", _("High")}};
    Quality before = user_settings_quality(settings);
    Quality chosen = (Quality)tabs_row(dialog, &column, qualities, COUNT_OF(qualities), before);
    if (chosen != before) {
        settings->quality = chosen;
        settings->forced_quality = QUALITY_AUTOMATIC;
    }
    checkbox_row(dialog, &column, "full_screen", _("Full screen"), &settings->is_full_screen);
    checkbox_row(dialog, &column, "reduced_motion", _("Reduced motion"),
                 &settings->view.reduces_motion);
    /* Turning the tips off and on again starts them over. */
    if (checkbox_row(dialog, &column, "tips", _("Tips for newcomers"), &settings->shows_tips))
        memset(settings->learned_tips, 0, sizeof settings->learned_tips);
}

static void first_person_column(SettingsDialog *dialog, Rect column) {
    ViewSettings *view = &dialog->settings->view;
    heading(dialog->ui, &column, _("In first person"));
    Slider speed = {"mouse_speed", _("Sensitivity"), "×", MIN_MOUSE_SPEED, MAX_MOUSE_SPEED, 1,
                    .step = 0.05};
    Slider fov = {"field_of_view", _("Field of view"), "°",      MIN_FOV,
                  MAX_FOV,         DEFAULT_FOV,        .step = 1};
    slider_row(dialog, &column, speed, &view->mouse_speed);
    slider_row(dialog, &column, fov, &view->field_of_view);
    checkbox_row(dialog, &column, "invert_mouse", _("Invert up and down"), &view->inverts_mouse);
    effect_rows(dialog, &column, 0, EFFECT_FOOTSTEPS);
}

static void general_page(SettingsDialog *dialog, Rect area) {
    double width = (area.width + COLUMN_GAP) / COLUMNS - COLUMN_GAP;
    rect_cut_top(&area, 0, GAP);
    player_column(dialog, rect_cut_left(&area, width, COLUMN_GAP));
    display_column(dialog, rect_cut_left(&area, width, COLUMN_GAP));
    first_person_column(dialog, area);
}

/* The page of key bindings. */

enum { BIND_COLUMNS = 2, BIND_ROW = 28, BIND_GAP = 16, KEY_WIDTH = 78, BUTTON_WIDTH = 42 };

static void key_cap(Ui *ui, Rect box, const char *name, bool is_round) {
    if (!name[0]) return;
    box = rect_grown(box, -3);
    ui_box(ui, box, is_round ? COLOUR_ACCENT : COLOUR_BUTTON, is_round ? box.height / 2 : 5);
    ui_label(ui, box, name, bold_centred(11, is_round ? WHITE : COLOUR_TEXT));
}

static void bind_row(SettingsDialog *dialog, Rect row, Bind bind) {
    Ui *ui = dialog->ui;
    const Bindings *bindings = &dialog->settings->bindings;

    bool is_waiting = dialog->rebinding == bind;
    ui_box(ui, row, is_waiting || ui_is_hovered(ui, row) ? COLOUR_BUTTON_HOVER : WHITE, 6);
    if (pressable(ui, FORMAT("bind %s", bind_name(bind)), row)) dialog->rebinding = bind;
    key_cap(ui, rect_cut_right(&row, BUTTON_WIDTH, 0),
            key_name(bindings->keys[DEVICE_GAMEPAD][bind]).text, true);
    key_cap(ui, rect_cut_right(&row, KEY_WIDTH, 0),
            is_waiting ? "…" : key_name(bindings->keys[DEVICE_KEYBOARD][bind]).text, false);
    rect_cut_left(&row, GAP, 0);
    ui_label(ui, row, bind_label(bind), (TextStyle){TEXT_SMALL, COLOUR_TEXT, .bold = is_waiting});
}

/* While an action waits for its key, this consumes every press. Returns true once it binds one. */
static bool capture_key(SettingsDialog *dialog) {
    if (!dialog->rebinding) return false;
    Ui *ui = dialog->ui;
    Bind *bind = &dialog->rebinding;
    KeyCode key = ui->event.scancode;
    if (ui_key(ui, KEY_ESCAPE) || ui->event.type == INPUT_POINTER_DOWN) *bind = BIND_NONE;
    if (!*bind || !ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN) || ui->key_repeats ||
        !bindings_set(&dialog->settings->bindings, *bind, key))
        return false;
    *bind = BIND_NONE;
    return true;
}

/* In the first and last visible rows, an arrow key scrolls the list before it moves the focus. */
static void scroll_to_focus(SettingsDialog *dialog, size_t shown, size_t rows) {
    size_t *first = &dialog->first_row;
    KeySymbol key = dialog->ui->event.type == INPUT_KEY_DOWN ? dialog->ui->event.key : 0;
    for (Bind bind = BIND_NONE + 1; key && bind < BIND_COUNT; bind++) {
        size_t row = (bind - 1) / BIND_COLUMNS;
        if (!ui_has_focus(dialog->ui, FORMAT("bind %s", bind_name(bind)))) continue;
        if (key == KEY_UP && row == *first && row > 0) (*first)--;
        if (key == KEY_DOWN && row + 1 == *first + shown && row + 1 < rows) (*first)++;
    }
}

static void keys_page(SettingsDialog *dialog, Rect area) {
    size_t rows = BIND_COUNT / BIND_COLUMNS, shown = (size_t)(area.height / BIND_ROW),
           *first = &dialog->first_row;
    scroll_to_focus(dialog, shown, rows);
    scroll_rows(dialog->ui, area, first, shown, rows);
    double pitch = (area.width + BIND_GAP) / BIND_COLUMNS;
    for (size_t i = 0; i < shown * BIND_COLUMNS && *first * BIND_COLUMNS + i + 1 < BIND_COUNT;
         i++) {
        size_t row = i / BIND_COLUMNS, column = i % BIND_COLUMNS;
        bind_row(dialog,
                 (Rect){area.x + pitch * (double)column, area.y + BIND_ROW * (double)row,
                        pitch - BIND_GAP, BIND_ROW - 2},
                 (Bind)(*first * BIND_COLUMNS + i + 1));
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
    dialog->first_row = 0;
    dialog->awaits_import = false;
    dialog->rebinding = BIND_NONE;
}

/* A browser's profile is not a folder that the player could copy. */
static void profile_buttons(SettingsDialog *dialog, Rect *row) {
    Ui *ui = dialog->ui;
    dialog->wants_export |=
        button(ui, rect_cut_left(row, 100, GAP), (Button){.id = "export", _("Export")});
    if (button(ui, rect_cut_left(row, 100, GAP), (Button){.id = "import", _("Import")})) {
        dialog->awaits_import = true;
        files_ask_to_open();
    }
}

/* Returns true if the dialog should close. */
static bool footer(SettingsDialog *dialog, Rect row) {
    Ui *ui = dialog->ui;
    bool closes = button(ui, rect_cut_right(&row, 110, GAP), (Button){.id = "close", _("Close")});
    if (dialog->page == SETTINGS_KEYS &&
        button(ui, rect_cut_right(&row, 150, GAP), (Button){.id = "usual keys", _("Reset all")})) {
        dialog->settings->bindings = bindings_default();
        dialog->settings->is_dirty = true;
    }
    bool offers_profile = dialog->page == SETTINGS_GENERAL && platform_is_browser();
    if (offers_profile) profile_buttons(dialog, &row);
    if (dialog->settings->is_unreadable)
        ui_label(ui, row, _("These last only for this run, because settings.json has a fault."),
                 (TextStyle){TEXT_SMALL, COLOUR_BAD, .lines = 2});
    else if (offers_profile)
        ui_label(ui, row,
                 _("The file takes your key and settings to another browser. Whoever has it can "
                   "play as you."),
                 dim_style(TEXT_SMALL, 2));
    else if (dialog->page == SETTINGS_KEYS)
        ui_label(
            ui, row,
            dialog->rebinding ? _("Press its new key, or a gamepad's button. Escape cancels.")
                              : _("Choose an action to give it another key or button."),
            (TextStyle){TEXT_SMALL, dialog->rebinding ? COLOUR_ACCENT : COLOUR_DIM, .lines = 2});
    return closes || ui_key(ui, KEY_ESCAPE);
}

void settings_dialog_show(SettingsDialog *dialog) {
    if (dialog->page == SETTINGS_CLOSED) return;
    Card card = dialog_begin(dialog->ui, (DialogDef){_("Settings"), WIDTH, .is_question = true});
    Rect heading = {card.rest.x, card.frame.y + card.padding, card.rest.width, TABS_HEIGHT};
    const Button pages[] = {{.id = "general", _("General")}, {.id = "keys", _("Keys and buttons")}};
    dialog->settings->is_dirty |= capture_key(dialog);
    size_t page = dialog->page - SETTINGS_GENERAL;
    if (tabs(dialog->ui, rect_cut_right(&heading, TABS_WIDTH, 0), pages, COUNT_OF(pages), &page))
        settings_dialog_set_page(dialog, (SettingsPage)(SETTINGS_GENERAL + page));
    Rect area = card_row(&card, HEIGHT - HEIGHT_AROUND_PAGE);
    if (dialog->page == SETTINGS_KEYS)
        keys_page(dialog, area);
    else
        general_page(dialog, area);
    if (footer(dialog, card_row(&card, CONTROL_HEIGHT))) {
        settings_dialog_set_page(dialog, SETTINGS_CLOSED);
        ui_focus(dialog->ui, NULL);
    }
    card_end(dialog->ui, &card);
}
