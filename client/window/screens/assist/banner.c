/* What help says in the banners. */
#include "client/window/screens/assist/requests.h"

enum { BESIDE_LABEL = 44, ACTION_HEIGHT = 32, NARROW_CARD = 340, REGRET_MS = 8000 };

/* A sentence, and beside it a button if that has an id. Gives true if it was pressed. */
static bool remark(Ui *ui, Card *card, const char *text, Button spec) {
    TextStyle style = {card->rest.width < NARROW_CARD ? TEXT_SMALL : TEXT_BODY, COLOUR_TEXT,
                       .lines = 6};
    double width = card->rest.width;
    if (spec.id)
        width -= ui_measure(ui, spec.label, (TextStyle){TEXT_SMALL, .bold = true}, 0).width +
                 BESIDE_LABEL + GAP;
    Rect row = card_row(card, fmax(ui_measure(ui, text, style, width).height, ACTION_HEIGHT));
    ui_label(ui, rect_cut_left(&row, width, GAP), text, style);
    row = (Rect){row.x, row.y + (row.height - ACTION_HEIGHT) / 2, row.width, ACTION_HEIGHT};
    return spec.id && button(ui, row, spec);
}

static void hint_row(App *app, Card *card) {
    const ClientRoom *room = &app->session.client.room;
    const Hint *hint = &room->hints.hint;
    Buffer text = {0};
    describe_hint(room->scene, hint, &text);
    Button follow = {"follow hint", hint->undos > 0 ? _("Go back") : _("Do it"), true,
                     hint->undos > 0 && !room->permissions.undo, BIND_DO_IT};
    bool follows = remark(&app->ui, card, buffer_text(&text), follow);
    buffer_free(&text);
    if (!follows) return;
    Message move;
    if (client_hints_read_move(room->scene, &hint->move, &move))
        session_command(&app->session, &move);
    for (uint32_t i = 0; i < hint->undos && i < client_room_game(room)->undos; i++)
        aid_use(app, ASSIST_UNDO);
}

/* With no turn made or undone, all that can be left to undo is a restart. */
static bool may_regret_restart(const App *app) {
    const ClientRoom *room = &app->session.client.room;
    const ClientGame *game = client_room_game(room);
    return aid_is_offered(room, ASSIST_UNDO) && !aid_obstacle(room, ASSIST_UNDO) &&
           (room->mode == MODE_RACE || room->owner == room->you) && game->redos == 0 &&
           room->scene->kind->turn_based->turn_count(game->state) == 0 &&
           os_now_ms() - app->game.help.begun_ms < REGRET_MS;
}

static bool is_available(const ClientRoom *room, Assist assist) {
    return aid_is_offered(room, assist) && !aid_obstacle(room, assist);
}

static void review_rows(App *app, Card *card) {
    const ClientRoom *room = &app->session.client.room;
    const AssistState *form = &app->game.help;
    Buffer text = {0};
    if (room->hints.review.is_known)
        describe_review(room->scene, &room->hints.review, client_room_game(room)->status, &text);
    else if (question_is_slow(&form->review) || question_is_slow(&form->advice))
        buffer_append_text(&text, _("Thinking…"));
    else if (form->unreviewed.reason[0])
        buffer_printf(&text, _("There is no review. %s"), error_text(&form->unreviewed).text);
    if (text.size > 0)
        card_text(&app->ui, card, buffer_text(&text),
                  (TextStyle){TEXT_SMALL, COLOUR_ACCENT, true, true, .lines = 6});
    buffer_free(&text);
}

static void review_unasked(App *app) {
    const Client *client = &app->session.client;
    if (is_available(&client->room, ASSIST_REVIEW) && !client->room.hints.review.is_known &&
        !app->game.help.unreviewed.reason[0] && client->phase == CLIENT_ONLINE)
        aid_use(app, ASSIST_REVIEW);
}

double assist_banner(App *app, Rect place) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    const ClientGame *game = client_room_game(room);
    bool is_cut_short = room->race.phase == PHASE_FINISHED && game->status <= STATUS_PAUSED;
    if (app->game.race.layout != LAYOUT_GAME || (game->status != STATUS_PLAYING && !is_cut_short))
        return 0;
    Card card = card_begin(ui, place.x, place.y, place.width, 11);
    if (is_cut_short) {
        review_unasked(app);
        review_rows(app, &card);
    } else if (game->showing) {
        Button stop = {aid_is_offered(room, ASSIST_SHOW) ? "stop" : NULL, _("Stop"),
                       .key = BIND_SHOW};
        if (remark(ui, &card, _("Showing a best solution."), stop)) aid_use(app, ASSIST_SHOW);
    } else if (question_is_slow(&app->game.help.advice)) {
        remark(ui, &card, _("Thinking…"), (Button){0});
    } else if (room->hints.hint.is_known) {
        hint_row(app, &card);
    } else if (may_regret_restart(app)) {
        Button back = {"take back", _("Take it back"), .key = BIND_UNDO};
        if (remark(ui, &card, _("The game was restarted."), back)) aid_use(app, ASSIST_UNDO);
    }
    return card_drop_if_empty(ui, &card) ? 0 : place.y + card_end(ui, &card).height + GAP;
}

static void ways_back(App *app, Card *card) {
    const ClientRoom *room = &app->session.client.room;
    bool undoes = is_available(room, ASSIST_UNDO) && !room->hints.hint.is_known;
    bool reviews = is_available(room, ASSIST_REVIEW) && !room->hints.review.is_known;
    if (!undoes && !reviews) return;
    card_row(card, -4);
    Rect row = card_row(card, ACTION_HEIGHT);
    if (undoes && button(&app->ui, rect_cut_left(&row, reviews ? 150 : row.width, GAP),
                         (Button){"take back", _("Take it back"), true, .key = BIND_UNDO}))
        aid_use(app, ASSIST_UNDO);
    bool would_mark = app->host.frame.may_play && !client_room_game(room)->assisted &&
                      room->race.phase != PHASE_FINISHED;
    const char *label = would_mark ? _("What went wrong? (assists)") : _("What went wrong?");
    if (reviews && button(&app->ui, row, (Button){"review", label, .key = BIND_REVIEW}))
        aid_use(app, ASSIST_REVIEW);
}

void assist_ending_rows(App *app, Card *card) {
    const ClientRoom *room = &app->session.client.room;
    if (!room->scene->kind->turn_based) return;
    bool is_won = client_room_game(room)->status == STATUS_WON;
    /* The review of a loss marks the game as assisted, so that one waits to be asked for. */
    if (is_won) review_unasked(app);
    review_rows(app, card);
    if (room->hints.hint.is_known) hint_row(app, card);
    if (!is_won) ways_back(app, card);
}
