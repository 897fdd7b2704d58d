#include "client/window/screens/game/people/chat.h"

enum { FEED_ROWS = 4 };

static TextStyle feed_style(const FeedLine *line) {
    return (TextStyle){TEXT_SMALL, line->is_chat ? COLOUR_TEXT : COLOUR_DIM, line->is_chat,
                       .lines = MAX_LINES};
}

static double feed_line_height(Ui *ui, const FeedLine *line, double width) {
    return ui_measure_message(ui, line->text, line->message_at, feed_style(line), width).height;
}

static double feed_row_height(Ui *ui) {
    return ui_measure(ui, "", (TextStyle){.size = TEXT_SMALL}, 0).height;
}

/* Counts the rows that the newest lines wrap to, and stops once it has counted `enough`. */
static double feed_rows(ScreenContext *ctx, double width, size_t lines, double enough) {
    double rows = 0;
    for (size_t age = 0; age < lines && rows < enough && session_feed_line(ctx->session, age);
         age++) {
        const FeedLine *line = session_feed_line(ctx->session, age);
        rows += round(feed_line_height(ctx->ui, line, width) / feed_row_height(ctx->ui));
    }
    return rows;
}

static void scroll_feed(ChatPanel *chat, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    double back = (double)chat->rows_back, shown = round(area.height / feed_row_height(ui));
    /* While the feed is scrolled back, new lines do not move it. */
    size_t arrived = ctx->session->feed_count - chat->lines_seen;
    if (back > 0) back += feed_rows(ctx, area.width, arrived, INFINITY);
    chat->lines_seen = ctx->session->feed_count;
    back -= ui_scrolled(ui, area);
    if (ui_has_focus(ui, "chat") && ui_key(ui, KEY_PAGEUP)) back += shown - 1;
    if (ui_has_focus(ui, "chat") && ui_key(ui, KEY_PAGEDOWN)) back -= shown - 1;
    double max_back = feed_rows(ctx, area.width, FEED_LINES, back + shown) - shown;
    chat->rows_back = (size_t)fmax(0, fmin(back, max_back));
    ui_report_target(ui, "feed", area.x + area.width / 2, area.y + area.height / 2);
}

/* The newest line is at the bottom, and older lines fill the area upward. */
static void draw_feed(ChatPanel *chat, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    scroll_feed(chat, ctx, area);
    double row = feed_row_height(ui), end = area.y + area.height,
           bottom = end + (double)chat->rows_back * row;
    if (chat->rows_back > 0) {
        area.height -= row;
        Rect last_row = {area.x, end - row + 2, area.width, row};
        if (button(ui, last_row, (Button){.id = "newest", _("↓ Back to the newest")}))
            chat->rows_back = 0;
    }
    ui->clip = area;
    size_t first_node = ui->tree.nodes.count;
    for (size_t age = 0; bottom > area.y + 2 && session_feed_line(ctx->session, age); age++) {
        const FeedLine *line = session_feed_line(ctx->session, age);
        bottom -= feed_line_height(ui, line, area.width);
        if (bottom < area.y + area.height - 2)
            ui_message(ui, (Rect){area.x, bottom, area.width, 0}, line->text, line->message_at,
                       feed_style(line));
    }
    accessible_tree_reverse(&ui->tree, first_node);
    ui->clip = (Rect){0};
    if (session_feed_line(ctx->session, 0)) return;
    TextStyle style = dim_style(TEXT_SMALL, 2 * FEED_ROWS);
    const char *keys = WITH_KEYS(ui, view_controls(ctx->host->view, ui->device));
    const char *brief = WITH_KEYS(ui, _("{help} has the rules and the keys, and {menu} the menu"));
    bool fits = ui_measure(ui, keys, style, area.width).height <= area.height + 2;
    ui_text(ui, area, fits ? keys : brief, style);
}

Rect chat_panel(ChatPanel *chat, ScreenContext *ctx, double width) {
    Ui *ui = ctx->ui;
    TextField *input = &chat->input;
    const ClientRoom *room = ctx->room;
    const char *placeholder = room->permissions.chat     ? _("Press Enter to chat")
                              : room->owner == room->you ? _("Chat is off, except for you")
                                                         : _("Chat is off");
    /* The feed grows while the user types, so that they can read earlier lines. */
    double feed_height =
        feed_row_height(ui) * (ui_has_focus(ui, "chat") ? 3 * FEED_ROWS : FEED_ROWS);
    ui->section = SECTION_CHAT;
    Card card = card_begin(ui, MARGIN, ui->height - MARGIN - feed_height - 62, width, 11);
    draw_feed(chat, ctx, card_row(&card, feed_height));
    bool sends = field_edit(ui, card_row(&card, 30), input,
                            (TextFieldDef){"chat", placeholder, MAX_CHAT, .label = _("Chat")});
    ui->section = SECTION_OTHER;
    Rect frame = card_end(ui, &card);
    rect_cut_top(&frame, feed_height - feed_row_height(ui) * FEED_ROWS, 0);
    if (sends && input->text[0])
        session_command(ctx->session, &(Message){MSG_SAY, .say = {bytes_of_text(input->text)}});
    if (sends) field_set(input, "");
    if (sends || (ui_has_focus(ui, "chat") && ui_key(ui, KEY_ESCAPE))) {
        ui_focus(ui, NULL);
        chat->rows_back = 0;
    }
    return frame;
}
