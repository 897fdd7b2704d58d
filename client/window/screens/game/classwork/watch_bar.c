#include "client/window/screens/game/classwork/watch_bar.h"

#include "client/window/session/class_session.h"
#include "common/classes/nickname.h"

enum { BAR_WIDTH = 380, WIDE_BAR_WIDTH = 640, MIN_WIDTH_FOR_ONE_ROW = 560, BAR_PADDING = 8 };

Button show_work_button(const ClientSession *session, ClassGameId work, bool is_replay) {
    bool is_shown = session_is_showing(session, work, is_replay);
    return (Button){"show to class", is_shown ? _("Stop showing") : _("Show to class"),
                    .primary = is_shown, .icon = ICON_EYE};
}

void toggle_shown_work(ClientSession *session, ClassGameId work, bool is_replay) {
    if (session_is_showing(session, work, is_replay))
        session_stop_showing(session, work, is_replay);
    else
        session_show_work(session, work, is_replay);
}

/* A pupil has no roster, and so learns the name only while its owner is in the game. */
static Nickname watched_name(const Client *client) {
    const ClientClass *state = &client->class_state;
    const Pupil *pupil = pupil_list_find(&state->pupils, client->class_game.pupil);
    const char *name = pupil ? pupil_shown_name(pupil, state->status.settings.real_names)
                             : client_room_name_in_seat(&client->room, 0);
    return nickname_translate(name ? name : "");
}

/* Returns NULL if there is nothing to say. */
static const char *situation(const ScreenContext *ctx) {
    const ClassStatus *status = &ctx->session->client.class_state.status;
    if (status->role != CLASS_TEACHER) return _("Your teacher is showing this.");
    if (status->is_paused) return _("The class is paused.");
    return ctx->frame->game->status == STATUS_PAUSED ? _("Not playing just now") : NULL;
}

static void name_rows(ScreenContext *ctx, Rect *rest, bool is_centred) {
    Ui *ui = ctx->ui;
    Nickname name = watched_name(&ctx->session->client);
    const char *title =
        name.text[0] ? FORMAT(_("%s's board"), name.text) : _("A classmate's board");
    TextStyle bold = {TEXT_BODY, COLOUR_TEXT, true, is_centred, .lines = 4, .is_heading = true},
              dim = {TEXT_SMALL, COLOUR_DIM, .centred = is_centred, .lines = 2};
    const char *note = situation(ctx);
    double words = ui_measure(ui, title, bold, rest->width).height +
                   (note ? ui_measure(ui, note, dim, rest->width).height : 0);
    Rect text =
        rect_centred(rect_cut_top(rest, fmax(words, CONTROL_HEIGHT), GAP), rest->width, words);
    text.y += ui_text(ui, text, title, bold);
    if (note) ui_text(ui, text, note, dim);
}

static WatchChoice teacher_rows(ScreenContext *ctx, Card *card, bool has_one_row) {
    Ui *ui = ctx->ui;
    ClientSession *session = ctx->session;
    ClassGameId work = session->client.class_game;
    Button back = {"back to class", _("Back to class"), .icon = ICON_BACK, .look = LOOK_BARE_ICON},
           hint = {"send hint", _("Hint"), .spoken = _("Send a hint"), .icon = ICON_HINT},
           show = show_work_button(session, work, false);
    Rect names = card->rest, arrow = rect_cut_left(&names, CONTROL_HEIGHT, GAP / 2.0), row = {0};
    arrow.height = CONTROL_HEIGHT;
    bool goes_back = button(ui, arrow, back);
    if (has_one_row)
        row = rect_cut_right(&names, button_width(ui, hint) + GAP + button_width(ui, show), GAP);
    name_rows(ctx, &names, false);
    card->rest.y = names.y;
    if (!has_one_row) row = card_row(card, CONTROL_HEIGHT);
    row.height = CONTROL_HEIGHT;
    bool hints = button(ui, rect_cut_left(&row, button_width(ui, hint), GAP), hint);
    if (button(ui, row, show)) toggle_shown_work(session, work, false);
    return goes_back ? WATCH_GO_BACK : hints ? WATCH_SEND_HINT : WATCH_NOTHING;
}

Rect watch_bar(ScreenContext *ctx, Rect bounds, WatchChoice *choice) {
    *choice = WATCH_NOTHING;
    if (!ctx->room->is_class_game || ctx->frame->may_play) return (Rect){0};
    bool teaches = ctx->session->client.class_state.status.role == CLASS_TEACHER,
         has_one_row = teaches && bounds.width >= MIN_WIDTH_FOR_ONE_ROW;
    double width = fmin(bounds.width, has_one_row ? WIDE_BAR_WIDTH : BAR_WIDTH);
    Card card = panel_begin(ctx->ui, "watch bar", rect_centred(bounds, width, bounds.height),
                            ANCHOR_BOTTOM, BAR_PADDING);
    if (teaches)
        *choice = teacher_rows(ctx, &card, has_one_row);
    else
        name_rows(ctx, &card.rest, true);
    return card_end(ctx->ui, &card);
}
