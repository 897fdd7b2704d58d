#include "client/window/screens/classes/live/toolbar.h"

#include "client/window/screens/classes/live/rounds.h"
#include "client/window/screens/classes/shared/page_text.h"

enum { MIN_TITLE_WIDTH = 200, ARROW_SIZE = 18, DOT_SIZE = 10, HURRY_SECONDS = 10 };

/* A control that is not offered has no id. */
typedef struct {
    Button buttons[TOOL_COUNT];
    double gap;
} Tools;

static Tools offered_tools(const ClientClass *state, LiveToolbarDef def) {
    const ClassStatus *status = &state->status;
    Tools tools = {.gap = GAP};
    Button *buttons = tools.buttons;
    if (status->is_round_running) {
        buttons[TOOL_ADD_MINUTE] = (Button){"add minute", _("Add a minute"), .icon = ICON_PLUS};
        buttons[TOOL_END_ROUND] = (Button){"end round", _("End round"), .icon = ICON_FLAG};
    } else if (rounds_next(state)) {
        buttons[TOOL_NEXT_ROUND] = (Button){"next round", _("Next round"), true, .icon = ICON_PLAY};
    }
    buttons[TOOL_PAUSE] =
        (Button){"pause class", _("Pause all"), .is_chosen = status->is_paused, .icon = ICON_PAUSE};
    if (status->round)
        buttons[TOOL_TOTALS] = def.shows_totals
                                   ? (Button){"live boards", _("Boards"), .icon = ICON_BOARDS}
                                   : (Button){"totals", _("Totals"), .icon = ICON_RECORDS};
    if (status->settings.chat)
        buttons[TOOL_CHAT] = (Button){"class chat", _("Chat"), .icon = ICON_CHAT};
    return tools;
}

static double tools_width(Ui *ui, const Tools *tools) {
    double width = -tools->gap;
    for (LiveTool tool = 0; tool < TOOL_COUNT; tool++)
        if (tools->buttons[tool].id) width += button_width(ui, tools->buttons[tool]) + tools->gap;
    return width;
}

/* While they are too wide, the buttons give up their labels, beginning with the clearest icons. */
static void fit_tools(Ui *ui, Tools *tools, double width) {
    static const LiveTool order[] = {TOOL_CHAT,       TOOL_PAUSE,     TOOL_TOTALS,
                                     TOOL_ADD_MINUTE, TOOL_END_ROUND, TOOL_NEXT_ROUND};
    for (size_t i = 0; i < COUNT_OF(order) && tools_width(ui, tools) > width; i++) {
        tools->buttons[order[i]].look = LOOK_BARE_ICON;
        tools->gap = GAP / 2.0;
    }
}

static LiveTool tool_row(Ui *ui, Rect row, const Tools *tools, bool has_unread_chat) {
    LiveTool pressed = TOOL_NONE;
    double labelled = 0, spare = row.width - tools_width(ui, tools);
    for (LiveTool tool = 0; tool < TOOL_COUNT; tool++)
        labelled += tools->buttons[tool].id && tools->buttons[tool].look == LOOK_PLAIN;
    for (LiveTool tool = 0; tool < TOOL_COUNT; tool++) {
        Button spec = tools->buttons[tool];
        if (!spec.id) continue;
        double width = button_width(ui, spec) + (spec.look == LOOK_PLAIN ? spare / labelled : 0);
        Rect box = rect_cut_left(&row, width, tools->gap);
        if (spec.look == LOOK_BARE_ICON) ui_box(ui, box, COLOUR_BUTTON, box.height / 2);
        if (button(ui, box, spec)) pressed = tool;
        if (tool == TOOL_CHAT && has_unread_chat)
            ui_box(ui, (Rect){box.x + box.width - DOT_SIZE, box.y, DOT_SIZE, DOT_SIZE}, COLOUR_BAD,
                   DOT_SIZE / 2.0);
    }
    return pressed;
}

static TextStyle clock_style(const Ui *ui) {
    return bold_centred(ui_is_small(ui) ? TEXT_HEADING : TEXT_LARGE, COLOUR_TEXT);
}

/* It does not depend on the digits, so that nothing moves as they change. */
static double clock_width(Ui *ui, const ClassStatus *status) {
    if (!status->is_round_running) return 0;
    const char *widest = status->seconds_left >= 3600 ? "0:00:00" : "00:00";
    return ui_measure(ui, widest, clock_style(ui), 0).width + GAP;
}

static void draw_clock(Ui *ui, Rect box, const ClassStatus *status) {
    uint32_t seconds = class_status_seconds_left(status, platform_now_ms());
    TextStyle style = clock_style(ui);
    if (seconds <= HURRY_SECONDS) style.colour = COLOUR_BAD;
    if (status->is_paused) style.colour = COLOUR_DIM;
    ui->section = SECTION_SCENE;
    ui_label(ui, box, clock_text(seconds).text, style);
    ui->section = SECTION_OTHER;
    ui_describe(ui, (Widget){WIDGET_TEXT, box,
                             .label = FORMAT("%s %s", _("Time left"), clock_text(seconds).text)});
}

static bool title_is_pressed(Ui *ui, Rect box, LiveToolbarDef def) {
    double space = box.width - ARROW_SIZE - 2 * GAP;
    TextStyle style = bold_style(ui_is_small(ui) ? TEXT_BODY : TEXT_HEADING, COLOUR_TEXT),
              small = fitted_style(ui, def.note, dim_style(TEXT_SMALL, 1), space, 1);
    style = fitted_style(ui, def.title, style, space, 1);
    Rect title = ui_measure(ui, def.title, style, space),
         note = ui_measure(ui, def.note, small, space);
    box.width = fmax(fmax(title.width, note.width) + ARROW_SIZE + 2 * GAP, CONTROL_HEIGHT);
    if (ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH)
        ui_box(ui, box, COLOUR_BUTTON_HOVER, CORNER_RADIUS);
    double height = title.height + (def.note[0] ? note.height - 3 : 0);
    Rect text = {box.x + GAP / 2.0, box.y + (box.height - height) / 2, space, title.height};
    ui_text(ui, text, def.title, style);
    icon_draw(ui, ICON_DOWN, (Rect){text.x + title.width + GAP, text.y, ARROW_SIZE, text.height},
              COLOUR_ACCENT);
    text.y += title.height - 3;
    ui_text(ui, text, def.note, small);
    return pressable(ui, "live assignment", box);
}

LiveTool live_toolbar(ScreenContext *ctx, Rect *area, LiveToolbarDef def) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    Tools tools = offered_tools(state, def);
    double clock = clock_width(ui, &state->status);
    Rect top = rect_cut_top(area, CONTROL_HEIGHT, GAP), row;
    if (ui_is_upright(ui)) {
        row = rect_cut_top(area, CONTROL_HEIGHT, GAP);
        fit_tools(ui, &tools, row.width);
    } else {
        fit_tools(ui, &tools, top.width - clock - fmax(top.width / 3, MIN_TITLE_WIDTH));
        row = rect_cut_right(&top, tools_width(ui, &tools), GAP);
    }
    Rect clock_box = rect_cut_right(&top, clock, 0);
    bool chooses = title_is_pressed(ui, top, def);
    if (clock > 0) draw_clock(ui, clock_box, &state->status);
    LiveTool pressed = tool_row(ui, row, &tools, def.has_unread_chat);
    return chooses ? TOOL_CHOOSE : pressed;
}
