#include "client/window/screens/classes/debrief/debrief_view.h"

#include "client/window/screens/classes/debrief/boards.h"
#include "client/window/screens/classes/debrief/class_map_draw.h"
#include "client/window/screens/classes/debrief/debrief_source.h"
#include "client/window/screens/classes/debrief/mistakes_panel.h"
#include "client/window/screens/classes/shared/assignment_chooser.h"
#include "client/window/screens/classes/shared/page_text.h"

#include <stdlib.h>

enum { MIN_PANEL_WIDTH = 280, MAX_PANEL_WIDTH = 440 };

static const double PANEL_SHARE = 0.31, UPRIGHT_MAP_SHARE = 0.44;

struct DebriefView {
    DebriefSource source;
    AssignmentChooser chooser;
    Selection selection;
    uint32_t selected_in; /* the assignment that `selection` is about */
    uint64_t pass;        /* the last one that showed the page, or 0 */
};

DebriefView *debrief_view_create(void) {
    return calloc(1, sizeof(DebriefView));
}

void debrief_view_destroy(DebriefView *page) {
    if (page) debrief_source_free(&page->source);
    free(page);
}

/* Returns false if there is a debrief to show instead. */
static bool show_why_empty(const DebriefSource *source, Ui *ui, Rect area) {
    if (!source->scene && source->has_failed)
        empty_page(ui, area, ICON_MAP, _("The debrief could not be fetched"),
                   _("Press Refresh to try again."));
    else if (!source->scene)
        empty_page(ui, area, ICON_MAP, _("Fetching the debrief…"), "");
    else if (source->map.view.states.graph.node_count == 0)
        empty_page(ui, area, ICON_MAP, _("There is no map: the start breaks a rule."),
                   _("Choose another river crossing."));
    else if (source->debrief.paths.count == 0)
        empty_page(ui, area, ICON_MAP, _("Nobody has made a move yet"),
                   _("Press Refresh when pupils have played, or choose another river crossing."));
    else
        return false;
    return true;
}

static void show_toolbar(DebriefView *page, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    DebriefSource *source = &page->source;
    const ClientClass *state = &ctx->session->client.class_state;
    const Assignment *assignment = assignment_list_find(&state->assignments, source->assignment);
    AssignmentLabel label = assignment ? assignment_label(assignment) : (AssignmentLabel){0};
    Button choose = {"choose crossing", label.text, .icon = ICON_DOWN},
           refresh = {"refresh debrief", _("Refresh"), .icon = ICON_RESTART,
                      .look = ui_is_small(ui) ? LOOK_BARE_ICON : LOOK_QUIET};
    Rect end = rect_cut_right(&row, button_width(ui, refresh), GAP / 2.0);
    Rect start = rect_cut_left(&row, fmin(button_width(ui, choose), row.width), PADDING);
    if (assignment && button(ui, start, choose)) page->chooser.is_open = true;
    const char *played = FORMAT(_("%zu of %zu pupils have played"), source->debrief.paths.count,
                                pupil_list_count(&state->pupils, false));
    TextStyle style = dim_style(TEXT_BODY, 1);
    if (source->scene && ui_measure(ui, played, style, 0).width < row.width)
        ui_label(ui, row, played, style);
    if (button(ui, end, refresh)) debrief_source_refresh(source, ctx->session);
}

static void show_legend(const ClassMap *map, Ui *ui, Rect *area) {
    TextStyle style = dim_style(TEXT_SMALL, 3);
    Buffer text = {0};
    buffer_append_text(&text, class_map_note(map));
    add_sentence(&text, "%s", map_pointing_help(ui).text);
    double height = ui_measure(ui, buffer_text(&text), style, area->width).height;
    ui_text(ui, rect_cut_bottom(area, height, 0), buffer_text(&text), style);
    buffer_free(&text);
    class_map_draw_legend(ui, rect_cut_bottom(area, class_map_legend_height(ui, area->width), GAP));
}

/* Returns the spot of the map that is being pointed at, or GRAPH_NONE. */
static uint32_t show_map(DebriefView *page, Ui *ui, Rect area) {
    ClassMap *map = &page->source.map;
    if (!ui_is_small(ui)) show_legend(map, ui, &area);
    ui_box(ui, area, WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){area, COLOUR_BORDER, CORNER_RADIUS, .outline = 1});
    ui_report_area(ui, "cards", area);
    Highlight highlight = selection_highlight(page->selection, map->debrief);
    uint32_t spot, clicked = class_map_draw(map, ui, area, highlight, &spot);
    if (clicked != DEBRIEF_NONE) page->selection = selection_of_mistake(map->debrief, clicked);
    /* The panel tells of the mistake that stands out, so that needs no popup. */
    bool is_told = spot != GRAPH_NONE && highlight.mistake != DEBRIEF_NONE &&
                   spot >= map->view.states.graph.node_count &&
                   map->moves[map->spot_moves[spot]].mistake == highlight.mistake;
    return is_told ? GRAPH_NONE : spot;
}

static void show_debrief(DebriefView *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    DebriefSource *source = &page->source;
    Rect below = area, toolbar = rect_cut_top(&below, CONTROL_HEIGHT, GAP), map, panel;
    if (show_why_empty(source, ui, below)) {
        show_toolbar(page, ctx, toolbar);
        return;
    }
    if (ui_is_upright(ui)) {
        panel = below;
        map = rect_cut_top(&panel, round(below.height * UPRIGHT_MAP_SHARE), GAP);
    } else {
        double width = round(clamp(area.width * PANEL_SHARE, MIN_PANEL_WIDTH, MAX_PANEL_WIDTH));
        panel = rect_cut_right(&area, width, ui_is_small(ui) ? GAP : MARGIN);
        toolbar = rect_cut_top(&area, CONTROL_HEIGHT, GAP);
        map = area;
    }
    show_toolbar(page, ctx, toolbar);
    Selection before = page->selection;
    uint32_t spot = show_map(page, ui, map);
    mistakes_panel_show(&page->selection, ctx, &source->map, source->assignment, panel,
                        ui_is_small(ui));
    board_popup(&source->map, ctx, spot);
    if (before.page == page->selection.page && before.example == page->selection.example &&
        before.pupil == page->selection.pupil)
        return;
    /* A teacher who comes back from a pupil's replay should find the same crossing. */
    if (page->selection.pupil) debrief_source_keep(source, &ctx->session->client.class_state);
    source->map.view.chosen = 0;
    ui->is_unsettled = true;
}

static bool has_crossing(const ClientClass *state) {
    for (size_t i = 0; i < state->assignments.count; i++)
        if (assignment_has_debrief(state, &state->assignments.items[i])) return true;
    return false;
}

static void update(DebriefView *page, ScreenContext *ctx) {
    DebriefSource *source = &page->source;
    bool is_opening = page->pass == 0 || page->pass + 1 < ctx->ui->pass;
    page->pass = ctx->ui->pass;
    if (is_opening) debrief_source_open(source, ctx->session);
    debrief_source_update(source, ctx->session);
    if (page->selected_in != source->assignment) page->selection = (Selection){0};
    page->selected_in = source->assignment;
}

void debrief_view_show(DebriefView *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    if (!state->has_overview) return;
    if (!has_crossing(state)) {
        empty_page(ui, area, ICON_MAP, _("See where your pupils went wrong"),
                   _("Give the class a river crossing under Lessons. Their paths and their first "
                     "mistakes then appear here."));
        return;
    }
    update(page, ctx);
    ui->is_disabled |= page->chooser.is_open;
    show_debrief(page, ctx, area);
    uint32_t chosen = page->source.assignment;
    AssignmentChooserDef def = {_("Choose a river crossing"), .offers = assignment_has_debrief};
    if (assignment_chooser_show(&page->chooser, ctx, def, &chosen))
        debrief_source_choose(&page->source, ctx->session, chosen);
}

unsigned debrief_view_page(const DebriefView *page) {
    return (unsigned)page->selection.page << 2 | (unsigned)(page->selection.pupil != 0) << 1 |
           page->chooser.is_open;
}
