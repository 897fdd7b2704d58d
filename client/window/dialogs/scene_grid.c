#include "client/window/dialogs/scene_grid.h"

#include "client/core/text/race.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"
#include "client/window/views/host.h"
#include "common/kinds/crossing/generator/daily.h"

#include <ctype.h>
#include <string.h>

enum { TILE_TEXT_HEIGHT = 90, SMALL = 11, INSET = 8, PIP = 7, BADGE_HEIGHT = 20 };
enum { MIN_SUMMARY = 24, LONG_SUMMARY = 90 };

size_t listed_scene_index(const RoomList *list, const char *id) {
    size_t i = 0;
    while (i < list->scenes.count && strcmp(list->scenes.items[i].id, id) != 0) i++;
    return i;
}

const char *difficulty_label(Difficulty difficulty) {
    static const char *const labels[] = {N_("Easy"), N_("Medium"), N_("Hard")};
    return _(labels[difficulty]);
}

/* One tile. */

/* Appends the start of a description: its first sentence, or first two if that is very short. A
 * long sentence is cut at its colon. */
static void append_summary(const char *description, Buffer *out) {
    static const char *const stops[] = {". ", "? ", "。", "？", ": ", "："};
    size_t size = strlen(description), stop_size = 0;
    for (size_t i = 0; i < COUNT_OF(stops) && size > MIN_SUMMARY; i++) {
        bool is_clause = i >= COUNT_OF(stops) - 2;
        const char *stop = strstr(description + MIN_SUMMARY, stops[i]);
        if (!stop || (size_t)(stop - description) >= size || (is_clause && size < LONG_SUMMARY))
            continue;
        size = (size_t)(stop - description);
        stop_size = is_clause ? 0 : strcspn(stops[i], " ");
    }
    buffer_printf(out, "%.*s%s", (int)(size + stop_size), description,
                  description[size] && !stop_size ? _(".") : "");
}

static void describe_scene(const ListedScene *listed, Thumbnail thumbnail, Buffer *out) {
    if (thumbnail.scene)
        append_summary(translate_scene_text(thumbnail.scene->description), out);
    else if (strcmp(listed->id, DAILY_ID) == 0)
        buffer_append_text(out, _("The same new crossing for everyone, with a board of its own."));
    else if (thumbnail.difficulty < DIFFICULTY_COUNT)
        buffer_append_text(out, _("A crossing that is made up on the spot, and can be solved."));
    else
        buffer_append_text(out, _("One of this server's own scenes."));
}

/* A scene that is generated or not shipped has no picture of its own. It gets a label, over the
 * default scene's picture if it is a crossing. */
static void draw_picture(SceneGrid *grid, Rect box, const ListedScene *listed,
                         Thumbnail thumbnail) {
    Ui *ui = grid->ui;
    const char *id = thumbnail.scene ? listed->id : DEFAULT_SCENE;
    bool has_image = thumbnail.scene || strcmp(listed->kind, "crossing") == 0;
    unsigned image = has_image ? thumbnails_find(grid->thumbnails, id).texture : 0;
    thumbnails_request(grid->thumbnails, id);
    uint32_t tint = !image ? COLOUR_BORDER : thumbnail.scene ? WHITE : 0x6C8794FF;
    ui_shape(ui, (Shape2d){box, tint, .radius = CORNER_RADIUS - 3, .texture = image,
                           .form = image ? FORM_PICTURE : FORM_BOX});
    if (image) ui_report_area(ui, "pictures", box);
    if (thumbnail.scene) return;
    const char *label = strcmp(listed->id, DAILY_ID) == 0 ? _("Today")
                        : thumbnail.difficulty < DIFFICULTY_COUNT
                            ? &"???"[DIFFICULTY_HARD - thumbnail.difficulty]
                            : view_heading(listed->kind);
    ui_label(ui, box, label,
             (TextStyle){TEXT_LARGE, image ? WHITE : COLOUR_DIM, true, true, .lines = 2});
}

/* The badge of an unranked win is hollow, so that the two differ by more than colour. */
static void draw_best(Ui *ui, Rect image, const PersonalBest *best) {
    Buffer text = {0};
    buffer_append_text(&text, "✓ ");
    describe_race_time(best->ticks, &text);
    TextStyle style = bold_centred(SMALL, best->is_ranked ? WHITE : COLOUR_GOOD);
    double width = ui_measure(ui, buffer_text(&text), style, 0).width + 2 * INSET;
    Rect badge = {image.x + image.width - width - 4, image.y + 4, width, BADGE_HEIGHT};
    ui_box(ui, badge, best->is_ranked ? COLOUR_GOOD : WHITE, BADGE_HEIGHT / 2.0);
    ui_label(ui, badge, buffer_text(&text), style);
    buffer_free(&text);
}

static void draw_facts(Ui *ui, Rect row, Thumbnail thumbnail) {
    TextStyle style = bold_style(SMALL, COLOUR_ACCENT);
    uint32_t players = thumbnail.scene ? scene_min_players(thumbnail.scene) : 0;
    if (players > 1) label_at_right(ui, &row, 0, FORMAT(_("%u players"), players), style);
    if (thumbnail.scene && !scene_has_goal(thumbnail.scene)) ui_label(ui, row, _("Sandbox"), style);
    if (thumbnail.difficulty == DIFFICULTY_COUNT) return;
    for (Difficulty pip = 0; pip < DIFFICULTY_COUNT; pip++) {
        Rect dot = {rect_cut_left(&row, PIP, 2).x, row.y + (row.height - PIP) / 2, PIP, PIP};
        ui_shape(ui, (Shape2d){dot, COLOUR_ACCENT, PIP / 2.0,
                               .outline = pip <= thumbnail.difficulty ? 0 : 1});
    }
    rect_cut_left(&row, 0, 3);
    ui_label(ui, row, difficulty_label(thumbnail.difficulty), style);
}

/* Returns true if the tile was pressed. */
static bool scene_tile(SceneGrid *grid, Rect box, const ListedScene *listed) {
    bool is_current = strcmp(listed->id, grid->current) == 0;
    Ui *ui = grid->ui;
    Thumbnail thumbnail = thumbnails_find(grid->thumbnails, listed->id);
    ui_box(ui, box, ui_is_hovered(ui, box) ? COLOUR_BUTTON_HOVER : WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box, is_current ? COLOUR_ACCENT : COLOUR_BORDER, CORNER_RADIUS,
                           .outline = is_current ? 2.5 : 1});
    Rect rest = rect_grown(box, -4), image = rect_cut_top(&rest, box.height - TILE_TEXT_HEIGHT, 3);
    draw_picture(grid, image, listed, thumbnail);
    const PersonalBest *best = personal_bests_find(grid->solved, listed->id);
    if (best) draw_best(ui, image, best);

    rest = (Rect){rest.x + 4, rest.y, rest.width - INSET, rest.height};
    ui_text(ui, rect_cut_top(&rest, 18, 0), translate_scene_text(listed->title),
            bold_style(TEXT_SMALL, COLOUR_TEXT));
    Buffer line = {0};
    describe_scene(listed, thumbnail, &line);
    ui_text(ui, rect_cut_top(&rest, rest.height - 16, 0), buffer_text(&line), dim_style(SMALL, 3));
    buffer_free(&line);
    draw_facts(ui, rest, thumbnail);
    return pressable(ui, FORMAT("scene %s", listed->id), box);
}

/* The grid of tiles. */

enum { TAB_HEIGHT = 28, MIN_TILE_WIDTH = 215, MIN_TILE_HEIGHT = 168, MAX_TABS = 8 };

typedef struct {
    const ListedScene *scenes;
    size_t count, columns, rows_shown;
} GridLayout;

/* Returns the number of scenes if no tile has the focus. */
static size_t focused_index(const Ui *ui, const RoomList *list) {
    size_t at = 0;
    while (at < list->scenes.count &&
           !ui_has_focus(ui, FORMAT("scene %s", list->scenes.items[at].id)))
        at++;
    return at;
}

const char *scene_grid_focused_id(const SceneGrid *grid, const RoomList *list) {
    size_t at = focused_index(grid->ui, list);
    return at < list->scenes.count ? list->scenes.items[at].id : grid->current;
}

static size_t next_with_initial(Ui *ui, GridLayout layout, size_t at) {
    for (size_t i = 1; i <= layout.count; i++) {
        size_t index = (at + i) % layout.count;
        int initial = tolower((unsigned char)layout.scenes[index].title[0]);
        if (initial > ' ' && initial <= 'z' && ui_shortcut(ui, initial)) return index;
    }
    return at;
}

/* Returns the tile that a key moves to. Up in the first row and Down in the last are not consumed,
 * so that they move the focus to the other controls. */
static size_t index_after_key(Ui *ui, GridLayout layout, size_t at) {
    size_t last = layout.count - 1;
    if (ui_key(ui, KEY_LEFT)) return at > 0 ? at - 1 : last;
    if (ui_key(ui, KEY_RIGHT)) return at < last ? at + 1 : 0;
    if (at >= layout.columns && ui_key(ui, KEY_UP)) return at - layout.columns;
    if (at / layout.columns < last / layout.columns && ui_key(ui, KEY_DOWN))
        return min_size(at + layout.columns, last);
    if (ui_key(ui, KEY_HOME)) return 0;
    if (ui_key(ui, KEY_END)) return last;
    return next_with_initial(ui, layout, at);
}

static void focus_tile(SceneGrid *grid, GridLayout layout, size_t at) {
    size_t row = at / layout.columns, *first = &grid->first_row;
    ui_focus(grid->ui, FORMAT("scene %s", layout.scenes[at].id));
    if (row < *first) *first = row;
    if (row >= *first + layout.rows_shown) *first = row + 1 - layout.rows_shown;
}

/* A tab jumps to the first scene of its kind. The tab of the scene at index `at` is highlighted. */
static void kind_tabs(SceneGrid *grid, Rect row, GridLayout layout, size_t at) {
    Button choices[MAX_TABS];
    char ids[MAX_TABS][MAX_WIDGET_ID];
    size_t starts[MAX_TABS], count = 0, selected = MAX_TABS;
    for (size_t i = 0; i < layout.count && count < MAX_TABS; i++) {
        const char *kind = layout.scenes[i].kind;
        size_t tab = 0;
        while (tab < count && strcmp(layout.scenes[starts[tab]].kind, kind) != 0) tab++;
        if (i == at) selected = tab;
        if (tab < count) continue;
        snprintf(ids[count], sizeof ids[count], "kind %s", kind);
        choices[count] = (Button){.id = ids[count], view_heading(kind)};
        starts[count++] = i;
    }
    if (!tabs(grid->ui, row, choices, count, &selected)) return;
    grid->first_row = starts[selected] / layout.columns;
    focus_tile(grid, layout, starts[selected]);
}

/* Handles keys and scrolling, and keeps the focus on a visible tile. Returns the index of the
 * focused tile, or else of the first visible one. */
static size_t update_focus(SceneGrid *grid, Rect area, GridLayout layout, const RoomList *list) {
    size_t at = focused_index(grid->ui, list), first = grid->first_row * layout.columns;
    if (grid->needs_focus) {
        at = listed_scene_index(list, grid->current) % layout.count;
        focus_tile(grid, layout, at);
        grid->needs_focus = false;
    } else if (at < layout.count || !grid->ui->focus) {
        size_t from = at < layout.count ? at : min_size(first, layout.count - 1),
               to = index_after_key(grid->ui, layout, from);
        if (to != from) focus_tile(grid, layout, at = to);
    }
    size_t before = grid->first_row;
    scroll_rows(grid->ui, area, &grid->first_row, layout.rows_shown,
                (layout.count - 1) / layout.columns + 1);
    first = grid->first_row * layout.columns;
    if (at == layout.count) return first;
    if (grid->first_row != before &&
        (at < first || at >= first + layout.columns * layout.rows_shown))
        focus_tile(grid, layout, at = min_size(first + at % layout.columns, layout.count - 1));
    return at;
}

const ListedScene *scene_grid_show(SceneGrid *grid, Rect area, const RoomList *list) {
    if (list->scenes.count == 0) return NULL;
    Rect tab_row = rect_cut_top(&area, TAB_HEIGHT, GAP + 2);
    GridLayout layout = {list->scenes.items, list->scenes.count,
                         (size_t)fmax(1, (area.width + GAP) / (MIN_TILE_WIDTH + GAP)),
                         (size_t)fmax(1, (area.height + GAP) / (MIN_TILE_HEIGHT + GAP))};
    kind_tabs(grid, tab_row, layout, update_focus(grid, area, layout, list));
    double column_pitch = (area.width + GAP) / (double)layout.columns,
           row_pitch = (area.height + GAP) / (double)layout.rows_shown;
    const ListedScene *chosen = NULL;
    size_t first = grid->first_row * layout.columns;
    for (size_t i = 0; i < layout.columns * layout.rows_shown && first + i < layout.count; i++) {
        const ListedScene *scene = &layout.scenes[first + i];
        size_t row = i / layout.columns, column = i % layout.columns;
        Rect box = {area.x + column_pitch * (double)column, area.y + row_pitch * (double)row,
                    column_pitch - GAP, row_pitch - GAP};
        if (scene_tile(grid, box, scene)) chosen = scene;
    }
    return chosen;
}
