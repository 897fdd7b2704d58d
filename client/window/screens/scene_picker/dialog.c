#include "client/window/screens/scene_picker/dialog.h"

#include "client/window/screens/records/records.h"
#include "client/window/screens/scene_picker/grid.h"
#include "client/window/screens/scene_picker/path_field.h"
#include "common/text/unicode.h"

#include <stdio.h>

enum { WIDEST = 1240, TALLEST = 860, BESIDE_GALLERY = 130, FAULTS_HEIGHT = 124 };

static const char FIELD[] = "typed scene";

void chooser_close(App *app) {
    typed_scene_forget_faults(&app->chooser);
    app->chooser.is_open = app->chooser.records.is_open = false;
}

void chooser_open(App *app, const char *id) {
    chooser_close(app);
    app->chooser = (ChooserForm){.is_open = true, .is_fresh = true};
    text_copy(app->chooser.current, sizeof app->chooser.current, id);
    Refusal why;
    if (!album_open(&app->album, &why)) visit_set_problem(&app->visit, &why);
}

void chooser_take_file(App *app, const char *path) {
    chooser_open(app, app->screen == SCREEN_GAME ? app->theatre.scene->id : "");
    field_set(&app->chooser.typed, path);
    app->chooser.is_fresh = false;
    app->chooser.is_entered = true;
    ui_focus(&app->ui, FIELD);
}

static void tell_progress(App *app, Rect *row, const Listing *listing) {
    size_t puzzles = 0, solved = 0;
    for (size_t i = 0; i < listing->scenes.count; i++) {
        const Scene *scene = album_page(&app->album, listing->scenes.items[i].id).scene;
        if (!scene || !scene_has_goal(scene)) continue;
        puzzles++;
        solved += bests_find(records_solved(app), scene->id) != NULL;
    }
    char text[64];
    snprintf(text, sizeof text, _("%zu of %zu solved"), solved, puzzles);
    ui_label(&app->ui, rect_cut_left(row, 130, GAP), text,
             (Style){TEXT_SMALL, solved ? GOOD : INK_SOFT, .bold = true});
}

static void offer_id(App *app, Rect row) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    if (!form->current[0]) return;
    Button copy = {.id = "copy id", form->is_copied ? _("Copied") : _("Copy its id")};
    if (button(ui, rect_cut_right(&row, 96, GAP), copy) ||
        (!ui_has_focus(ui, FIELD) && ui_chord(ui, SDLK_c)))
        form->is_copied = SDL_SetClipboardText(form->current) == 0;
    Style style = {TEXT_SMALL, ACCENT, .bold = true};
    double width = fmin(ui_measure(ui, form->current, style, 0).width + 1, row.width);
    ui_label(ui, rect_cut_right(&row, width, 0), form->current, style);
}

/* Gives true if the dialog is to close. */
static bool show_foot(App *app, Card *card, const char *scene) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    Rect row = card_row(card, CONTROL_HEIGHT);
    Rect close_box = rect_cut_right(&row, 110, GAP),
         records_box = rect_cut_right(&row, 116, 2 * GAP), open_box = rect_cut_right(&row, 80, GAP);
    form->is_entered |= field_edit(
        ui, row, &form->typed,
        (FieldSpec){FIELD, _("Or a puzzle's id, or your file's path (Ctrl+O)"), MAX_CHAT, false});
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
    if (ui_chord(ui, SDLK_v))
        ui->event = event;
    else if (!ui_chord(ui, SDLK_o))
        return;
    ui_focus(ui, FIELD);
}

bool chooser_dialog(App *app, const Listing *listing, SceneChoice *choice) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    if (!form->is_open) return false;
    if (form->records.is_open) return records_dialog(app, listing, choice);
    double height = fmin(TALLEST, ui->height - 2 * MARGIN);
    Card card = dialog_begin(ui, fmin(WIDEST, ui->width - 2 * MARGIN), height, _("Choose a scene"));
    Rect heading = {card.rest.x + 170, card.frame.y + card.padding, card.rest.width - 170, 28};
    tell_progress(app, &heading, listing);
    offer_id(app, heading);
    go_to_field_if_asked(ui);
    height -= BESIDE_GALLERY + (typed_scene_has_faults(form) ? FAULTS_HEIGHT : 0);
    const ListedScene *listed =
        gallery_show(app, rect_cut_top(&card.rest, height - 6, GAP + 2), listing);
    bool closes = show_foot(app, &card, gallery_scene_in_focus(app, listing));
    card_end(ui, &card);

    if (listed) *choice = choice_of_id(listed->id);
    bool is_chosen = listed || (form->is_entered && typed_scene_choose(app, listing, choice));
    form->is_entered = false;
    if (is_chosen && difficulty_named(choice->name) < DIFFICULTY_COUNT)
        app->difficulty = difficulty_named(choice->name);
    if (is_chosen || closes) {
        chooser_close(app);
        ui_focus(ui, NULL);
    }
    return is_chosen;
}
