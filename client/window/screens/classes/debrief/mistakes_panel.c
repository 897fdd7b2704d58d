#include "client/window/screens/classes/debrief/mistakes_panel.h"

#include "client/core/text/debrief.h"
#include "client/window/screens/classes/debrief/boards.h"
#include "client/window/screens/classes/debrief/class_map_draw.h"
#include "client/window/screens/classes/debrief/markers.h"
#include "client/window/screens/classes/shared/page_text.h"
#include "client/window/session/class_session.h"

enum { SIDE = 12, BADGE_RADIUS = 14, COUNT_WIDTH = 34, COUNT_ICON = 18, BAR_HEIGHT = 4 };
enum { BOARD_HEIGHT = 170, LOW_BOARD_HEIGHT = 96, MAX_SENTENCE_LINES = 40 };

typedef void MistakeDescriber(const Scene *scene, const Debrief *debrief,
                              const DebriefMistake *mistake, Buffer *out);

typedef struct {
    ScreenContext *ctx;
    Ui *ui;
    const ClassMap *map;
    const Debrief *debrief;
    const ClientClass *state;
    Selection shown, *next; /* A press changes `next`, and the rest of the pass is as it began. */
    uint32_t mistake;       /* of PAGE_MISTAKE */
    const ScrollArea *scroll;
    Rect rest;
} Panel;

/* ---- The selection ---- */

static uint32_t path_of(const Debrief *debrief, uint32_t pupil) {
    for (uint32_t i = 0; i < debrief->paths.count; i++)
        if (debrief->paths.items[i].pupil == pupil) return i;
    return DEBRIEF_NONE;
}

static uint32_t mistake_of(const Debrief *debrief, uint32_t pupil) {
    uint32_t path = path_of(debrief, pupil);
    return path == DEBRIEF_NONE ? DEBRIEF_NONE : debrief->paths.items[path].mistake;
}

Selection selection_of_mistake(const Debrief *debrief, uint32_t mistake) {
    for (size_t i = 0; i < debrief->paths.count; i++)
        if (debrief->paths.items[i].mistake == mistake)
            return (Selection){PAGE_MISTAKE, .example = debrief->paths.items[i].pupil};
    return (Selection){0};
}

Highlight selection_highlight(Selection selection, const Debrief *debrief) {
    return (Highlight){mistake_of(debrief, selection.pupil ? selection.pupil : selection.example),
                       path_of(debrief, selection.pupil)};
}

/* ---- Rows ---- */

static void add_text(Panel *panel, const char *text, TextStyle style) {
    style.lines = MAX_SENTENCE_LINES;
    if (text[0]) rect_cut_top(&panel->rest, ui_text(panel->ui, panel->rest, text, style), GAP);
}

static void add_mistake_text(Panel *panel, uint32_t mistake, MistakeDescriber *describe,
                             TextStyle style) {
    Buffer text = {0};
    describe(panel->map->scene, panel->debrief, &panel->debrief->mistakes.items[mistake], &text);
    add_text(panel, buffer_text(&text), style);
    buffer_free(&text);
}

static bool is_loss(const Panel *panel, uint32_t mistake) {
    return panel->map->moves[panel->debrief->mistakes.items[mistake].move].is_loss;
}

static MapPoint middle_of(Rect box) {
    return (MapPoint){box.x + box.width / 2, box.y + box.height / 2};
}

static uint32_t count_without_mistake(const Debrief *debrief) {
    uint32_t count = 0;
    for (size_t i = 0; i < debrief->paths.count; i++)
        count += debrief->paths.items[i].mistake == DEBRIEF_NONE;
    return count;
}

/* ---- The list ---- */

typedef struct {
    const char *id, *title, *note;
    uint32_t pupils;
    uint32_t mistake; /* DEBRIEF_NONE for those who made none */
} ListRow;

static void draw_row_badge(const Panel *panel, Rect box, uint32_t mistake) {
    MapPoint at = middle_of(box);
    if (mistake != DEBRIEF_NONE) {
        marker_draw_number(panel->ui, at, BADGE_RADIUS, mistake, is_loss(panel, mistake));
        return;
    }
    map_draw_dot(panel->ui, at, BADGE_RADIUS, COLOUR_GOOD, 0);
    icon_draw(panel->ui, ICON_CHECK, rect_of_circle(at.x, at.y, BADGE_RADIUS - 5), WHITE);
}

static bool list_row(Panel *panel, ListRow row) {
    Ui *ui = panel->ui;
    TextStyle style = plain_style(ui_is_small(ui) ? TEXT_SMALL : TEXT_BODY, MAX_SENTENCE_LINES),
              small = dim_style(TEXT_SMALL, 2);
    double width = panel->rest.width - 3 * SIDE - 2 * BADGE_RADIUS - COUNT_WIDTH - COUNT_ICON - GAP,
           height = ui_measure(ui, row.title, style, width).height +
                    (row.note[0] ? ui_measure(ui, row.note, small, width).height : 0);
    Rect box = rect_cut_top(&panel->rest, fmax(height + 2.5 * GAP, CONTROL_HEIGHT + GAP), GAP);
    if (!scroll_is_near_view(ui, box)) return false;
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box, is_hovered ? COLOUR_BUTTON_HOVER : COLOUR_BUTTON, CORNER_RADIUS);
    Rect rest = {box.x + SIDE, box.y, box.width - 2 * SIDE, box.height - GAP / 2.0};
    double share = fmin(row.pupils / (double)panel->debrief->paths.count, 1);
    ui_box(ui, (Rect){rest.x, rest.y + rest.height - 2, rest.width * share, BAR_HEIGHT},
           row.mistake == DEBRIEF_NONE ? COLOUR_GOOD : COLOUR_BAD, BAR_HEIGHT / 2.0);
    draw_row_badge(panel, rect_cut_left(&rest, 2 * BADGE_RADIUS, SIDE), row.mistake);
    Rect text = rect_centred(rect_cut_left(&rest, width, GAP), width, height);
    text.y += ui_text(ui, text, row.title, style);
    ui_text(ui, text, row.note, small);
    icon_draw(ui, ICON_PEOPLE, rect_cut_right(&rest, COUNT_ICON, 0), COLOUR_DIM);
    ui_label(ui, rest, FORMAT("%u", row.pupils),
             bold_centred(row.pupils < 100 ? TEXT_HEADING : TEXT_SMALL, COLOUR_TEXT));
    const char *count = FORMAT(ngettext("%u pupil", "%u pupils", row.pupils), row.pupils);
    return control_is_pressed(ui,
                              (Widget){WIDGET_BUTTON, box, row.id,
                                       .label = FORMAT("%s: %s %s", count, row.title, row.note)});
}

static void mistake_row(Panel *panel, uint32_t index) {
    const Scene *scene = panel->map->scene;
    const DebriefMistake *mistake = &panel->debrief->mistakes.items[index];
    Buffer move = {0}, effect = {0};
    describe_mistake_move(scene, panel->debrief, mistake, &move);
    if (is_loss(panel, index))
        add_sentence(&effect, _("That broke a rule."));
    else
        describe_mistake_effect(scene, panel->debrief, mistake, &effect);
    if (list_row(panel, (ListRow){FORMAT("mistake %u", index + 1), buffer_text(&move),
                                  buffer_text(&effect), mistake->pupils, index}))
        *panel->next = selection_of_mistake(panel->debrief, index);
    buffer_free(&move);
    buffer_free(&effect);
}

static void list_heading(Panel *panel) {
    Ui *ui = panel->ui;
    Rect row = rect_cut_top(&panel->rest, CONTROL_HEIGHT, GAP / 2.0);
    Button everyone = {"every pupil", _("By pupil"), .icon = ICON_PEOPLE, .look = LOOK_QUIET};
    Rect end = rect_cut_right(&row, button_width(ui, everyone), 0);
    ui_label(ui, row, _("First mistakes"),
             heading_style(ui_is_small(ui) ? TEXT_BODY : TEXT_HEADING, COLOUR_TEXT));
    if (button(ui, end, everyone)) *panel->next = (Selection){.page = PAGE_EVERYONE};
}

static void show_list(Panel *panel, bool has_legend) {
    const Debrief *debrief = panel->debrief;
    if (has_legend) add_text(panel, class_map_note(panel->map), dim_style(TEXT_TINY, 0));
    list_heading(panel);
    if (!debrief->states.items[0].can_win)
        add_text(panel, _("This puzzle has no solution, so only a broken rule is a mistake."),
                 dim_style(TEXT_SMALL, 0));
    if (list_row(panel, (ListRow){"no mistake", _("No mistake"), "", count_without_mistake(debrief),
                                  DEBRIEF_NONE}))
        *panel->next = (Selection){.page = PAGE_NO_MISTAKE};
    for (uint32_t i = 0; i < debrief->mistakes.count; i++) mistake_row(panel, i);
    if (!has_legend) return;
    rect_cut_top(&panel->rest, class_map_draw_legend(panel->ui, panel->rest), GAP);
    add_text(panel, map_pointing_help(panel->ui).text, dim_style(TEXT_SMALL, 0));
}

/* ---- The pages ---- */

static bool has_finished(const Debrief *debrief, const DebriefPath *path) {
    if (path->moves.count == 0) return false;
    const DebriefMove *last = &debrief->moves.items[path->moves.items[path->moves.count - 1]];
    const DebriefState *end = &debrief->states.items[last->to];
    return end->can_win && end->cost_left == 0;
}

static void add_names(Panel *panel) {
    Ui *ui = panel->ui;
    Rect row = {0};
    for (size_t i = 0; i < panel->debrief->paths.count; i++) {
        const DebriefPath *path = &panel->debrief->paths.items[i];
        const Pupil *pupil = pupil_list_find(&panel->state->pupils, path->pupil);
        if (!pupil || (panel->shown.page != PAGE_EVERYONE && path->mistake != panel->mistake))
            continue;
        Nickname name = projected_name(panel->state, pupil->id);
        bool is_chosen = pupil->id == panel->shown.pupil;
        Button spec = {FORMAT("path %u", pupil->id), name.text, .primary = is_chosen,
                       .is_chosen = is_chosen};
        double width = fmin(button_width(ui, spec), panel->rest.width);
        if (width > row.width) row = rect_cut_top(&panel->rest, CONTROL_HEIGHT, GAP);
        Rect box = rect_cut_left(&row, width, GAP);
        if (is_chosen && panel->shown.reveals_pupil) scroll_reveal(ui, panel->scroll, box);
        if (!scroll_is_near_view(ui, box) || !button(ui, box, spec)) continue;
        panel->next->pupil = is_chosen ? 0 : pupil->id;
        panel->next->reveals_pupil = true;
    }
}

/* Returns what is left of the row after its button. */
static Rect page_heading(Panel *panel) {
    Rect row = rect_cut_top(&panel->rest, CONTROL_HEIGHT, GAP / 2.0);
    Button back = {"all mistakes", _("Back"), .icon = ICON_BACK, .look = LOOK_BARE_ICON};
    if (button(panel->ui, rect_cut_left(&row, CONTROL_HEIGHT, 0), back) ||
        ui_key(panel->ui, KEY_ESCAPE))
        *panel->next = (Selection){0};
    return row;
}

static void mistake_heading(Panel *panel) {
    Ui *ui = panel->ui;
    uint32_t index = panel->mistake, count = (uint32_t)panel->debrief->mistakes.count,
             pupils = panel->debrief->mistakes.items[index].pupils;
    Rect row = page_heading(panel), steps = rect_cut_right(&row, 2 * CONTROL_HEIGHT, 0);
    draw_row_badge(panel, rect_cut_left(&row, 2 * BADGE_RADIUS, SIDE), index);
    ui_label(ui, row, FORMAT(ngettext("%u pupil", "%u pupils", pupils), pupils),
             heading_style(ui_is_small(ui) ? TEXT_BODY : TEXT_HEADING, COLOUR_TEXT));
    Button previous = {"previous mistake", _("Previous mistake"), .dimmed = index == 0,
                       .icon = ICON_UP, .look = LOOK_BARE_ICON},
           next = {"next mistake", _("Next mistake"), .dimmed = index + 1 == count,
                   .icon = ICON_DOWN, .look = LOOK_BARE_ICON};
    if (button(ui, rect_cut_left(&steps, CONTROL_HEIGHT, 0), previous) && !previous.dimmed)
        *panel->next = selection_of_mistake(panel->debrief, index - 1);
    if (button(ui, steps, next) && !next.dimmed)
        *panel->next = selection_of_mistake(panel->debrief, index + 1);
}

static void show_mistake(Panel *panel) {
    Ui *ui = panel->ui;
    const DebriefMistake *mistake = &panel->debrief->mistakes.items[panel->mistake];
    mistake_heading(panel);
    Rect board = rect_cut_top(&panel->rest, ui_is_small(ui) ? LOW_BOARD_HEIGHT : BOARD_HEIGHT, GAP);
    board_before_move(panel->map, panel->ctx, mistake->move, board);
    Buffer position = {0};
    describe_mistake_position(panel->map->scene, panel->debrief, mistake, &position);
    ui_describe(ui, (Widget){WIDGET_TEXT, board, .label = buffer_text(&position)});
    buffer_free(&position);
    double size = ui_is_small(ui) ? TEXT_SMALL : TEXT_BODY;
    add_mistake_text(panel, panel->mistake, describe_mistake_move, bold_style(size, COLOUR_TEXT));
    add_mistake_text(panel, panel->mistake, describe_mistake_effect,
                     (TextStyle){size, .colour = COLOUR_BAD});
    add_mistake_text(panel, panel->mistake, describe_better_move,
                     (TextStyle){size, .colour = COLOUR_GOOD});
    add_names(panel);
}

static void show_group(Panel *panel) {
    const Debrief *debrief = panel->debrief;
    bool is_everyone = panel->shown.page == PAGE_EVERYONE;
    uint32_t count = is_everyone ? (uint32_t)debrief->paths.count : count_without_mistake(debrief),
             finished = 0;
    for (const DebriefPath *path = debrief->paths.items;
         path < debrief->paths.items + debrief->paths.count; path++)
        finished += (is_everyone || path->mistake == DEBRIEF_NONE) && has_finished(debrief, path);
    ui_label(panel->ui, page_heading(panel), is_everyone ? _("By pupil") : _("No mistake"),
             heading_style(TEXT_HEADING, COLOUR_TEXT));
    add_text(panel,
             count == 0 ? _("Everyone who has played made a mistake.")
                        : FORMAT(_("%u of %u reached the goal. Choose a name to see that path."),
                                 finished, count),
             dim_style(TEXT_SMALL, 0));
    add_names(panel);
}

static void replay_button(Panel *panel, const Pupil *pupil, uint32_t assignment, Rect box) {
    Button watch = {"watch replay", _("Watch the replay"), .primary = true, .icon = ICON_PLAY};
    watch.spoken = FORMAT("%s: %s", watch.label, projected_name(panel->state, pupil->id).text);
    if (button(panel->ui, box, watch))
        session_open_class_replay(panel->ctx->session, pupil->id, assignment);
}

/* A refresh may have removed the pupils that the selection names, or given one a first mistake. */
static void mend_selection(Selection *selection, const Debrief *debrief) {
    uint32_t mistake = mistake_of(debrief, selection->example);
    if (selection->page == PAGE_MISTAKE && mistake == DEBRIEF_NONE) *selection = (Selection){0};
    if (path_of(debrief, selection->pupil) == DEBRIEF_NONE ||
        (selection->page != PAGE_EVERYONE && mistake_of(debrief, selection->pupil) != mistake))
        selection->pupil = 0;
}

void mistakes_panel_show(Selection *selection, ScreenContext *ctx, const ClassMap *map,
                         uint32_t assignment, Rect area, bool has_legend) {
    Ui *ui = ctx->ui;
    mend_selection(selection, map->debrief);
    Panel panel = {ctx,
                   ui,
                   map,
                   map->debrief,
                   &ctx->session->client.class_state,
                   *selection,
                   selection,
                   .mistake = mistake_of(map->debrief, selection->example)};
    PanelPage page = selection->page;
    const Pupil *pupil = pupil_list_find(&panel.state->pupils, selection->pupil);
    Rect footer = pupil ? rect_cut_bottom(&area, CONTROL_HEIGHT, GAP) : (Rect){0};
    /* The list keeps its place while another page is open. */
    ScrollState *scrolled = scroll_state(ui, FORMAT("first mistakes %u", assignment));
    if (page != PAGE_LIST)
        scrolled = scroll_state(ui, FORMAT("debrief page %d %u", page, selection->example));
    ScrollArea scroll = scroll_begin(ui, scrolled, area);
    selection->reveals_pupil = false;
    panel.scroll = &scroll;
    panel.rest = (Rect){area.x, scroll_top(&scroll), area.width, 0};
    if (page == PAGE_LIST)
        show_list(&panel, has_legend);
    else if (page == PAGE_MISTAKE)
        show_mistake(&panel);
    else
        show_group(&panel);
    scroll_end(ui, &scroll, panel.rest.y - scroll_top(&scroll));
    if (pupil) replay_button(&panel, pupil, assignment, footer);
    if (selection->page == page || !ui->shows_keys) return;
    ui_focus(ui, page == PAGE_LIST      ? "all mistakes"
                 : page == PAGE_MISTAKE ? FORMAT("mistake %u", panel.mistake + 1)
                                        : "no mistake");
}
