#include "client/window/screens/chooser.h"

#include "client/window/screens/records/records.h"
#include "client/window/screens/typed_scene.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { HEADING_WIDTH = 128, CELL_WIDTH = 196, CELL_HEIGHT = 32, ROW = CELL_HEIGHT + 9 };
enum { SIDES = 44, BESIDE_ROWS = 158, MOST_COLUMNS = 4, FAULTS_HEIGHT = 3 * ROW };

static const char FIELD[] = "typed scene";

typedef struct {
    const ListedScene *scenes;
    size_t count, columns;
} Grid;

void chooser_close(App *app) {
    typed_scene_forget_faults(&app->chooser);
    app->chooser.is_open = app->chooser.records.is_open = false;
}

void chooser_open(App *app, const char *id) {
    chooser_close(app);
    app->chooser = (ChooserForm){.is_open = true, .is_fresh = true};
    text_copy(app->chooser.current, sizeof app->chooser.current, id);
}

void chooser_take_file(App *app, const char *path) {
    chooser_open(app, app->screen == SCREEN_GAME ? app->theatre.scene->id : "");
    field_set(&app->chooser.typed, path);
    app->chooser.is_fresh = false;
    app->chooser.is_entered = true;
    ui_focus(&app->ui, FIELD);
}

static bool begins_group(Grid grid, size_t index) {
    return index == 0 || strcmp(grid.scenes[index].kind, grid.scenes[index - 1].kind) != 0;
}

/* The first scene of the row after the one that begins here. */
static size_t next_row(Grid grid, size_t start) {
    size_t end = start + 1;
    while (end < grid.count && end - start < grid.columns && !begins_group(grid, end)) end++;
    return end;
}

static size_t row_start(Grid grid, size_t row) {
    size_t start = 0;
    for (; row > 0 && start < grid.count; row--) start = next_row(grid, start);
    return start < grid.count ? start : grid.count;
}

static size_t row_of(Grid grid, size_t index) {
    size_t row = 0;
    for (size_t end = next_row(grid, 0); end <= index; end = next_row(grid, end)) row++;
    return row;
}

static size_t in_row(Grid grid, size_t row, size_t column) {
    size_t start = row_start(grid, row), last = next_row(grid, start) - 1;
    return start + column < last ? start + column : last;
}

static size_t next_with_initial(Ui *ui, Grid grid, size_t at) {
    for (size_t i = 1; i <= grid.count; i++) {
        size_t index = (at + i) % grid.count;
        int initial = SDL_tolower((unsigned char)grid.scenes[index].title[0]);
        if (initial > ' ' && initial <= 'z' && !ui->key_repeats && ui_key(ui, initial))
            return index;
    }
    return at;
}

static size_t after_keys(Ui *ui, Grid grid, size_t at) {
    size_t last = grid.count - 1, row = row_of(grid, at), column = at - row_start(grid, row);
    if (ui_key(ui, SDLK_LEFT)) return at > 0 ? at - 1 : last;
    if (ui_key(ui, SDLK_RIGHT)) return at < last ? at + 1 : 0;
    if (ui_key(ui, SDLK_UP)) return row > 0 ? in_row(grid, row - 1, column) : at;
    if (ui_key(ui, SDLK_DOWN)) return row < row_of(grid, last) ? in_row(grid, row + 1, column) : at;
    if (ui_key(ui, SDLK_HOME)) return 0;
    return ui_key(ui, SDLK_END) ? last : next_with_initial(ui, grid, at);
}

static const char *widget_id(const ListedScene *scene, char id[LONGEST_WIDGET_ID]) {
    snprintf(id, LONGEST_WIDGET_ID, "scene %s", scene->id);
    return id;
}

/* The keys move the focus, and the rows scroll to keep it in view. */
static void follow_keys(App *app, Grid grid, size_t current, size_t rows_shown) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    char id[LONGEST_WIDGET_ID];
    size_t at = current < grid.count ? current : 0;
    for (size_t i = 0; i < grid.count && !form->is_fresh; i++)
        if (ui_has_focus(ui, widget_id(&grid.scenes[i], id))) at = i;
    size_t moved_to = after_keys(ui, grid, at), row = row_of(grid, moved_to);
    if (moved_to == at && !form->is_fresh) return;
    form->is_fresh = false;
    ui_focus(ui, widget_id(&grid.scenes[moved_to], id));
    if (row < form->first_row) form->first_row = row;
    if (row >= form->first_row + rows_shown) form->first_row = row + 1 - rows_shown;
}

static const ListedScene *show_rows(App *app, Grid grid, Rect area, size_t current) {
    Ui *ui = &app->ui;
    const ListedScene *chosen = NULL;
    size_t top = row_start(grid, app->chooser.first_row);
    for (size_t at = top; at < grid.count && area.height >= CELL_HEIGHT;) {
        Rect row = rect_cut_top(&area, CELL_HEIGHT, ROW - CELL_HEIGHT);
        if (at != top && begins_group(grid, at))
            ui_box(ui, (Rect){row.x, row.y - 4, row.width, 1}, RULE, 0);
        Rect heading = rect_cut_left(&row, HEADING_WIDTH - GAP, GAP);
        if (at == top || begins_group(grid, at))
            ui_label(ui, heading, view_heading(grid.scenes[at].kind),
                     (Style){TEXT_SMALL, ACCENT, .bold = true, .lines = 2});
        for (size_t end = next_row(grid, at); at < end; at++) {
            char id[LONGEST_WIDGET_ID];
            Button spec = {widget_id(&grid.scenes[at], id), grid.scenes[at].title,
                           .primary = at == current};
            Rect cell = rect_cut_left(&row, CELL_WIDTH - GAP, GAP);
            if (button(ui, cell, spec)) chosen = &grid.scenes[at];
            records_mark(app, cell, grid.scenes[at].id);
        }
    }
    return chosen;
}

static bool is_with_control(const Ui *ui, SDL_Keycode key) {
    const SDL_KeyboardEvent *pressed = &ui->event.key;
    return ui->event.type == SDL_KEYDOWN && pressed->keysym.mod & KMOD_CTRL &&
           (pressed->keysym.sym == key ||
            (int)pressed->keysym.scancode == SDL_SCANCODE_A + (key - SDLK_a));
}

/* In the row of the dialog's title. */
static void offer_id(App *app, const Card *card) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    if (!form->current[0]) return;
    Rect row = {card->rest.x + 170, card->frame.y + card->padding - 2, card->rest.width - 170, 28};
    Button copy = {.id = "copy id", form->is_copied ? "Copied" : "Copy its id"};
    if (button(ui, rect_cut_right(&row, 96, GAP), copy) ||
        (is_with_control(ui, SDLK_c) && ui_key(ui, SDLK_c)))
        form->is_copied = SDL_SetClipboardText(form->current) == 0;
    Style style = {TEXT_SMALL, ACCENT, .bold = true};
    double width = fmin(ui_measure(ui, form->current, style, 0).width + 1, row.width);
    ui_label(ui, rect_cut_right(&row, width, 0), form->current, style);
}

/* The scene that the keys are at, or else the current one. */
static const char *scene_in_focus(const App *app, Grid grid) {
    char id[LONGEST_WIDGET_ID];
    for (size_t i = 0; i < grid.count; i++)
        if (ui_has_focus(&app->ui, widget_id(&grid.scenes[i], id))) return grid.scenes[i].id;
    return app->chooser.current;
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
        (FieldSpec){FIELD, "Or a puzzle's id, or the path of your own file", MAX_CHAT, false});
    form->is_entered |= button(ui, open_box, (Button){.id = "open", "Open"});
    bool closes = button(ui, close_box, (Button){.id = "close", "Close"});
    if (button(ui, records_box, (Button){"boards", "Records", .key = SDLK_F8}))
        records_open(app, scene);
    typed_scene_show_faults(ui, card, form, FAULTS_HEIGHT - 30);
    card_text(ui, card,
              "Easier ones come first. Arrows or a first letter move; Enter chooses. Ctrl+O goes "
              "to the box.",
              (Style){TEXT_SMALL, INK_SOFT, .lines = 1});
    return closes || ui_key(ui, SDLK_ESCAPE);
}

static const ListedScene *show_list(App *app, Card *card, Grid grid, size_t shown, size_t current) {
    Ui *ui = &app->ui;
    Rect area = rect_cut_top(&card->rest, (double)shown * ROW, 0);
    if (grid.count == 0) return NULL;
    if (is_with_control(ui, SDLK_v) || is_with_control(ui, SDLK_o)) ui_focus(ui, FIELD);
    if (ui_has_focus(ui, FIELD) && ui_key(ui, SDLK_UP)) app->chooser.is_fresh = true;
    if (!ui_has_focus(ui, FIELD) || app->chooser.is_fresh) follow_keys(app, grid, current, shown);
    scroll_rows(ui, area, &app->chooser.first_row, shown, row_of(grid, grid.count - 1) + 1);
    return show_rows(app, grid, area, current);
}

bool chooser_dialog(App *app, const Listing *listing, SceneChoice *choice) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    if (!form->is_open) return false;
    if (form->records.is_open) return records_dialog(app, listing, choice);
    double across = floor((ui->width - 2 * MARGIN - SIDES - HEADING_WIDTH) / CELL_WIDTH);
    Grid grid = {listing->scenes.items, listing->scenes.count,
                 (size_t)clamped(across, 1, MOST_COLUMNS)};
    size_t rows = grid.count > 0 ? row_of(grid, grid.count - 1) + 1 : 0;
    double beside = BESIDE_ROWS + (typed_scene_has_faults(form) ? FAULTS_HEIGHT : 0);
    size_t shown = (size_t)fmin(fmax((ui->height - 2 * MARGIN - beside) / ROW, 1), (double)rows);
    Card card = dialog_begin(ui, SIDES + HEADING_WIDTH + (double)grid.columns * CELL_WIDTH - GAP,
                             beside + (double)shown * ROW, "Choose a scene");
    offer_id(app, &card);
    const ListedScene *listed =
        show_list(app, &card, grid, shown, listed_index(listing, form->current));
    bool closes = show_foot(app, &card, scene_in_focus(app, grid));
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
