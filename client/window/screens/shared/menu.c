#include "client/window/screens/shared/menu.h"

enum { MENU_PADDING = 26, MENU_ROW = 58 };

/* The height around a list includes this much for margins and a short error. */
enum { SPARE_HEIGHT = 90 };

Card menu_begin(Ui *ui, double width, double expected_height) {
    width = fmin(width, ui->width - 2 * MARGIN);
    double left = fmin(fmax(MARGIN, ui->width * 0.06 - 28), (ui->width - width) / 2);
    return card_begin(ui, left, fmax(MARGIN, (ui->height - expected_height) / 2), width,
                      MENU_PADDING);
}

void menu_heading(Ui *ui, Card *card, const char *heading, const char *subheading) {
    card_text(ui, card, heading, heading_style(TEXT_LARGE, COLOUR_TEXT));
    card_text(ui, card, subheading, dim_style(TEXT_BODY, 4));
    card_row(card, 2);
}

Rect menu_field_box(Ui *ui, Card *card, const char *label) {
    card_text(ui, card, label, bold_style(TEXT_SMALL, COLOUR_DIM));
    return rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP * 1.5);
}

bool menu_field(Ui *ui, Card *card, const char *label, TextField *field, TextFieldDef spec) {
    spec.label = label;
    return field_edit(ui, menu_field_box(ui, card, label), field, spec);
}

void menu_error(ScreenContext *ctx, Card *card) {
    if (!session_has_error(ctx->session)) return;
    ErrorText error = error_text(&ctx->session->error);
    TextStyle style = {14, COLOUR_BAD, .lines = 7};
    double height = ui_measure(ctx->ui, error.text, style, card->rest.width - 24).height;
    Rect box = rect_cut_top(&card->rest, height + 24, GAP * 1.5);
    ui_box(ctx->ui, box, COLOUR_BAD & 0xFFFFFF1C, CORNER_RADIUS);
    ctx->ui->section = SECTION_NEWS;
    ui_text(ctx->ui, rect_grown(box, -12), error.text, style);
    ctx->ui->section = SECTION_OTHER;
}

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

MenuChoice menu_buttons(Ui *ui, Card *card, Button forward, const char *back) {
    Rect row = card_row(card, CONTROL_HEIGHT + 4);
    Rect back_box = rect_cut_right(&row, 124, GAP);
    forward.primary = true;
    bool goes_forward = button(ui, row, forward);
    bool goes_back = button(ui, back_box, (Button){.id = "back", back}) || ui_key(ui, KEY_ESCAPE);
    return goes_forward ? MENU_FORWARD : goes_back ? MENU_BACK : MENU_NEITHER;
}

Card menu_begin_list(Ui *ui, double width, size_t count, double other_height, size_t *shown) {
    size_t fitting = (size_t)fmax(1, (ui->height - other_height) / (MENU_ROW + GAP));
    *shown = count < fitting ? count : fitting;
    return menu_begin(
        ui, width, other_height - SPARE_HEIGHT + (double)(*shown ? *shown : 1) * (MENU_ROW + GAP));
}

void menu_scroll(Ui *ui, const Card *card, size_t *first, size_t shown, size_t count) {
    Rect area = card->rest;
    area.height = (double)shown * (MENU_ROW + GAP) - GAP;
    scroll_rows(ui, area, first, shown, count);
}

Rect menu_row(Ui *ui, Card *card) {
    Rect row = card_row(card, MENU_ROW);
    ui_box(ui, row, WHITE, CORNER_RADIUS);
    return rect_grown(row, -10);
}

void menu_row_text(Ui *ui, Rect inner, const char *title, const char *details) {
    inner = (Rect){inner.x + 4, inner.y - 1, inner.width - 4, inner.height};
    ui_text(ui, rect_cut_top(&inner, 21, 0), title, bold_style(TEXT_BODY, COLOUR_TEXT));
    ui_text(ui, inner, details, dim_style(TEXT_SMALL, 1));
}

void menu_empty_row(Ui *ui, Card *card, const char *text) {
    Rect row = card_row(card, MENU_ROW);
    ui_shape(ui, (Shape2d){row, COLOUR_BORDER, .radius = CORNER_RADIUS, .outline = 1});
    ui_label(ui, row, text, (TextStyle){TEXT_BODY, COLOUR_DIM, .centred = true});
}
