#include "client/window/dialogs/scene_grid.h"

#include "client/window/ui/labels.h"
#include "common/kinds/crossing/generator/daily.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_GAP = 12, MIN_TILE_WIDTH = 200, MIN_PHONE_TILE_WIDTH = 136, MAX_GROUPS = 12 };
enum { INSET = 10, FACTS_HEIGHT = 18, HEADING_HEIGHT = 40, BADGE_SIZE = 48 };
/* After this many tiles, those below the view are not measured, since a host may list thousands. */
enum { ALWAYS_MEASURED = 64 };

static const double PICTURE_ASPECT = 1.6;
static const TextStyle TITLE_STYLE = {TEXT_SMALL, COLOUR_TEXT, true, .lines = MAX_LINES};

/* The entries, and where their tiles are in this pass. */
typedef struct {
    const GalleryEntry *entries;
    Rect *boxes;
    size_t count;
    const ScrollArea *scroll;
} GridLayout;

const char *difficulty_label(Difficulty difficulty) {
    static const char *const labels[] = {N_("Easy"), N_("Medium"), N_("Hard")};
    return _(labels[difficulty]);
}

/* One tile. */

static bool is_daily(const GalleryEntry *entry) {
    return strcmp(entry->listed->id, DAILY_ID) == 0;
}

/* Two hosts may give one id to different scenes, so such a scene must be solved on this server. */
static int stars_of(const SceneGrid *grid, const GalleryEntry *entry) {
    int stars = progress_stars(grid->progress, entry->listed->id);
    if (!gallery_entry_is_hosted(entry)) return stars;
    if (!personal_bests_find(grid->bests, entry->listed->id)) return 0;
    return stars > 0 ? stars : 1;
}

static bool can_earn_stars(const GalleryEntry *entry) {
    return entry->thumbnail.scene ? scene_has_goal(entry->thumbnail.scene) : is_daily(entry);
}

static void draw_badge(Ui *ui, Rect picture, const GalleryEntry *entry) {
    Rect badge = rect_centred(picture, BADGE_SIZE, BADGE_SIZE);
    ui_box(ui, badge, COLOUR_CARD, BADGE_SIZE / 2.0);
    if (entry->thumbnail.difficulty < DIFFICULTY_COUNT)
        ui_label(ui, badge, &"???"[DIFFICULTY_HARD - entry->thumbnail.difficulty],
                 bold_centred(TEXT_HEADING, COLOUR_ACCENT));
    else
        icon_draw(ui, is_daily(entry) ? ICON_CALENDAR : ICON_FLAG, rect_grown(badge, -INSET),
                  COLOUR_ACCENT);
}

static void draw_players_tag(Ui *ui, Rect picture, uint32_t players) {
    const char *text = FORMAT(_("%u players"), players);
    TextStyle style = bold_centred(TEXT_TINY, COLOUR_ACCENT);
    Rect words = ui_measure(ui, text, style, 0);
    Rect tag = {picture.x + GAP, picture.y + GAP, words.width + 2 * GAP, words.height + GAP / 2.0};
    ui_box(ui, tag, COLOUR_CARD, tag.height / 2);
    ui_label(ui, tag, text, style);
}

/* A scene that is generated or not shipped has no picture of its own. It gets a badge, over the
 * default scene's picture if it is a crossing. */
static void draw_picture(SceneGrid *grid, Rect box, const GalleryEntry *entry) {
    Ui *ui = grid->ui;
    const Scene *scene = entry->thumbnail.scene;
    const char *id = scene ? scene->id : DEFAULT_SCENE;
    bool has_image = scene || strcmp(entry->listed->kind, "crossing") == 0;
    unsigned image = has_image ? thumbnails_find(grid->thumbnails, id).texture : 0;
    if (has_image && !image) {
        thumbnails_request(grid->thumbnails, id);
        ui_animate(ui);
    }
    uint32_t tint = image ? WHITE : COLOUR_CHOSEN;
    ui_shape(ui, (Shape2d){box, tint, .radius = CORNER_RADIUS - 3, .texture = image,
                           .form = image ? FORM_PICTURE : FORM_BOX});
    if (image) ui_report_area(ui, "pictures", box);
    if (!scene) draw_badge(ui, box, entry);
    if (scene && scene_min_players(scene) > 1) draw_players_tag(ui, box, scene_min_players(scene));
}

static void draw_tile(SceneGrid *grid, Rect box, const GalleryEntry *entry, int stars) {
    Ui *ui = grid->ui;
    bool is_current = strcmp(entry->listed->id, grid->current) == 0;
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box, is_hovered ? COLOUR_BUTTON_HOVER : WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box, is_current ? COLOUR_ACCENT : COLOUR_BUTTON, CORNER_RADIUS,
                           .outline = is_current ? 2.5 : 1});
    Rect rest = box;
    draw_picture(grid, rect_grown(rect_cut_top(&rest, box.width / PICTURE_ASPECT, 0), -4), entry);
    rest = rect_centred(rest, rest.width - 2 * INSET, rest.height - GAP);
    ui_text(ui, rest, translate_scene_text(entry->listed->title), TITLE_STYLE);
    rect_cut_bottom(&rest, GAP / 2.0, 0);
    Rect facts = rect_cut_bottom(&rest, FACTS_HEIGHT, 0);
    if (stars > 0 || can_earn_stars(entry))
        stars_draw(ui, rect_cut_left(&facts, FACTS_HEIGHT * (MAX_STARS + 0.25), 0), stars,
                   MAX_STARS);
    if (entry->thumbnail.scene && entry->thumbnail.difficulty < DIFFICULTY_COUNT)
        label_at_right(ui, &facts, 0, difficulty_label(entry->thumbnail.difficulty),
                       dim_style(TEXT_TINY, 1));
}

static void append_spoken(const GalleryEntry *entry, int stars, Buffer *out) {
    const Scene *scene = entry->thumbnail.scene;
    buffer_append_text(out, translate_scene_text(entry->listed->title));
    if (scene && entry->thumbnail.difficulty < DIFFICULTY_COUNT)
        buffer_printf(out, ", %s", difficulty_label(entry->thumbnail.difficulty));
    if (scene && scene_min_players(scene) > 1)
        buffer_printf(out, ", %s", FORMAT(_("%u players"), scene_min_players(scene)));
    if (stars > 0) buffer_printf(out, ", %s", FORMAT(_("%d of %d stars"), stars, MAX_STARS));
}

/* A tile that is out of sight is not drawn, but Tab and a screen reader can reach it. */
static bool tile_is_pressed(SceneGrid *grid, Rect box, const GalleryEntry *entry) {
    Ui *ui = grid->ui;
    int stars = stars_of(grid, entry);
    if (rects_overlap(box, ui->clip)) draw_tile(grid, box, entry, stars);
    if (stars > 0)
        cJSON_AddNumberToObject(cJSON_GetObjectItem(ui->report, "stars"), entry->listed->id, stars);
    Buffer spoken = {0};
    append_spoken(entry, stars, &spoken);
    bool is_pressed =
        control_is_pressed(ui, (Widget){WIDGET_BUTTON, box, FORMAT("scene %s", entry->listed->id),
                                        .label = buffer_text(&spoken)});
    buffer_free(&spoken);
    return is_pressed;
}

/* Groups and rows. */

static size_t end_of_group(GridLayout layout, size_t first) {
    size_t end = first;
    while (end < layout.count && layout.entries[end].group == layout.entries[first].group) end++;
    return end;
}

static void group_heading(SceneGrid *grid, Card *card, GridLayout layout, size_t first) {
    size_t puzzles = 0, solved = 0;
    for (size_t i = first, end = end_of_group(layout, first); i < end; i++) {
        if (!layout.entries[i].thumbnail.scene || !can_earn_stars(&layout.entries[i])) continue;
        puzzles++;
        solved += stars_of(grid, &layout.entries[i]) > 0;
    }
    Rect row = rect_cut_top(&card->rest, HEADING_HEIGHT, 0);
    ui_label(grid->ui, row, gallery_entry_heading(&layout.entries[first]),
             heading_style(TEXT_BODY, COLOUR_ACCENT));
    if (solved > 0)
        label_at_right(grid->ui, &row, 0, FORMAT(_("%zu of %zu solved"), solved, puzzles),
                       dim_style(TEXT_SMALL, 1));
}

/* Places one row of a group's tiles, and returns the index after its last. */
static size_t place_row(Ui *ui, Card *card, GridLayout layout, size_t first, size_t group_end) {
    double least = ui_is_small(ui) ? MIN_PHONE_TILE_WIDTH : MIN_TILE_WIDTH;
    double columns = fmax(1, floor((card->rest.width + TILE_GAP) / (least + TILE_GAP)));
    double width = (card->rest.width + TILE_GAP) / columns - TILE_GAP, words = FACTS_HEIGHT;
    size_t end = min_size(first + (size_t)columns, group_end);
    bool is_measured = first < ALWAYS_MEASURED || card->rest.y < 2 * ui->height, has_facts = false;
    for (size_t i = first; is_measured && i < end; i++) {
        const GalleryEntry *entry = &layout.entries[i];
        const char *title = translate_scene_text(entry->listed->title);
        words = fmax(words, ui_measure(ui, title, TITLE_STYLE, width - 2 * INSET).height);
        has_facts |= can_earn_stars(entry) || gallery_entry_is_hosted(entry);
    }
    double height = width / PICTURE_ASPECT + words + 2 * GAP + (has_facts ? FACTS_HEIGHT : 0);
    Rect row = rect_cut_top(&card->rest, ceil(height), TILE_GAP);
    for (size_t i = first; i < end; i++) layout.boxes[i] = rect_cut_left(&row, width, TILE_GAP);
    return end;
}

static const ListedScene *show_groups(SceneGrid *grid, Card *card, GridLayout layout) {
    const ListedScene *chosen = NULL;
    for (size_t at = 0; at < layout.count;) {
        group_heading(grid, card, layout, at);
        for (size_t group_end = end_of_group(layout, at); at < group_end;)
            for (size_t end = place_row(grid->ui, card, layout, at, group_end); at < end; at++)
                if (tile_is_pressed(grid, layout.boxes[at], &layout.entries[at]))
                    chosen = layout.entries[at].listed;
    }
    return chosen;
}

/* Adds a row of buttons that jump to the groups, and returns false if it would not fit. `pressed`
 * gets the first entry of the group that was pressed. */
static bool group_row(Ui *ui, Card *card, GridLayout layout,
                      const char *(*label_of)(const GalleryEntry *), size_t *pressed) {
    Button buttons[MAX_GROUPS];
    char ids[MAX_GROUPS][MAX_WIDGET_ID];
    size_t starts[MAX_GROUPS], count = 0;
    double width = -GAP / 2.0;
    for (size_t at = 0; at < layout.count && count < MAX_GROUPS; at = end_of_group(layout, at)) {
        snprintf(ids[count], sizeof ids[count], "kind %s", layout.entries[at].group);
        buttons[count] = (Button){ids[count], .label = label_of(&layout.entries[at])};
        if (!buttons[count].label) continue;
        width += button_width(ui, buttons[count]) + GAP / 2.0;
        starts[count++] = at;
    }
    if (count < 2 || width > card->rest.width) return false;
    Rect row = card_row(card, CONTROL_HEIGHT);
    for (size_t i = 0; i < count; i++)
        if (button(ui, rect_cut_left(&row, button_width(ui, buttons[i]), GAP / 2.0), buttons[i]))
            *pressed = starts[i];
    return true;
}

/* A low window has no room for the buttons, and a narrow one only for those of the main groups.
 * Returns the first entry of the group that was pressed, or the number of entries. */
static size_t group_buttons(Ui *ui, Card *card, GridLayout layout) {
    size_t pressed = layout.count;
    if (!ui_is_low(ui) && !group_row(ui, card, layout, gallery_entry_heading, &pressed))
        group_row(ui, card, layout, gallery_entry_short_heading, &pressed);
    return pressed;
}

/* The keyboard focus. */

static bool has_focus(const Ui *ui, const ListedScene *scene) {
    return ui_has_focus(ui, FORMAT("scene %s", scene->id));
}

const char *scene_grid_focused_id(const SceneGrid *grid, const RoomList *list) {
    for (size_t i = 0; i < list->scenes.count; i++)
        if (has_focus(grid->ui, &list->scenes.items[i])) return list->scenes.items[i].id;
    return grid->current;
}

static void focus_tile(Ui *ui, GridLayout layout, size_t at) {
    ui_focus(ui, FORMAT("scene %s", layout.entries[at].listed->id));
    ui->is_unsettled = true;
}

static size_t first_in_view(GridLayout layout) {
    size_t at = 0;
    while (at + 1 < layout.count && layout.boxes[at].y < layout.scroll->view.y) at++;
    return at;
}

static size_t next_with_initial(Ui *ui, GridLayout layout, size_t at) {
    for (size_t i = 1; i <= layout.count; i++) {
        size_t index = (at + i) % layout.count;
        int initial = tolower((unsigned char)layout.entries[index].listed->title[0]);
        if (initial > ' ' && initial <= 'z' && ui_shortcut(ui, initial)) return index;
    }
    return at;
}

/* These return the nearest tile in the row above or below, or `at` if there is no such row. */
static size_t tile_above(GridLayout layout, size_t at) {
    for (size_t i = at; i-- > 0;)
        if (layout.boxes[i].y < layout.boxes[at].y && layout.boxes[i].x <= layout.boxes[at].x)
            return i;
    return at;
}

static size_t tile_below(GridLayout layout, size_t at) {
    const Rect *boxes = layout.boxes;
    size_t below = at;
    while (below < layout.count && boxes[below].y == boxes[at].y) below++;
    if (below == layout.count) return at;
    while (below + 1 < layout.count && boxes[below + 1].y == boxes[below].y &&
           boxes[below].x < boxes[at].x)
        below++;
    return below;
}

/* Returns the tile that a key moves to. Up in the first row and Down in the last are not consumed,
 * so that they move the focus to the other controls. */
static size_t index_after_key(Ui *ui, GridLayout layout, size_t at) {
    size_t last = layout.count - 1, above = tile_above(layout, at), below = tile_below(layout, at);
    if (ui_key(ui, KEY_LEFT)) return at > 0 ? at - 1 : last;
    if (ui_key(ui, KEY_RIGHT)) return at < last ? at + 1 : 0;
    if (above != at && ui_key(ui, KEY_UP)) return above;
    if (below != at && ui_key(ui, KEY_DOWN)) return below;
    if (ui_key(ui, KEY_HOME)) return 0;
    if (ui_key(ui, KEY_END)) return last;
    return next_with_initial(ui, layout, at);
}

/* The key is not consumed, so that the scrolling part gets it. */
static bool turns_page(Ui *ui) {
    InputEvent event = ui->event;
    bool turns = ui_key(ui, KEY_PAGEUP) || ui_key(ui, KEY_PAGEDOWN);
    ui->event = event;
    return turns;
}

/* Focuses a tile, and scrolls until it has this much above it. */
static void jump_to_tile(Ui *ui, GridLayout layout, size_t at, double space_above) {
    Rect page = rect_grown(layout.scroll->view, -GAP);
    page.y = layout.boxes[at].y - space_above + GAP;
    scroll_reveal(ui, layout.scroll, page);
    focus_tile(ui, layout, at);
    layout.scroll->state->focus = ui->focus;
}

static void jump_to_current(SceneGrid *grid, GridLayout layout) {
    size_t at = layout.count - 1;
    while (at > 0 && strcmp(layout.entries[at].listed->id, grid->current) != 0) at--;
    double spare = layout.scroll->view.height - layout.boxes[at].height;
    jump_to_tile(grid->ui, layout, at, fmax(spare / 2, HEADING_HEIGHT));
    /* The scrolling part has no height until a pass has measured it. */
    grid->needs_focus = layout.scroll->view.height <= 0;
}

static void update_focus(SceneGrid *grid, GridLayout layout) {
    Ui *ui = grid->ui;
    size_t at = 0;
    while (at < layout.count && !has_focus(ui, layout.entries[at].listed)) at++;
    if (grid->needs_focus) {
        jump_to_current(grid, layout);
    } else if (at < layout.count && grid->has_turned_page &&
               !rect_contains(layout.scroll->view, layout.boxes[at].x + 1, layout.boxes[at].y)) {
        focus_tile(ui, layout, first_in_view(layout));
    } else if (at < layout.count || !ui->focus) {
        size_t from = at < layout.count ? at : first_in_view(layout),
               to = index_after_key(ui, layout, from);
        if (to != from) focus_tile(ui, layout, to);
    }
    grid->has_turned_page = turns_page(ui);
}

const ListedScene *scene_grid_show(SceneGrid *grid, Card *card, const RoomList *list) {
    Ui *ui = grid->ui;
    GalleryEntries entries = gallery_entries(list, grid->thumbnails);
    Rect *boxes = calloc(entries.count + 1, sizeof *boxes);
    GridLayout layout = {entries.items, boxes, boxes ? entries.count : 0, &card->scroll};
    cJSON_AddObjectToObject(ui->report, "stars");
    size_t wanted = group_buttons(ui, card, layout);
    card_scroll_begin(ui, card);
    const ListedScene *chosen = show_groups(grid, card, layout);
    if (layout.count > 0) update_focus(grid, layout);
    if (wanted < layout.count) jump_to_tile(ui, layout, wanted, HEADING_HEIGHT);
    free(boxes);
    free(entries.items);
    return chosen;
}
