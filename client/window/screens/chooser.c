#include "client/window/screens/chooser.h"

#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { HEADING_WIDTH = 128, CELL_WIDTH = 196, CELL_HEIGHT = 32, ROW = CELL_HEIGHT + 9 };
enum { SIDES = 44, BESIDE_ROWS = 136, MOST_COLUMNS = 4 };

typedef struct {
    const ListedScene *scenes;
    size_t count, columns;
} Grid;

size_t listed_index(const Listing *listing, const char *id) {
    size_t i = 0;
    while (i < listing->scenes.count && strcmp(listing->scenes.items[i].id, id) != 0) i++;
    return i;
}

void chooser_open(App *app, const char *id) {
    app->chooser = (ChooserForm){.is_open = true, .is_fresh = true};
    text_copy(app->chooser.current, sizeof app->chooser.current, id);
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
            if (button(ui, rect_cut_left(&row, CELL_WIDTH - GAP, GAP), spec))
                chosen = &grid.scenes[at];
        }
    }
    return chosen;
}

const ListedScene *chooser_dialog(App *app, const Listing *listing) {
    Ui *ui = &app->ui;
    ChooserForm *form = &app->chooser;
    if (!form->is_open) return NULL;
    double across = floor((ui->width - 2 * MARGIN - SIDES - HEADING_WIDTH) / CELL_WIDTH);
    Grid grid = {listing->scenes.items, listing->scenes.count,
                 (size_t)clamped(across, 1, MOST_COLUMNS)};
    size_t rows = grid.count > 0 ? row_of(grid, grid.count - 1) + 1 : 0;
    size_t shown =
        (size_t)fmin(fmax((ui->height - 2 * MARGIN - BESIDE_ROWS) / ROW, 1), (double)rows);
    size_t current = listed_index(listing, form->current);
    Card card = dialog_begin(ui, SIDES + HEADING_WIDTH + (double)grid.columns * CELL_WIDTH - GAP,
                             BESIDE_ROWS + (double)shown * ROW, "Choose a scene");
    Rect area = rect_cut_top(&card.rest, (double)shown * ROW, 0);
    if (grid.count > 0) follow_keys(app, grid, current, shown);
    scroll_rows(ui, area, &form->first_row, shown, rows);
    const ListedScene *chosen = show_rows(app, grid, area, current);

    Rect foot = card_row(&card, CONTROL_HEIGHT);
    bool closes = button(ui, rect_cut_right(&foot, 110, GAP), (Button){.id = "close", "Close"}) ||
                  ui_key(ui, SDLK_ESCAPE);
    ui_label(ui, foot, "Easier ones come first. The arrows or a first letter move; Enter chooses.",
             (Style){TEXT_SMALL, INK_SOFT, .lines = 2});
    card_end(ui, &card);
    form->is_open = !chosen && !closes;
    if (!form->is_open) ui_focus(ui, NULL);
    return chosen;
}
