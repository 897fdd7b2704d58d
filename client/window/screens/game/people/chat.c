#include "client/window/screens/game/people/chat.h"

#include "client/window/session/class_session.h"

enum { MAX_FEED_HEIGHT = 240, LINE_GAP = 4 };
enum { PASSING_LINES = 3, PASSING_MS = 6000 };
enum { MIN_PASSING_WIDTH = 120, PASSING_WIDTH = 260, PASSING_PADDING = 10 };

static TextStyle line_style(const FeedLine *line) {
    return (TextStyle){TEXT_SMALL, line->is_chat ? COLOUR_TEXT : COLOUR_DIM, line->is_chat,
                       .lines = MAX_LINES};
}

static Rect line_size(Ui *ui, const FeedLine *line, double width) {
    return ui_measure_message(ui, line->text, line->message_at, line_style(line), width);
}

/* Outside a game, a class's feed leaves out the news of past games. Returns NULL for no line. */
static const FeedLine *listed_line(const ClientSession *session, size_t age) {
    const FeedLine *line = session_feed_line(session, age);
    return line && (line->is_chat || session->client.in_room) ? line : NULL;
}

static double height_of_newest(ScreenContext *ctx, size_t count, double width) {
    double height = 0;
    for (size_t age = 0; age < count && age < FEED_LINES; age++) {
        const FeedLine *line = listed_line(ctx->session, age);
        if (line) height += line_size(ctx->ui, line, width).height + LINE_GAP;
    }
    return height;
}

/* The position is kept from the end, because the oldest lines are dropped as new ones arrive. */
static void draw_feed(Chat *chat, ScreenContext *ctx, Rect view) {
    Ui *ui = ctx->ui;
    const ClientSession *session = ctx->session;
    double height = height_of_newest(ctx, FEED_LINES, view.width),
           hidden = fmax(height - view.height, 0);
    if (chat->scrolled_back > 0)
        chat->scrolled_back +=
            height_of_newest(ctx, session->feed_count - chat->read_count, view.width);
    chat->read_count = chat->passing_first = chat->passing_end = session->feed_count;
    if (ui_has_focus(ui, "chat") && ui_key(ui, KEY_PAGEUP)) chat->scrolled_back += view.height / 2;
    if (ui_has_focus(ui, "chat") && ui_key(ui, KEY_PAGEDOWN))
        chat->scrolled_back -= view.height / 2;
    ScrollState *state = scroll_state(ui, "feed");
    state->offset = clamp(hidden - chat->scrolled_back, 0, hidden);
    ScrollArea area = scroll_begin(ui, state, view);
    Rect rest = {view.x, scroll_top(&area) + fmax(view.height - height, 0), view.width, height};
    for (size_t age = FEED_LINES; age-- > 0;) {
        const FeedLine *line = listed_line(session, age);
        if (!line) continue;
        Rect row = rect_cut_top(&rest, line_size(ui, line, view.width).height, LINE_GAP);
        if (rects_overlap(row, view))
            ui_message(ui, row, line->text, line->message_at, line_style(line));
    }
    scroll_end(ui, &area, height);
    chat->scrolled_back = hidden - state->offset;
    ui_report_target(ui, "feed", view.x + view.width / 2, view.y + view.height / 2);
}

static void say(ClientSession *session, Bytes text) {
    if (session->client.in_room)
        session_command(session, &(Message){MSG_SAY, .say = {text}});
    else
        session_class_request(session, &(Message){MSG_CLASS_SAY, .class_say = {text}});
}

static const char *placeholder(const Client *client) {
    const ClientRoom *room = &client->room;
    if (!client->in_room || room->permissions.chat) return _("Say something");
    return room->owner == room->you ? _("Chat is off, except for you") : _("Chat is off");
}

static bool field_row(Chat *chat, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    Button newest = {"newest", _("Back to the newest"), .icon = ICON_DOWN, .look = LOOK_BARE_ICON},
           send = {"send", _("Send"), true, .icon = ICON_FORWARD, .look = LOOK_BARE_ICON};
    bool sends = button(ui, rect_cut_right(&row, CONTROL_HEIGHT, GAP), send);
    if (chat->scrolled_back >= 1 && button(ui, rect_cut_right(&row, CONTROL_HEIGHT, GAP), newest))
        chat->scrolled_back = 0;
    bool is_entered = field_edit(
        ui, row, &chat->input,
        (TextFieldDef){"chat", placeholder(&ctx->session->client), MAX_CHAT, .label = _("Chat")});
    if ((sends || is_entered) && chat->input.text[0]) {
        say(ctx->session, bytes_of_text(chat->input.text));
        field_set(&chat->input, "");
        chat->scrolled_back = 0;
    }
    return is_entered;
}

bool chat_rows(Chat *chat, ScreenContext *ctx, Card *card, double height) {
    Ui *ui = ctx->ui;
    double feed_height = fmin(height - CONTROL_HEIGHT - GAP, MAX_FEED_HEIGHT);
    ui->section = SECTION_CHAT;
    if (feed_height >= TEXT_HEADING) draw_feed(chat, ctx, card_row(card, feed_height));
    bool is_entered = field_row(chat, ctx, card_row(card, CONTROL_HEIGHT));
    ui->section = SECTION_OTHER;
    return is_entered;
}

/* In a race, the line-up, the standings and the podium already tell the news. In a class, it would
 * be of each classmate who comes to watch. */
static bool is_worth_showing(const ClientSession *session, const FeedLine *line) {
    bool shows_news = !session_is_solo(session) && session->client.room.mode != MODE_RACE &&
                      !session->client.room.is_class_game;
    return line && (line->is_chat || (shows_news && !line->is_routine));
}

/* The time is counted from the pass that first shows a line, so a slow machine misses none. */
static void update_passing_lines(Chat *chat, const ClientSession *session) {
    uint64_t now = platform_now_ms();
    if (now - chat->passing_since_ms >= PASSING_MS) chat->passing_first = chat->passing_end;
    for (size_t age = 0; chat->passing_end + age < session->feed_count && age < FEED_LINES; age++)
        if (is_worth_showing(session, session_feed_line(session, age)))
            chat->passing_since_ms = now;
    chat->passing_end = session->feed_count;
}

void chat_show_newest(Chat *chat, ScreenContext *ctx, Rect bounds) {
    Ui *ui = ctx->ui;
    update_passing_lines(chat, ctx->session);
    const FeedLine *lines[PASSING_LINES];
    /* On a phone the lines lie over the figures. */
    size_t count = 0, most = ui_is_small(ui) ? 1 : PASSING_LINES;
    double max_width = fmin(bounds.width, PASSING_WIDTH) - 2 * PASSING_PADDING,
           max_height = fmin(bounds.height, ui->safe.height / 4) - 2 * PASSING_PADDING;
    Rect words = {.height = -LINE_GAP};
    for (size_t age = 0; chat->passing_first + age < chat->passing_end && age < FEED_LINES; age++) {
        const FeedLine *line = session_feed_line(ctx->session, age);
        if (count == most || !is_worth_showing(ctx->session, line)) continue;
        Rect size = line_size(ui, line, max_width);
        /* What does not fit is left for the whole feed, whose button shows that there is more. */
        if (words.height + LINE_GAP + size.height > max_height) break;
        words.width = fmax(words.width, size.width);
        words.height += LINE_GAP + size.height;
        lines[count++] = line;
    }
    if (count == 0 || max_width < MIN_PASSING_WIDTH) return;
    double width = words.width + 2 * PASSING_PADDING;
    bool was_taken = ui->pointer_is_taken;
    ui->section = SECTION_CHAT;
    Card card = card_begin(ui, bounds.x + bounds.width - width, bounds.y, width, PASSING_PADDING);
    card.rest.width = max_width;
    while (count-- > 0) {
        const FeedLine *line = lines[count];
        double height = ui_message(ui, card.rest, line->text, line->message_at, line_style(line));
        rect_cut_top(&card.rest, height, count > 0 ? LINE_GAP : GAP);
    }
    card_end(ui, &card);
    ui->section = SECTION_OTHER;
    /* The card comes unasked, so it must not take a tap from a figure beneath it. */
    ui->pointer_is_taken = was_taken;
}

bool chat_has_unread(const Chat *chat, const ClientSession *session) {
    for (size_t age = 0; chat->read_count + age < session->feed_count && age < FEED_LINES; age++) {
        const FeedLine *line = session_feed_line(session, age);
        if (line->is_chat && !line->is_routine) return true;
    }
    return false;
}
