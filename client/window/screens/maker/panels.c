#include "client/window/screens/maker/panels.h"

#include "client/core/client_class.h"
#include "client/window/platform/files.h"
#include "client/window/screens/maker/cast_pages.h"
#include "client/window/screens/maker/puzzle_pages.h"
#include "client/window/screens/maker/rule_pages.h"
#include "client/window/screens/maker/verdict_rows.h"
#include "client/window/screens/shared/hud.h"

enum { PANEL_WIDTH = 420, LOW_PANEL_WIDTH = 344, VERDICT_WIDTH = 340, MIN_WORDS_WIDTH = 300 };
enum { UPRIGHT_PANEL_WIDTH = 560, MIN_UPRIGHT_PANEL = 460 };
/* Below this height, as above an on-screen keyboard, only the page is shown. */
enum { MIN_HEIGHT_FOR_TOOLS = 280 };

/* The parts of the window's height for an upright panel, and at most for the rules in words. */
static const double UPRIGHT_SHARE = 0.69, WORDS_SHARE = 0.42;

/* ---- The toolbar ---- */

static bool tool_button(Ui *ui, Rect *row, Button spec) {
    return button(ui, rect_cut_left(row, button_width(ui, spec), GAP), spec) && !spec.dimmed;
}

static MakerTool toolbar(Maker *maker, Rect row) {
    Ui *ui = maker->ctx->ui;
    Button leave = {"back", _("Back"), .icon = ICON_BACK, .look = LOOK_ROUND_ICON};
    Button fresh = {"new", C_("a puzzle", "New"), .spoken = _("Start a new puzzle"),
                    .look = LOOK_RAISED};
    Button open = {"scenes", _("Open"), .spoken = _("Start from another puzzle"),
                   .look = LOOK_RAISED};
    Button undo = {"undo", _("Undo"), .dimmed = !draft_can_undo(&maker->draft), .icon = ICON_UNDO,
                   .look = LOOK_ROUND_ICON};
    Button redo = {"redo", _("Redo"), .dimmed = !draft_can_redo(&maker->draft), .icon = ICON_REDO,
                   .look = LOOK_ROUND_ICON};
    undo.dimmed &= !maker_has_unfinished_rule(maker);
    Rect end = rect_cut_right(&row, 2 * CONTROL_HEIGHT + GAP, GAP);
    MakerTool tool = TOOL_NONE;
    if (tool_button(ui, &row, leave)) tool = TOOL_LEAVE;
    if (tool_button(ui, &row, fresh)) tool = TOOL_NEW;
    if (tool_button(ui, &row, open)) tool = TOOL_OPEN;
    ui_describe(ui, (Widget){WIDGET_HEADING, row, .label = _("Make a puzzle")});
    if (tool_button(ui, &end, undo)) tool = TOOL_UNDO;
    if (tool_button(ui, &end, redo)) tool = TOOL_REDO;
    return tool;
}

static MakerTool tool_of_key(Ui *ui) {
    bool has_shift = ui_has_shift(ui);
    if (ui_ctrl_key(ui, 'z')) return has_shift ? TOOL_REDO : TOOL_UNDO;
    if (ui_ctrl_key(ui, 'y')) return TOOL_REDO;
    if (ui_ctrl_key(ui, 'o')) return TOOL_OPEN;
    return ui_key(ui, KEY_ESCAPE) ? TOOL_LEAVE : TOOL_NONE;
}

/* ---- The top of the panel ---- */

static void tab_row(Maker *maker, Rect row) {
    const Button choices[] = {{"cast", .label = _("Figures")},
                              {"boat", .label = maker_has_bridge(maker) ? _("Bridge") : _("Boat")},
                              {"rules", .label = _("Rules")},
                              {"story", .label = _("Story")}};
    size_t tab = maker->page;
    if (tabs(maker->ctx->ui, row, choices, COUNT_OF(choices), &tab))
        maker_open_page(maker, (MakerPage)tab, 0, choices[tab].id);
}

static void close_page(Maker *maker) {
    if (maker->page == PAGE_RULE)
        maker_open_page(maker, PAGE_RULES, 0, "add rule");
    else if (maker->page == PAGE_FIGURE)
        maker_open_page(maker, PAGE_CAST, 0, FORMAT("role %u", maker->index + 1));
    else
        maker_open_page(maker, PAGE_CAST, 0, "cast");
}

static void title_row(Maker *maker, Rect row) {
    Ui *ui = maker->ctx->ui;
    MakerPage page = maker->page;
    bool is_unfinished = maker_has_unfinished_rule(maker);
    Button done = {"done", is_unfinished ? _("Cancel") : _("Done"), .primary = !is_unfinished};
    Rect end = rect_cut_right(&row, button_width(ui, done) + 2 * GAP, GAP);
    if (page == PAGE_FIGURE)
        maker_draw_portrait(maker, maker->index, rect_cut_left(&row, CONTROL_HEIGHT, GAP));
    ui_label(ui, row,
             page == PAGE_RULE     ? FORMAT(_("Rule %u"), maker->index + 1)
             : page == PAGE_FIGURE ? _("Figure")
             : page == PAGE_SHARE  ? _("Share your puzzle")
                                   : _("Add figures"),
             heading_style(TEXT_HEADING, COLOUR_TEXT));
    if (button(ui, end, done) || ui_key(ui, KEY_ESCAPE)) close_page(maker);
}

/* ---- The page ---- */

static void damaged_draft_rows(Maker *maker) {
    const char *path = buffer_text(&maker->file.damaged_copy);
    MakerForm *form = &maker->form;
    menu_notice(form->ui, &form->card,
                platform_is_browser()
                    ? _("Your last draft is damaged. A copy of it has been kept.")
                    : FORMAT(_("Your last draft is damaged. It has been kept as %s"), path),
                COLOUR_BAD);
    if (!platform_is_browser() ||
        !form_button(form,
                     (Button){"save damaged", _("Save the damaged draft"), .icon = ICON_SAVE}))
        return;
    Buffer content = {0};
    Error err;
    if (file_read(path, MAX_SCENE, &content, &err))
        maker_save_file(maker, "damaged-draft", buffer_bytes(&content));
    else
        maker_notify_error(maker, &err);
    buffer_free(&content);
}

static void notice_rows(Maker *maker) {
    MakerForm *form = &maker->form;
    const Error *unsaved =
        maker->file.read_error.reason[0] ? &maker->file.read_error : &maker->save_error;
    menu_error(maker->ctx, &form->card);
    if (maker->notice[0])
        menu_notice(form->ui, &form->card, maker->notice,
                    maker->is_notice_bad ? COLOUR_BAD : COLOUR_ACCENT);
    if (unsaved->reason[0])
        menu_notice(form->ui, &form->card,
                    FORMAT(_("Your draft is not being kept, so save it as a file. %s"),
                           error_text(unsaved).text),
                    COLOUR_BAD);
    if (maker->file.damaged_copy.size > 0 && maker->page == PAGE_CAST) damaged_draft_rows(maker);
}

static void page_rows(Maker *maker, MakerPage page, Rect view, bool has_words) {
    typedef void ShowPage(Maker *);
    static ShowPage *const pages[] = {
        [PAGE_CAST] = cast_page_show,   [PAGE_BOAT] = boat_page_show,
        [PAGE_RULES] = rules_page_show, [PAGE_STORY] = story_page_show,
        [PAGE_RULE] = rule_page_show,   [PAGE_FIGURE] = figure_page_show,
        [PAGE_SHARE] = share_page_show, [PAGE_ADD_FIGURES] = add_figures_page_show};
    MakerForm *form = &maker->form;
    Ui *ui = form->ui;
    /* A new notice changes the id, so the page scrolls back to its top, where the notice is. */
    const char *id = FORMAT("maker %u %s %s", page, maker->notice, maker->save_error.message);
    ScrollArea area = scroll_begin(ui, scroll_state(ui, id), view);
    form->card = (Card){.rest = {view.x, scroll_top(&area), view.width, view.height}};
    form->flow = (Rect){0};
    notice_rows(maker);
    pages[page](maker);
    if (has_words && page == PAGE_RULES) {
        form_heading(form, _("What players read"));
        rules_in_words(maker, &form->card);
    }
    scroll_end(ui, &area, form->card.rest.y - scroll_top(&area));
}

/* ---- The cards ---- */

static void verdict_and_buttons(Maker *maker, Card *card) {
    Ui *ui = maker->ctx->ui;
    verdict_rows(maker, card);
    bool is_teaching = client_is_in_class(&maker->ctx->session->client);
    Button use = is_teaching ? (Button){"add to lesson", _("Add to the lesson"), .primary = true}
                             : (Button){"play", C_("the maker", "Play"), true, .icon = ICON_PLAY};
    use.dimmed = maker_has_unfinished_rule(maker);
    Button share = {"share", _("Share"), .dimmed = use.dimmed};
    Rect row = card_row(card, CONTROL_HEIGHT);
    Rect end = rect_cut_right(&row, floor(row.width * 0.36), GAP);
    if (button(ui, row, use) && !use.dimmed)
        maker_hand_over(maker, is_teaching ? MADE_FOR_CLASS : MADE_FOR_PLAY);
    if (button(ui, end, share) && !use.dimmed) maker_open_page(maker, PAGE_SHARE, 0, "save");
}

static double footer_height(const Maker *maker, double width) {
    return verdict_rows_height(maker, width) + CONTROL_HEIGHT;
}

typedef struct {
    bool has_verdict, has_words;
} PanelDef;

/* The panel fills its frame whatever its page holds, so that its buttons stay where they are. */
static void page_panel(Maker *maker, Rect frame, PanelDef def) {
    Ui *ui = maker->ctx->ui;
    double padding = ui_is_small(ui) ? 12 : PADDING;
    Card card = card_begin(ui, frame.x, frame.y, frame.width, padding);
    Rect view = rect_grown(frame, -padding), footer = {.y = view.y + view.height + GAP};
    if (def.has_verdict) footer = rect_cut_bottom(&view, footer_height(maker, view.width), 2 * GAP);
    (maker->page <= PAGE_STORY ? tab_row : title_row)(maker,
                                                      rect_cut_top(&view, CONTROL_HEIGHT, GAP));
    page_rows(maker, maker->page, view, def.has_words);
    card.rest.y = footer.y;
    if (def.has_verdict) {
        ui_box(ui, (Rect){frame.x, footer.y - GAP - 1, frame.width, 1}, COLOUR_BORDER, 0);
        verdict_and_buttons(maker, &card);
    }
    card_end(ui, &card);
}

/* Returns the top of the card. */
static double verdict_card(Maker *maker, Rect bounds) {
    Ui *ui = maker->ctx->ui;
    double height = footer_height(maker, bounds.width - 2 * PADDING) + 2 * PADDING;
    Card card = card_begin(ui, bounds.x, bounds.y + bounds.height - height, bounds.width, PADDING);
    verdict_and_buttons(maker, &card);
    return card_end(ui, &card).y;
}

static double words_card(Maker *maker, Rect bounds) {
    Ui *ui = maker->ctx->ui;
    Card card = panel_begin(ui, "maker's words", bounds, ANCHOR_BOTTOM, PADDING);
    card_scroll_begin(ui, &card);
    card_text(ui, &card, translate_scene_text(maker->draft.header.title),
              (TextStyle){TEXT_BODY, COLOUR_TEXT, true, .lines = MAX_LINES, .is_heading = true});
    rules_in_words(maker, &card);
    return card_end(ui, &card).y;
}

/* Each of these two returns the space that is left for the scene. */

static Rect upright_panels(Maker *maker, Rect rest) {
    double height = fmax(floor(maker->ctx->ui->safe.height * UPRIGHT_SHARE), MIN_UPRIGHT_PANEL);
    Rect frame = rect_cut_bottom(&rest, fmin(height, rest.height), 0);
    page_panel(maker, rect_centred(frame, fmin(frame.width, UPRIGHT_PANEL_WIDTH), frame.height),
               (PanelDef){.has_verdict = !ui_is_low(maker->ctx->ui), .has_words = true});
    return rest;
}

static Rect side_panels(Maker *maker, Rect column, Rect rest) {
    bool has_words_card =
        !ui_is_low(maker->ctx->ui) && rest.width >= VERDICT_WIDTH + GAP + MIN_WORDS_WIDTH;
    page_panel(maker, column, (PanelDef){.has_words = !has_words_card});
    Rect bottom = rest;
    double top = verdict_card(maker, rect_cut_left(&bottom, fmin(VERDICT_WIDTH, rest.width), GAP));
    if (has_words_card)
        top = fmin(top, words_card(maker, rect_cut_bottom(&bottom, rest.height * WORDS_SHARE, 0)));
    rest.height = top - rest.y;
    return rest;
}

MakerTool maker_panels_show(Maker *maker) {
    Ui *ui = maker->ctx->ui;
    Rect rest = ui_bounds(ui), column = rest;
    bool is_upright = ui_is_upright(ui);
    if (!is_upright)
        column = rect_cut_left(
            &rest, rest.width < PANEL_WIDTH + VERDICT_WIDTH ? LOW_PANEL_WIDTH : PANEL_WIDTH, GAP);
    MakerTool tool = TOOL_NONE;
    if (ui->safe.height >= MIN_HEIGHT_FOR_TOOLS)
        tool = toolbar(maker, rect_cut_top(&column, CONTROL_HEIGHT, GAP));
    Rect scene = is_upright ? upright_panels(maker, column) : side_panels(maker, column, rest);
    Rect open =
        open_space_between(ui, scene.x, scene.y, scene.x + scene.width, scene.y + scene.height);
    maker->ctx->host->open = (OpenSpace){open, open};
    return tool ? tool : tool_of_key(ui);
}
