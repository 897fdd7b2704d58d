#include "client/window/screens/classes/teacher/parts.h"

#include "client/window/platform/events.h"
#include "client/window/session/class_session.h"

enum { ROW_PADDING = 12, HEADING_HEIGHT = 32, MAX_TITLE_HEIGHT = 44 };

static const char NAME_FIELD[] = "new name";

/* ---- Requests ---- */

uint32_t request_once(ScreenContext *ctx, const Message *action) {
    if (client_class_is_asking(&ctx->session->client, action->type)) return 0;
    session_set_error(ctx->session, NULL);
    return session_class_request(ctx->session, action);
}

bool request_has_succeeded(const ScreenContext *ctx, uint32_t *number) {
    const ClassReply *reply = session_class_reply(ctx->session, *number);
    if (reply) *number = 0;
    return reply && !reply->error.reason[0];
}

/* ---- Layout ---- */

Rect column_of(Rect area, double width) {
    return rect_centred(area, fmin(area.width, width), area.height);
}

Card scrolling_rows_begin(Ui *ui, const char *id, Rect view) {
    Card card = {view, .scroll = scroll_begin(ui, scroll_state(ui, id), view)};
    card.rest.y = card.scroll_top = scroll_top(&card.scroll);
    return card;
}

void scrolling_rows_end(Ui *ui, Card *card) {
    scroll_end(ui, &card->scroll, fmax(card->rest.y - card->scroll_top - GAP / 2.0, 0));
}

void section_heading(Ui *ui, Card *card, const char *text) {
    Rect row = rect_cut_top(&card->rest, HEADING_HEIGHT, 0);
    if (scroll_is_near_view(ui, row))
        ui_label(ui, row, text, heading_style(TEXT_BODY, COLOUR_ACCENT));
}

bool row_button(Ui *ui, Card *card, Button spec) {
    Rect row = card_row(card, CONTROL_HEIGHT);
    if (!ui_is_narrow(ui)) row.width = fmin(row.width, button_width(ui, spec) + 2 * GAP);
    return button(ui, row, spec);
}

static void draw_row_texts(Ui *ui, Rect box, ListRow row) {
    TextStyle title = bold_style(TEXT_BODY, COLOUR_TEXT),
              details = {TEXT_SMALL, row.details_colour ? row.details_colour : COLOUR_DIM,
                         .lines = 2};
    if (ui_measure(ui, row.title, title, 0).width > box.width)
        title.size = TEXT_SMALL, title.lines = 3;
    if (ui_measure(ui, row.title, title, box.width).height > MAX_TITLE_HEIGHT)
        title.size = TEXT_TINY;
    double height = ui_measure(ui, row.title, title, box.width).height;
    if (height + ui_measure(ui, row.details, details, box.width).height > box.height)
        details.size = TEXT_TINY;
    height += row.details[0] ? ui_measure(ui, row.details, details, box.width).height : 0;
    box = rect_centred(box, box.width, height);
    box.y += ui_text(ui, box, row.title, title);
    if (row.details[0]) ui_text(ui, box, row.details, details);
}

bool list_row(Ui *ui, Rect box, ListRow row, Rect *buttons) {
    Rect face = box;
    if (row.buttons_width > 0) {
        rect_cut_right(&face, GAP, 0);
        *buttons = rect_centred(rect_cut_right(&face, row.buttons_width, 0), row.buttons_width,
                                CONTROL_HEIGHT);
    }
    bool is_hovered = row.id && ui_is_hovered(ui, face) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box, is_hovered ? COLOUR_BUTTON_HOVER : WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box, COLOUR_BUTTON, CORNER_RADIUS, .outline = 1});
    Rect words = {face.x + ROW_PADDING, face.y, face.width - ROW_PADDING - GAP / 2.0, face.height};
    if (row.id && row.buttons_width <= 0)
        icon_draw(ui, ICON_FORWARD, rect_grown(rect_cut_right(&words, 3 * GAP, 0), -GAP / 2.0),
                  COLOUR_SCROLL_BAR);
    draw_row_texts(ui, words, row);
    return row.id && pressable(ui, row.id, face);
}

/* ---- Dialogs ---- */

bool confirm_request(ScreenContext *ctx, Question question, const Message *action) {
    Answer answer = confirmation_dialog(ctx->ui, question);
    if (answer == ANSWER_YES) session_class_request(ctx->session, action);
    return answer != ANSWER_NONE;
}

void rename_dialog_open(RenameDialog *dialog, ScreenContext *ctx, const char *name) {
    *dialog = (RenameDialog){0};
    field_set(&dialog->field, name);
    dialog->field.anchor = 0;
    ui_focus(ctx->ui, NAME_FIELD);
}

bool rename_dialog_show(RenameDialog *dialog, ScreenContext *ctx, uint32_t pupil) {
    Ui *ui = ctx->ui;
    const char *title = pupil ? _("Rename the pupil") : _("Rename the class");
    Card card = dialog_begin(ui, (DialogDef){title, .width = DIALOG_WIDTH});
    menu_error(ctx, &card);
    bool saves = menu_field(ui, &card, _("New name"), &dialog->field,
                            (TextFieldDef){NAME_FIELD, "", .max_bytes = MAX_TYPED});
    saves |= button(ui, card_row(&card, CONTROL_HEIGHT),
                    (Button){"save name", _("Rename"), .primary = true});
    Bytes name = bytes_of_text(dialog->field.text);
    Message action = pupil ? (Message){MSG_RENAME_PUPIL, .rename_pupil = {pupil, name}}
                           : (Message){MSG_RENAME_CLASS, .rename_class = {name}};
    if (saves && !dialog->request) dialog->request = request_once(ctx, &action);
    return dialog_end(ui, &card) || request_has_succeeded(ctx, &dialog->request);
}

/* ---- Codes ---- */

/* Small letters are wider than their size suggests, so the second estimate corrects the first. */
TextStyle code_style(Ui *ui, const ClassCode *code, double width, double max_size) {
    TextStyle style = bold_centred(max_size, COLOUR_TEXT);
    for (int estimate = 0; estimate < 2; estimate++) {
        double needed = ui_text_width(ui, bytes_of_text(code->text), style);
        if (needed > width) style.size = floor(style.size * width / needed);
    }
    return style;
}

void code_rows(ScreenContext *ctx, Card *card, const ClassCode *code, bool *is_copied) {
    Ui *ui = ctx->ui;
    TextStyle style = code_style(ui, code, card->rest.width - PADDING, TEXT_LARGE);
    Rect row = card_row(card, CONTROL_HEIGHT + PADDING);
    ui_box(ui, row, COLOUR_CHOSEN, CORNER_RADIUS);
    ui_label(ui, row, code->text, style);
    Button copy = {"copy code", *is_copied ? _("Copied") : _("Copy the code"),
                   .icon = *is_copied ? ICON_CHECK : ICON_NONE};
    if (button(ui, card_row(card, CONTROL_HEIGHT), copy)) *is_copied = clipboard_set(code->text);
}
