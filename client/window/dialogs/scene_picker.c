#include "client/window/dialogs/scene_picker.h"

#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/scene_grid.h"
#include "client/window/screens/scene_picker/path_field.h"
#include "common/text/unicode.h"

#include <stdio.h>

enum { WIDEST = 1240, TALLEST = 860, BESIDE_GALLERY = 130, FAULTS_HEIGHT = 124 };

static const char FIELD[] = "typed scene";

void scene_picker_close(App *app) {
    typed_scene_forget_faults(&app->picker);
    app->picker.is_open = app->picker.records.is_open = false;
}

void scene_picker_open(App *app, const char *id) {
    scene_picker_close(app);
    app->picker = (ScenePicker){.is_open = true, .is_fresh = true};
    text_copy(app->picker.current, sizeof app->picker.current, id);
    Error err;
    if (!thumbnails_open(&app->thumbnails, &err)) session_set_error(&app->session, &err);
}

void scene_picker_open_file(App *app, const char *path) {
    scene_picker_open(app, app->screen == SCREEN_GAME ? app->host.scene->id : "");
    field_set(&app->picker.typed, path);
    app->picker.is_fresh = false;
    app->picker.is_entered = true;
    ui_focus(&app->ui, FIELD);
}

static void tell_progress(App *app, Rect *row, const RoomList *listing) {
    size_t puzzles = 0, solved = 0;
    for (size_t i = 0; i < listing->scenes.count; i++) {
        const Scene *scene = thumbnails_find(&app->thumbnails, listing->scenes.items[i].id).scene;
        if (!scene || !scene_has_goal(scene)) continue;
        puzzles++;
        solved += personal_bests_find(records_solved(app), scene->id) != NULL;
    }
    char text[64];
    snprintf(text, sizeof text, _("%zu of %zu solved"), solved, puzzles);
    ui_label(&app->ui, rect_cut_left(row, 130, GAP), text,
             (TextStyle){TEXT_SMALL, solved ? COLOUR_GOOD : COLOUR_DIM, .bold = true});
}

static void offer_id(App *app, Rect row) {
    Ui *ui = &app->ui;
    ScenePicker *form = &app->picker;
    if (!form->current[0]) return;
    Button copy = {.id = "copy id", form->is_copied ? _("Copied") : _("Copy its id")};
    if (button(ui, rect_cut_right(&row, 96, GAP), copy) ||
        (!ui_has_focus(ui, FIELD) && ui_ctrl_key(ui, SDLK_c)))
        form->is_copied = SDL_SetClipboardText(form->current) == 0;
    TextStyle style = {TEXT_SMALL, COLOUR_ACCENT, .bold = true};
    double width = fmin(ui_measure(ui, form->current, style, 0).width + 1, row.width);
    ui_label(ui, rect_cut_right(&row, width, 0), form->current, style);
}

/* Gives true if the dialog is to close. */
static bool show_foot(App *app, Card *card, const char *scene) {
    Ui *ui = &app->ui;
    ScenePicker *form = &app->picker;
    Rect row = card_row(card, CONTROL_HEIGHT);
    Rect close_box = rect_cut_right(&row, 110, GAP),
         records_box = rect_cut_right(&row, 116, 2 * GAP), open_box = rect_cut_right(&row, 80, GAP);
    form->is_entered |=
        field_edit(ui, row, &form->typed,
                   (TextFieldDef){FIELD, _("Or a puzzle's id, or your file's path (Ctrl+O)"),
                                  MAX_CHAT, false});
    form->is_entered |= button(ui, open_box, (Button){.id = "open", _("Open")});
    bool closes = button(ui, close_box, (Button){.id = "close", _("Close")});
    if (button(ui, records_box, (Button){"boards", _("Records"), .key = BIND_RECORDS}))
        records_open(app, scene);
    typed_scene_show_faults(ui, card, form, FAULTS_HEIGHT - 30);
    return closes || ui_key(ui, SDLK_ESCAPE);
}

/* Ctrl+V is left for the field to take. */
static void go_to_field_if_asked(Ui *ui) {
    SDL_Event event = ui->event;
    if (ui_ctrl_key(ui, SDLK_v))
        ui->event = event;
    else if (!ui_ctrl_key(ui, SDLK_o))
        return;
    ui_focus(ui, FIELD);
}

bool scene_picker_show(App *app, const RoomList *listing, SceneChoice *choice) {
    Ui *ui = &app->ui;
    ScenePicker *form = &app->picker;
    if (!form->is_open) return false;
    if (form->records.is_open) return leaderboard_dialog_show(app, listing, choice);
    double height = fmin(TALLEST, ui->height - 2 * MARGIN);
    Card card = dialog_begin(ui, fmin(WIDEST, ui->width - 2 * MARGIN), height, _("Choose a scene"));
    Rect heading = {card.rest.x + 170, card.frame.y + card.padding, card.rest.width - 170, 28};
    tell_progress(app, &heading, listing);
    offer_id(app, heading);
    go_to_field_if_asked(ui);
    height -= BESIDE_GALLERY + (typed_scene_has_faults(form) ? FAULTS_HEIGHT : 0);
    const ListedScene *listed =
        scene_grid_show(app, rect_cut_top(&card.rest, height - 6, GAP + 2), listing);
    bool closes = show_foot(app, &card, scene_grid_focused_id(app, listing));
    card_end(ui, &card);

    if (listed) *choice = choice_of_id(listed->id);
    bool is_chosen = listed || (form->is_entered && typed_scene_choose(app, listing, choice));
    form->is_entered = false;
    if (is_chosen && difficulty_named(choice->name) < DIFFICULTY_COUNT)
        app->difficulty = difficulty_named(choice->name);
    if (is_chosen || closes) {
        scene_picker_close(app);
        ui_focus(ui, NULL);
    }
    return is_chosen;
}
