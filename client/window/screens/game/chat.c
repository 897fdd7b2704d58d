#include "client/window/screens/game/hud.h"

#include "common/text/i18n.h"

enum { FEED_ROWS = 4 };

static TextStyle feed_style(const FeedLine *line) {
    return (TextStyle){TEXT_SMALL, line->is_chat ? COLOUR_TEXT : COLOUR_DIM, line->is_chat,
                       .lines = MAX_LINES};
}

static double feed_row_height(Ui *ui) {
    return ui_measure(ui, "", (TextStyle){.size = TEXT_SMALL}, 0).height;
}

/* The rows that the newest lines take. It stops setting text once it has counted `enough`. */
static double feed_rows(App *app, double width, size_t lines, double enough) {
    double rows = 0;
    for (size_t age = 0; age < lines && rows < enough && session_feed_line(&app->session, age);
         age++) {
        const FeedLine *line = session_feed_line(&app->session, age);
        rows += round(ui_measure(&app->ui, line->text, feed_style(line), width).height /
                      feed_row_height(&app->ui));
    }
    return rows;
}

static void scroll_feed(App *app, Rect area) {
    Ui *ui = &app->ui;
    GameScreen *form = &app->game;
    double back = (double)form->feed_rows_back, shown = round(area.height / feed_row_height(ui));
    /* What is being read stays where it is as more arrives. */
    size_t arrived = app->session.feed_count - form->feed_lines_seen;
    if (back > 0) back += feed_rows(app, area.width, arrived, INFINITY);
    form->feed_lines_seen = app->session.feed_count;
    back -= ui_scrolled(ui, area);
    if (ui_has_focus(ui, "chat") && ui_key(ui, SDLK_PAGEUP)) back += shown - 1;
    if (ui_has_focus(ui, "chat") && ui_key(ui, SDLK_PAGEDOWN)) back -= shown - 1;
    double most = feed_rows(app, area.width, FEED_LINES, back + shown) - shown;
    form->feed_rows_back = (size_t)fmax(0, fmin(back, most));
    ui_report_target(ui, "feed", area.x + area.width / 2, area.y + area.height / 2);
}

/* The newest line is at the bottom, and older ones go up until the area is full. */
static void draw_feed(App *app, Rect area) {
    Ui *ui = &app->ui;
    scroll_feed(app, area);
    double row = feed_row_height(ui), end = area.y + area.height,
           bottom = end + (double)app->game.feed_rows_back * row;
    if (app->game.feed_rows_back > 0) {
        area.height -= row;
        Rect last_row = {area.x, end - row + 2, area.width, row};
        if (button(ui, last_row, (Button){.id = "newest", _("↓ Back to the newest")}))
            app->game.feed_rows_back = 0;
    }
    ui->clip = area;
    for (size_t age = 0; bottom > area.y + 2 && session_feed_line(&app->session, age); age++) {
        const FeedLine *line = session_feed_line(&app->session, age);
        bottom -= ui_measure(ui, line->text, feed_style(line), area.width).height;
        if (bottom < area.y + area.height - 2)
            ui_text(ui, (Rect){area.x, bottom, area.width, 0}, line->text, feed_style(line));
    }
    ui->clip = (Rect){0};
    if (session_feed_line(&app->session, 0)) return;
    TextStyle style = {TEXT_SMALL, COLOUR_DIM, .lines = 2 * FEED_ROWS};
    KeyText keys = ui_expand_keys(ui, ui->device, view_keys(app->host.view));
    if (ui_measure(ui, keys.text, style, area.width).height > area.height + 2)
        keys = ui_expand_keys(ui, ui->device,
                              _("{help} has the rules and the keys, and {menu} the menu"));
    ui_text(ui, area, keys.text, style);
}

Rect chat_panel(App *app, double width) {
    Ui *ui = &app->ui;
    TextField *chat = &app->game.chat;
    const ClientRoom *room = &app->session.client.room;
    const char *invitation = room->permissions.chat     ? _("Press Enter to chat")
                             : room->owner == room->you ? _("Chat is off, except for you")
                                                        : _("Chat is off");
    /* It opens out while someone types, so that they can read back. */
    double feed_height =
        feed_row_height(ui) * (ui_has_focus(ui, "chat") ? 3 * FEED_ROWS : FEED_ROWS);
    Card card = card_begin(ui, MARGIN, ui->height - MARGIN - feed_height - 62, width, 11);
    draw_feed(app, card_row(&card, feed_height));
    bool sends = field_edit(ui, card_row(&card, 30), chat,
                            (TextFieldDef){"chat", invitation, MAX_CHAT, false});
    Rect frame = card_end(ui, &card);
    rect_cut_top(&frame, feed_height - feed_row_height(ui) * FEED_ROWS, 0);
    if (sends && chat->text[0])
        session_command(&app->session, &(Message){MSG_SAY, .say = {bytes_of_text(chat->text)}});
    if (sends) field_set(chat, "");
    if (sends || (ui_has_focus(ui, "chat") && ui_key(ui, SDLK_ESCAPE))) {
        ui_focus(ui, NULL);
        app->game.feed_rows_back = 0;
    }
    return frame;
}
