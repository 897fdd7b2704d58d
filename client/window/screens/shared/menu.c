#include "client/window/screens/shared/menu.h"

#include <inttypes.h>

enum { WIDE_PADDING = 24, ROW_PADDING = 12, USUAL_ROW = 72, ALWAYS_SHOWN_ROWS = 16 };
/* Below this height, as above an on-screen keyboard, nothing stays put while the rest scrolls. */
enum { MIN_HEIGHT_TO_PIN = 280 };

/* The card. */

Card menu_card_begin(Ui *ui, const char *id, Rect bounds, double width) {
    bool is_upright = ui_is_upright(ui), is_small = ui_is_small(ui);
    Rect column = rect_centred(bounds, fmin(width, bounds.width), bounds.height);
    if (!is_upright) column.x = fmin(column.x, bounds.x + (is_small ? 0 : floor(ui->width / 24)));
    if (is_upright && !is_small) rect_cut_bottom(&column, WIDE_PADDING, 0);
    return panel_begin(ui, id, column, is_upright ? ANCHOR_BOTTOM : ANCHOR_MIDDLE,
                       is_small ? PADDING : WIDE_PADDING);
}

/* However little the card leaves, the backdrop is fitted to at least a third of the window. */
void menu_card_end(ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    Rect frame = card_end(ui, card);
    double left = fmin((frame.x + frame.width) / ui->width, 2.0 / 3),
           bottom = fmax(frame.y / ui->height, 1.0 / 3), margin = 0.03;
    Rect open = ui_is_upright(ui) ? (Rect){0, margin, 1, bottom - margin}
                                  : (Rect){left, 3 * margin, 1 - left, 1 - 6 * margin};
    open = rect_grown(open, -margin);
    ctx->host->open = (OpenSpace){open, open};
}

/* A page. */

static void title_row(Ui *ui, Menu *menu, MenuDef def) {
    Card *card = &menu->card;
    TextStyle style = {TEXT_HEADING, COLOUR_TEXT, true, .lines = 4, .is_heading = true};
    double indent = def.back ? CONTROL_HEIGHT - GAP / 2.0 : 0;
    double height = ui_measure(ui, def.title, style, card->rest.width - indent).height;
    Rect row = rect_cut_top(&card->rest, fmax(height, CONTROL_HEIGHT), GAP / 2.0);
    Rect arrow = {row.x - GAP, row.y, CONTROL_HEIGHT, CONTROL_HEIGHT};
    rect_cut_left(&row, indent, 0);
    ui_label(ui, row, def.title, style);
    menu->goes_back =
        def.back &&
        button(ui, arrow, (Button){"back", def.back, .icon = ICON_BACK, .look = LOOK_BARE_ICON});
}

Menu menu_begin(ScreenContext *ctx, MenuDef def) {
    Ui *ui = ctx->ui;
    /* A new error changes the id, so the page scrolls back to its top, where the error is. */
    uint64_t error_ms = session_has_error(ctx->session) ? ctx->session->error_ms : 0;
    Menu menu = {menu_card_begin(ui, FORMAT("%s %" PRIu64, def.title, error_ms), ui_bounds(ui),
                                 def.width > 0 ? def.width : MENU_WIDTH),
                 .has_back = def.back, .scrolls_whole = ui->safe.height < MIN_HEIGHT_TO_PIN};
    menu.card.rest.y -= GAP;
    if (menu.scrolls_whole) card_scroll_begin(ui, &menu.card);
    title_row(ui, &menu, def);
    if (!menu.scrolls_whole) card_scroll_begin(ui, &menu.card);
    if (!def.hides_error) menu_error(ctx, &menu.card);
    if (!def.note || (!def.hides_error && session_has_error(ctx->session))) return menu;
    card_text(ui, &menu.card, def.note, dim_style(TEXT_BODY, MAX_LINES));
    card_row(&menu.card, 0);
    return menu;
}

MenuChoice menu_end(ScreenContext *ctx, Menu *menu, Button forward) {
    Ui *ui = ctx->ui;
    if (!menu->scrolls_whole) card_scroll_end(ui, &menu->card);
    if (forward.id) rect_cut_top(&menu->card.rest, 0, GAP / 2.0);
    bool goes_forward =
        forward.id && button(ui, card_row(&menu->card, CONTROL_HEIGHT + GAP / 2.0), forward);
    menu_card_end(ctx, &menu->card);
    if (goes_forward) return MENU_FORWARD;
    return menu->goes_back || (menu->has_back && ui_key(ui, KEY_ESCAPE)) ? MENU_BACK : MENU_NEITHER;
}

/* Fields and notices. */

Rect menu_field_box(Ui *ui, Card *card, const char *label) {
    card_text(ui, card, label, (TextStyle){TEXT_SMALL, COLOUR_DIM, true, .lines = 2});
    return rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP * 1.5);
}

bool menu_field(Ui *ui, Card *card, const char *label, TextField *field, TextFieldDef spec) {
    spec.label = label;
    return field_edit(ui, menu_field_box(ui, card, label), field, spec);
}

bool menu_name_field(ScreenContext *ctx, Card *card) {
    return settings_dialog_name_field(&ctx->overlays->dialog,
                                      menu_field_box(ctx->ui, card, _("Your name")), "name");
}

void menu_notice(Ui *ui, Card *card, const char *text, uint32_t colour) {
    TextStyle style = {TEXT_SMALL, colour, .lines = MAX_LINES};
    double height = ui_measure(ui, text, style, card->rest.width - 2 * ROW_PADDING).height;
    Rect box = rect_cut_top(&card->rest, height + 2 * ROW_PADDING, GAP * 1.5);
    ui_box(ui, box, colour & 0xFFFFFF12, CORNER_RADIUS);
    ui->section = SECTION_NEWS;
    ui_text(ui, rect_grown(box, -ROW_PADDING), text, style);
    ui->section = SECTION_OTHER;
}

void menu_error(ScreenContext *ctx, Card *card) {
    if (session_has_error(ctx->session))
        menu_notice(ctx->ui, card, error_text(&ctx->session->error).text, COLOUR_BAD);
}

/* Lists. */

Rect menu_row(Ui *ui, Card *card, RowText row_text, double buttons_width) {
    TextStyle bold = {TEXT_BODY, COLOUR_TEXT, true, .lines = MAX_LINES},
              dim = dim_style(TEXT_SMALL, MAX_LINES);
    double width = card->rest.width - ROW_PADDING - 2 * GAP - buttons_width;
    double words = ui_measure(ui, row_text.title, bold, width).height +
                   ui_measure(ui, row_text.subtitle, dim, width).height +
                   (row_text.details[0] ? ui_measure(ui, row_text.details, dim, width).height : 0);
    Rect row = card_row(card, fmax(words, CONTROL_HEIGHT) + 2 * GAP);
    ui_box(ui, row, WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){row, COLOUR_BUTTON, CORNER_RADIUS, .outline = 1});
    Rect text = {row.x + ROW_PADDING, row.y + (row.height - words) / 2, width, words};
    text.y += ui_text(ui, text, row_text.title, bold);
    text.y += ui_text(ui, text, row_text.subtitle, dim);
    if (row_text.details[0]) ui_text(ui, text, row_text.details, dim);
    rect_cut_right(&row, GAP, 0);
    return rect_centred(rect_cut_right(&row, buttons_width, 0), buttons_width, CONTROL_HEIGHT);
}

bool menu_skip_rows(const Ui *ui, Card *card, size_t index, size_t count) {
    if (index < ALWAYS_SHOWN_ROWS || card->rest.y < ui->height + 2 * USUAL_ROW) return false;
    card->rest.y += (double)(count - index) * (USUAL_ROW + GAP);
    return true;
}

void menu_empty_row(Ui *ui, Card *card, const char *text) {
    TextStyle style = {TEXT_BODY, COLOUR_DIM, .centred = true, .lines = MAX_LINES};
    double height = ui_measure(ui, text, style, card->rest.width - 2 * PADDING).height;
    Rect row = card_row(card, height + 2 * PADDING);
    ui_shape(ui, (Shape2d){row, COLOUR_BORDER, .radius = CORNER_RADIUS, .outline = 1});
    ui_text(ui, rect_grown(row, -PADDING), text, style);
}

/* The player's name. */

const char *player_name(const ScreenContext *ctx) {
    const char *typed = ctx->overlays->dialog.name.text;
    return typed[0] ? typed : default_player_name();
}

bool check_player_name(ScreenContext *ctx) {
    const char *typed = ctx->overlays->dialog.name.text;
    Error err;
    if (typed[0] ? name_parse(bytes_of_text(typed), "Your name", &(Name){0}, &err)
                 : error_set(&err, REASON_BAD_NAME, N_("Type your name first.")))
        return true;
    session_set_error(ctx->session, &err);
    ui_focus(ctx->ui, "name");
    return false;
}

MenuChoice name_page(ScreenContext *ctx, const char *back) {
    Menu menu = menu_begin(
        ctx, (MenuDef){_("What is your name?"), _("Other players will see it."), .back = back});
    bool is_entered = menu_name_field(ctx, &menu.card);
    MenuChoice choice = menu_end(ctx, &menu, (Button){"connect", _("Go in"), .primary = true});
    if (!is_entered && choice != MENU_FORWARD) return choice;
    return check_player_name(ctx) ? MENU_FORWARD : MENU_NEITHER;
}
