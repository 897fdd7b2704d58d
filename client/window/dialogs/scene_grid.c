#include "client/window/dialogs/scene_grid.h"

#include "client/window/screens/scene_picker/apply.h"
#include "client/window/screens/scene_picker/tile.h"

#include <string.h>

enum { TAB_HEIGHT = 28, MIN_TILE_WIDTH = 215, MIN_TILE_HEIGHT = 168, MAX_TABS = 8 };

typedef struct {
    const ListedScene *scenes;
    size_t count, columns, rows_shown;
} Grid;

typedef struct {
    char text[MAX_WIDGET_ID];
} WidgetId;

static WidgetId id_of(const char *sort, const char *name) {
    WidgetId id;
    snprintf(id.text, sizeof id.text, "%s %s", sort, name);
    return id;
}

/* The count if the focus is on no tile. */
static size_t in_focus(const Ui *ui, const RoomList *listing) {
    size_t at = 0;
    while (at < listing->scenes.count &&
           !ui_has_focus(ui, id_of("scene", listing->scenes.items[at].id).text))
        at++;
    return at;
}

const char *scene_grid_focused_id(const App *app, const RoomList *listing) {
    size_t at = in_focus(&app->ui, listing);
    return at < listing->scenes.count ? listing->scenes.items[at].id : app->picker.current;
}

static size_t next_with_initial(Ui *ui, Grid grid, size_t at) {
    for (size_t i = 1; i <= grid.count; i++) {
        size_t index = (at + i) % grid.count;
        int initial = SDL_tolower((unsigned char)grid.scenes[index].title[0]);
        if (initial > ' ' && initial <= 'z' && ui_shortcut(ui, initial)) return index;
    }
    return at;
}

/* Up from the first row and down from the last are left over, to reach the other controls. */
static size_t after_keys(Ui *ui, Grid grid, size_t at) {
    size_t last = grid.count - 1;
    if (ui_key(ui, SDLK_LEFT)) return at > 0 ? at - 1 : last;
    if (ui_key(ui, SDLK_RIGHT)) return at < last ? at + 1 : 0;
    if (at >= grid.columns && ui_key(ui, SDLK_UP)) return at - grid.columns;
    if (at / grid.columns < last / grid.columns && ui_key(ui, SDLK_DOWN))
        return SDL_min(at + grid.columns, last);
    if (ui_key(ui, SDLK_HOME)) return 0;
    if (ui_key(ui, SDLK_END)) return last;
    return next_with_initial(ui, grid, at);
}

static void go_to(App *app, Grid grid, size_t at) {
    size_t row = at / grid.columns, *first = &app->picker.first_row;
    ui_focus(&app->ui, id_of("scene", grid.scenes[at].id).text);
    if (row < *first) *first = row;
    if (row >= *first + grid.rows_shown) *first = row + 1 - grid.rows_shown;
}

/* Each goes to the first scene of its kind. The one that is lit is that of the scene `at`. */
static void kind_tabs(App *app, Rect row, Grid grid, size_t at) {
    Button choices[MAX_TABS];
    WidgetId ids[MAX_TABS];
    size_t starts[MAX_TABS], count = 0, lit = MAX_TABS;
    for (size_t i = 0; i < grid.count && count < MAX_TABS; i++) {
        const char *kind = grid.scenes[i].kind;
        size_t tab = 0;
        while (tab < count && strcmp(grid.scenes[starts[tab]].kind, kind) != 0) tab++;
        if (i == at) lit = tab;
        if (tab < count) continue;
        ids[count] = id_of("kind", kind);
        choices[count] = (Button){.id = ids[count].text, view_heading(kind)};
        starts[count++] = i;
    }
    if (!tabs(&app->ui, row, choices, count, &lit)) return;
    app->picker.first_row = starts[lit] / grid.columns;
    go_to(app, grid, starts[lit]);
}

/* The focus keeps to what can be seen, however the rows were scrolled. */
static size_t follow_keys(App *app, Rect area, Grid grid, const RoomList *listing) {
    Ui *ui = &app->ui;
    ScenePicker *form = &app->picker;
    size_t at = in_focus(ui, listing), first = form->first_row * grid.columns;
    if (form->is_fresh) {
        at = listed_index(listing, form->current) % grid.count;
        go_to(app, grid, at);
        form->is_fresh = false;
    } else if (at < grid.count || !ui->focus) {
        size_t from = at < grid.count ? at : SDL_min(first, grid.count - 1),
               to = after_keys(ui, grid, from);
        if (to != from) go_to(app, grid, at = to);
    }
    size_t before = form->first_row;
    scroll_rows(ui, area, &form->first_row, grid.rows_shown, (grid.count - 1) / grid.columns + 1);
    first = form->first_row * grid.columns;
    if (at == grid.count) return first;
    if (form->first_row != before && (at < first || at >= first + grid.columns * grid.rows_shown))
        go_to(app, grid, at = SDL_min(first + at % grid.columns, grid.count - 1));
    return at;
}

const ListedScene *scene_grid_show(App *app, Rect area, const RoomList *listing) {
    if (listing->scenes.count == 0) return NULL;
    Rect tab_row = rect_cut_top(&area, TAB_HEIGHT, GAP + 2);
    Grid grid = {listing->scenes.items, listing->scenes.count,
                 (size_t)fmax(1, (area.width + GAP) / (MIN_TILE_WIDTH + GAP)),
                 (size_t)fmax(1, (area.height + GAP) / (MIN_TILE_HEIGHT + GAP))};
    kind_tabs(app, tab_row, grid, follow_keys(app, area, grid, listing));
    double across = (area.width + GAP) / (double)grid.columns,
           down = (area.height + GAP) / (double)grid.rows_shown;
    const ListedScene *chosen = NULL;
    size_t first = app->picker.first_row * grid.columns;
    for (size_t i = 0; i < grid.columns * grid.rows_shown && first + i < grid.count; i++) {
        const ListedScene *scene = &grid.scenes[first + i];
        size_t row = i / grid.columns, column = i % grid.columns;
        Rect box = {area.x + across * (double)column, area.y + down * (double)row, across - GAP,
                    down - GAP};
        if (scene_tile(app, box, id_of("scene", scene->id).text, scene,
                       strcmp(scene->id, app->picker.current) == 0))
            chosen = scene;
    }
    return chosen;
}
