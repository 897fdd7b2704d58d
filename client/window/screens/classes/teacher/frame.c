#include "client/window/screens/classes/teacher/frame.h"

#include "client/core/client_class.h"

enum { SMALL_MARGIN = 12, TAB_GAP = 4, MIN_NAME_WIDTH = 220 };
enum { SMALL_TAB_WIDTH = 56, SMALL_TAB_ICON = 20, SMALL_TAB_LABEL = 18, DOT_SIZE = 10 };

/* ---- The tabs ---- */

static Button tab_button(TeacherTab tab, TeacherTab chosen) {
    const Button all[TAB_COUNT] = {
        {"tab join", C_("a teacher's tab", "Join"), .icon = ICON_LINK},
        {"tab pupils", _("Pupils"), .icon = ICON_PEOPLE},
        {"tab lessons", _("Lessons"), .icon = ICON_CALENDAR},
        {"tab live", C_("a teacher's tab", "Live"), .icon = ICON_BOARDS},
        {"tab marks", _("Marks"), .icon = ICON_LIST},
        {"tab debrief", _("Debrief"), .icon = ICON_MAP},
        {"tab settings", _("Settings"), .icon = ICON_SETTINGS},
    };
    Button spec = all[tab];
    spec.look = LOOK_QUIET;
    spec.primary = spec.is_chosen = tab == chosen;
    return spec;
}

/* A small tab has its icon above its label. */
static bool small_tab_is_pressed(Ui *ui, Rect box, Button spec) {
    uint32_t colour = spec.is_chosen ? WHITE : COLOUR_ACCENT;
    if (spec.is_chosen) ui_box(ui, box, COLOUR_ACCENT, CORNER_RADIUS);
    Rect rest = rect_centred(box, box.width, SMALL_TAB_ICON + SMALL_TAB_LABEL);
    icon_draw(ui, spec.icon, rect_cut_top(&rest, SMALL_TAB_ICON, 0), colour);
    ui_label(ui, rest, spec.label, (TextStyle){TEXT_TINY, colour, .centred = true});
    return control_is_pressed(
        ui, (Widget){WIDGET_BUTTON, box, spec.id, spec.label, .is_on = spec.is_chosen});
}

static void show_tab(ScreenContext *ctx, Rect box, TeacherTab tab, bool is_small,
                     TeacherTab *chosen) {
    Ui *ui = ctx->ui;
    Button spec = tab_button(tab, *chosen);
    if (is_small ? small_tab_is_pressed(ui, box, spec) : button(ui, box, spec)) *chosen = tab;
    if (tab != TAB_PUPILS || pupil_list_count(&ctx->session->client.class_state.pupils, true) == 0)
        return;
    ui_box(ui, (Rect){box.x + box.width - 1.5 * DOT_SIZE, box.y + 4, DOT_SIZE, DOT_SIZE}, GOLD,
           DOT_SIZE / 2.0);
}

static double tab_width(Ui *ui, TeacherTab tab, bool is_small) {
    return is_small ? SMALL_TAB_WIDTH : button_width(ui, tab_button(tab, TAB_COUNT));
}

static double tabs_width(Ui *ui, bool are_small) {
    double width = -TAB_GAP;
    for (TeacherTab tab = 0; tab < TAB_COUNT; tab++)
        width += tab_width(ui, tab, are_small) + TAB_GAP;
    return width;
}

/* ---- The heading ---- */

static void name_row(ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    Client *client = &ctx->session->client;
    Button leave = {"leave class", _("My classes"), .icon = ICON_BACK, .look = LOOK_BARE_ICON};
    bool leaves = button(ui, rect_cut_left(&row, CONTROL_HEIGHT, 0), leave);
    const char *name = client->class_state.status.name;
    TextStyle style = heading_style(TEXT_HEADING, COLOUR_TEXT);
    if (ui_measure(ui, name, style, 0).width > row.width) style.size = TEXT_SMALL, style.lines = 3;
    if (ui_measure(ui, name, style, row.width).height > row.height) style.size = TEXT_TINY;
    ui_label(ui, row, name, style);
    if (!leaves) return;
    session_set_error(ctx->session, NULL);
    client_leave_class(client);
}

/* In a narrow window the tabs have a row of their own, and the settings stay beside the name. */
static void narrow_heading(ScreenContext *ctx, Rect *area, TeacherTab *chosen) {
    Rect top = rect_cut_top(area, CONTROL_HEIGHT, 0), row = rect_cut_top(area, CONTROL_HEIGHT, GAP);
    double width = row.width / TAB_SETTINGS;
    Rect settings = rect_cut_right(&top, width, TAB_GAP);
    name_row(ctx, top);
    for (TeacherTab tab = 0; tab < TAB_SETTINGS; tab++)
        show_tab(ctx, rect_cut_left(&row, width, 0), tab, true, chosen);
    show_tab(ctx, settings, TAB_SETTINGS, true, chosen);
}

static void wide_heading(ScreenContext *ctx, Rect *area, TeacherTab *chosen) {
    Ui *ui = ctx->ui;
    Rect top = rect_cut_top(area, CONTROL_HEIGHT, GAP);
    bool are_small = tabs_width(ui, false) + MIN_NAME_WIDTH > top.width;
    Rect row = rect_cut_right(&top, tabs_width(ui, are_small), GAP);
    name_row(ctx, top);
    for (TeacherTab tab = 0; tab < TAB_COUNT; tab++)
        show_tab(ctx, rect_cut_left(&row, tab_width(ui, tab, are_small), TAB_GAP), tab, are_small,
                 chosen);
}

/* ---- The notices ---- */

/* It lies at the bottom, so that no control moves when it appears. Returns true if it has a button
 * with that id, and the button is pressed. */
static bool notice_is_dismissed(Ui *ui, Rect *area, const char *text, uint32_t colour,
                                const char *id) {
    TextStyle style = {TEXT_SMALL, colour, .lines = MAX_LINES};
    double width = area->width - PADDING - (id ? CONTROL_HEIGHT : PADDING);
    double height = fmax(ui_measure(ui, text, style, width).height + GAP, CONTROL_HEIGHT);
    Rect box = rect_cut_bottom(area, height, GAP);
    ui_box(ui, box, colour & 0xFFFFFF12, CORNER_RADIUS);
    ui->section = SECTION_NEWS;
    ui_label(ui, (Rect){box.x + PADDING, box.y, width, height}, text, style);
    ui->section = SECTION_OTHER;
    Rect end = rect_cut_right(&box, CONTROL_HEIGHT, 0);
    return id && button(ui, rect_centred(end, CONTROL_HEIGHT, CONTROL_HEIGHT),
                        (Button){id, _("Close"), .icon = ICON_CLOSE, .look = LOOK_BARE_ICON});
}

static void show_notices(ScreenContext *ctx, Rect *area, bool shows_error) {
    Ui *ui = ctx->ui;
    ClientSession *session = ctx->session;
    if (session->client.phase == CLIENT_RECONNECTING)
        notice_is_dismissed(ui, area,
                            FORMAT(_("%s Reconnecting…"), error_text(&session->client.error).text),
                            COLOUR_BAD, NULL);
    if (shows_error && session_has_error(session) &&
        notice_is_dismissed(ui, area, error_text(&session->error).text, COLOUR_BAD, "close error"))
        session_set_error(session, NULL);
    if (session->notice[0] &&
        notice_is_dismissed(ui, area, session->notice, COLOUR_ACCENT, "close notice"))
        session->notice[0] = 0;
}

Rect teacher_frame_show(ScreenContext *ctx, TeacherTab *tab, bool shows_error) {
    Ui *ui = ctx->ui;
    ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, COLOUR_CARD, 0);
    ui->pointer_is_taken = true;
    Rect area = ui_bounds(ui);
    /* A scroll bar lies just outside its list. */
    if (ui_is_small(ui)) area = rect_centred(area, ui->safe.width - 2 * SMALL_MARGIN, area.height);
    (ui_is_narrow(ui) ? narrow_heading : wide_heading)(ctx, &area, tab);
    Rect line = rect_cut_top(&area, 1, ui_is_small(ui) ? GAP : MARGIN);
    ui_box(ui, (Rect){0, line.y, ui->width, line.height}, COLOUR_BORDER, 0);
    show_notices(ctx, &area, shows_error);
    return area;
}
