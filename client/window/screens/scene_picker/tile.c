#include "client/window/screens/scene_picker/tile.h"

#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/screens/scene_picker/apply.h"
#include "common/kinds/crossing/generator/daily.h"

#include <string.h>

enum { SMALL = 11, INSET = 8, PIP = 7, MIN_LINE = 24, LONG_LINE = 90, BADGE_HEIGHT = 20 };

/* It ends with the first sentence that says something, or with a clause if that runs long. */
static void first_line_of(const char *description, Buffer *out) {
    static const char *const stops[] = {". ", "? ", "。", "？", ": ", "："};
    size_t size = strlen(description), stop_size = 0;
    for (size_t i = 0; i < COUNT_OF(stops) && size > MIN_LINE; i++) {
        bool is_clause = i >= COUNT_OF(stops) - 2;
        const char *stop = strstr(description + MIN_LINE, stops[i]);
        if (!stop || (size_t)(stop - description) >= size || (is_clause && size < LONG_LINE))
            continue;
        size = (size_t)(stop - description);
        stop_size = is_clause ? 0 : strcspn(stops[i], " ");
    }
    buffer_printf(out, "%.*s%s", (int)(size + stop_size), description,
                  description[size] && !stop_size ? _(".") : "");
}

static void describe(const ListedScene *listed, Thumbnail page, Buffer *out) {
    if (page.scene)
        first_line_of(translate_scene_text(page.scene->description), out);
    else if (strcmp(listed->id, DAILY_ID) == 0)
        buffer_append_text(out, _("The same new crossing for everyone, with a board of its own."));
    else if (page.difficulty < DIFFICULTY_COUNT)
        buffer_append_text(out, _("A crossing that is made up on the spot, and can be solved."));
    else
        buffer_append_text(out, _("One of this server's own scenes."));
}

/* A scene that is yet to be made, or is not shipped, gets a sign over the river. */
static void draw_picture(App *app, Rect box, const ListedScene *listed, Thumbnail page) {
    Ui *ui = &app->ui;
    const char *id = page.scene ? listed->id : DEFAULT_SCENE;
    bool is_pictured = page.scene || strcmp(listed->kind, "crossing") == 0;
    unsigned picture = is_pictured ? thumbnails_find(&app->thumbnails, id).texture : 0;
    thumbnails_request(&app->thumbnails, id);
    ui_shape(ui, (Shape2d){box,
                           !picture     ? COLOUR_BORDER
                           : page.scene ? WHITE
                                        : 0x6C8794FF,
                           .radius = CORNER_RADIUS - 3, .texture = picture,
                           .is_thumbnail = picture != 0});
    if (picture) ui_report_area(ui, "pictures", box);
    if (page.scene) return;
    const char *sign = strcmp(listed->id, DAILY_ID) == 0 ? _("Today")
                       : page.difficulty < DIFFICULTY_COUNT
                           ? &"???"[DIFFICULTY_HARD - page.difficulty]
                           : view_heading(listed->kind);
    ui_label(ui, box, sign, (TextStyle){TEXT_LARGE, picture ? WHITE : COLOUR_DIM, true, true, 2});
}

/* A win that could not be ranked is hollow, so the two differ by more than colour. */
static void draw_best(Ui *ui, Rect picture, const PersonalBest *best) {
    Buffer text = {0};
    buffer_append_text(&text, "✓ ");
    describe_race_time(best->ticks, &text);
    TextStyle style = {SMALL, best->is_ranked ? WHITE : COLOUR_GOOD, true, true, 1};
    double width = ui_measure(ui, buffer_text(&text), style, 0).width + 2 * INSET;
    Rect badge = {picture.x + picture.width - width - 4, picture.y + 4, width, BADGE_HEIGHT};
    ui_box(ui, badge, best->is_ranked ? COLOUR_GOOD : WHITE, BADGE_HEIGHT / 2.0);
    ui_label(ui, badge, buffer_text(&text), style);
    buffer_free(&text);
}

static void draw_facts(Ui *ui, Rect row, Thumbnail page) {
    TextStyle style = {SMALL, COLOUR_ACCENT, .bold = true};
    if (page.scene && scene_min_players(page.scene) > 1) {
        char text[48];
        snprintf(text, sizeof text, _("%u players"), scene_min_players(page.scene));
        label_at_right(ui, &row, 0, text, style);
    }
    if (page.scene && !scene_has_goal(page.scene)) ui_label(ui, row, _("Sandbox"), style);
    if (page.difficulty == DIFFICULTY_COUNT) return;
    for (Difficulty pip = 0; pip < DIFFICULTY_COUNT; pip++) {
        Rect dot = {rect_cut_left(&row, PIP, 2).x, row.y + (row.height - PIP) / 2, PIP, PIP};
        ui_shape(ui, (Shape2d){dot, COLOUR_ACCENT, PIP / 2.0,
                               .outline = pip <= page.difficulty ? 0 : 1});
    }
    rect_cut_left(&row, 0, 3);
    ui_label(ui, row, difficulty_label(page.difficulty), style);
}

bool scene_tile(App *app, Rect box, const char *id, const ListedScene *listed, bool is_current) {
    Ui *ui = &app->ui;
    Thumbnail page = thumbnails_find(&app->thumbnails, listed->id);
    ui_box(ui, box, ui_is_hovered(ui, box) ? COLOUR_BUTTON_HOVER : WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box, is_current ? COLOUR_ACCENT : COLOUR_BORDER, CORNER_RADIUS,
                           .outline = is_current ? 2.5 : 1});
    Rect rest = rect_grown(box, -4),
         picture = rect_cut_top(&rest, box.height - TILE_WORDS_HEIGHT, 3);
    draw_picture(app, picture, listed, page);
    const PersonalBest *best = personal_bests_find(records_solved(app), listed->id);
    if (best) draw_best(ui, picture, best);

    rest = (Rect){rest.x + 4, rest.y, rest.width - INSET, rest.height};
    ui_text(ui, rect_cut_top(&rest, 18, 0), translate_scene_text(listed->title),
            (TextStyle){TEXT_SMALL, COLOUR_TEXT, .bold = true});
    Buffer line = {0};
    describe(listed, page, &line);
    ui_text(ui, rect_cut_top(&rest, rest.height - 16, 0), buffer_text(&line),
            (TextStyle){SMALL, COLOUR_DIM, .lines = 3});
    buffer_free(&line);
    draw_facts(ui, rest, page);
    return pressable(ui, id, box);
}
