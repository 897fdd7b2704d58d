#include "client/window/screens/game/assist.h"

#include "client/core/text/hints.h"

typedef enum {
    ASSIST_UNDO,
    ASSIST_REDO,
    ASSIST_HINT,
    ASSIST_SHOW,
    ASSIST_MAP,
    ASSIST_REVIEW
} Assist;

/* Who may use which assist, and the requests to the server. */

enum { SLOW_MS = 250 };

/* Whether a member with your part, in this kind of room, gets the assist at all. */
static bool is_offered(const ClientRoom *room, Assist assist) {
    bool plays = client_room_you(room)->part == PART_PLAYER;
    if (!room->scene->kind->turn_based || !client_game_is_visible(client_room_game(room)))
        return false;
    if (assist == ASSIST_SHOW)
        return room->mode != MODE_RACE && (plays || room->owner == room->you);
    return plays || assist == ASSIST_MAP || assist == ASSIST_REVIEW;
}

static bool is_finished(const ClientRoom *room) {
    if (room->mode == MODE_RACE) return room->race.phase == PHASE_FINISHED;
    return client_room_game(room)->status == STATUS_WON;
}

static const char *undo_unavailable_reason(const ClientRoom *room, Assist assist) {
    const ClientGame *game = client_room_game(room);
    if (!room->permissions.undo) return _("The owner has turned undo off.");
    if (room->mode == MODE_RACE && game->status == STATUS_WON) return _("You have finished.");
    if ((assist == ASSIST_REDO ? game->redos : game->undos) > 0) return NULL;
    return _(reasons[assist == ASSIST_REDO ? REASON_NOTHING_TO_REDO : REASON_NOTHING_TO_UNDO].text);
}

/* Returns why the assist cannot be used now, or NULL if it can. The server checks this too. */
static const char *unavailable_reason(const ClientRoom *room, Assist assist) {
    bool is_read_only = assist == ASSIST_MAP || assist == ASSIST_REVIEW;
    bool helps_in_a_rematch = assist == ASSIST_MAP && room->mode == MODE_RACE;
    if (is_read_only && is_finished(room) && !helps_in_a_rematch) return NULL;
    if (!is_read_only && room->mode == MODE_RACE && room->race.phase != PHASE_RUNNING)
        return _("The race is not running.");
    if (assist == ASSIST_UNDO || assist == ASSIST_REDO)
        return undo_unavailable_reason(room, assist);
    if (assist == ASSIST_SHOW && room->owner == room->you) return NULL;
    if (!room->permissions.hints) return _("The owner has turned hints off.");
    bool is_won = client_room_game(room)->status == STATUS_WON;
    return assist == ASSIST_HINT && is_won ? _("The game is won already.") : NULL;
}

static bool is_available(const ClientRoom *room, Assist assist) {
    return is_offered(room, assist) && !unavailable_reason(room, assist);
}

static void send_request(ScreenContext *ctx, AssistRequest *request, const Message *action) {
    const Client *client = &ctx->session->client;
    if (request->number) return;
    /* A spectator's unanswered command may be a `follow`, after which this would be stale. */
    if (!ctx->frame->may_play && client->pending_commands.count > 0) return;
    uint32_t before = client->last_command_number;
    session_command(ctx->session, action);
    if (client->last_command_number != before)
        *request = (AssistRequest){client->last_command_number, platform_now_ms()};
}

/* Returns true once, when the answer has arrived. */
static bool poll_request(const ScreenContext *ctx, AssistRequest *request) {
    if (!request->number || client_command_is_pending(&ctx->session->client, request->number))
        return false;
    request->number = 0;
    return true;
}

/* Whether the answer has taken long enough to tell the user that it is coming. */
static bool request_is_slow(const AssistRequest *request) {
    return request->number && platform_now_ms() - request->sent_ms >= SLOW_MS;
}

/* A map that cannot be drawn is not requested, because the request marks the game as assisted. */
static void toggle_map(AssistState *state, ScreenContext *ctx) {
    Error err;
    state->is_map_allowed = false;
    if (state->shows_map)
        state->shows_map = false;
    else if (ctx->host->view->prepare_map(ctx->host->self, &err))
        state->shows_map = true;
    else
        session_set_error(ctx->session, &err);
}

/* Requests the assist, or turns it off if it is on. */
static void use_assist(AssistState *state, ScreenContext *ctx, Assist assist) {
    switch (assist) {
    case ASSIST_UNDO:
    case ASSIST_REDO:
        session_command_type(ctx->session, assist == ASSIST_UNDO ? MSG_UNDO : MSG_REDO);
        break;
    case ASSIST_HINT:
        send_request(ctx, &state->hint_request, &(Message){.type = MSG_HINT});
        break;
    case ASSIST_SHOW:
        send_request(ctx, &state->hint_request,
                     &(Message){MSG_SHOW, .show = {!ctx->frame->game->showing}});
        break;
    case ASSIST_MAP:
        toggle_map(state, ctx);
        break;
    case ASSIST_REVIEW:
        send_request(ctx, &state->review_request, &(Message){.type = MSG_REVIEW});
        break;
    }
}

static void update_map(AssistState *state, ScreenContext *ctx, bool is_covered) {
    const Client *client = &ctx->session->client;
    bool has_path = client->room.hints.path.size > 0;
    bool is_refused =
        poll_request(ctx, &state->map_request) && !has_path && session_has_error(ctx->session);
    if (is_refused || is_covered ||
        (state->is_map_allowed && unavailable_reason(&client->room, ASSIST_MAP)))
        state->shows_map = false;
    if (!state->shows_map) return;
    state->is_map_allowed |= has_path;
    if (!has_path && client->phase == CLIENT_ONLINE)
        send_request(ctx, &state->map_request, &(Message){.type = MSG_MAP});
}

/* A refusal goes into the banner and not the session's error, since it may follow a win. */
static void update_review(AssistState *state, ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    if (poll_request(ctx, &state->review_request) && !session->client.room.hints.review.is_known) {
        state->review_error = session->error;
        session_set_error(session, NULL);
    }
    if (ctx->frame->game->status <= STATUS_PAUSED &&
        session->client.room.race.phase != PHASE_FINISHED)
        state->review_error = (Error){0};
}

/* A review may wait for the solver, and is then refused if another game has taken its place. */
static void drop_outdated_review(AssistState *state, ScreenContext *ctx) {
    if (poll_request(ctx, &state->outdated_request) && error_is(&ctx->session->error, REASON_STALE))
        session_set_error(ctx->session, NULL);
}

void assist_update(AssistState *state, ScreenContext *ctx, bool is_covered) {
    AssistState fresh = {ctx->host->view_serial, client_room_you(ctx->room)->game,
                         client_room_game(ctx->room)->epoch, .started_ms = platform_now_ms()};
    fresh.outdated_request = state->review_request;
    /* Reset for a new game, which a map that stayed open would mark as assisted. */
    if (state->view_serial != fresh.view_serial || state->game != fresh.game ||
        state->epoch != fresh.epoch)
        *state = fresh;
    drop_outdated_review(state, ctx);
    poll_request(ctx, &state->hint_request);
    update_review(state, ctx);
    update_map(state, ctx, is_covered);
}

/* The buttons. */

enum { WIDTH = 96, HEIGHT = 30, SPACING = 6, MAX_IN_NARROW_ROW = 3, BADGE_WIDTH = 66 };

static const struct {
    Button button;
    const char *purpose;
} controls[] = {
    [ASSIST_UNDO] = {{"undo", N_("Undo"), .key = BIND_UNDO}, N_("Take back a move")},
    [ASSIST_REDO] = {{"redo", N_("Redo"), .key = BIND_REDO}, N_("Make that move again")},
    [ASSIST_HINT] = {{"hint", N_("Hint"), .key = BIND_HINT}, N_("Get one best move")},
    [ASSIST_SHOW] = {{"show", N_("Show me"), .key = BIND_SHOW}, N_("Watch a best solution")},
    [ASSIST_MAP] = {{"map", N_("Map"), .key = BIND_MAP}, N_("See every position, and your path")},
};

static bool is_shortcut_pressed(Ui *ui, Assist assist) {
    if (ui->is_typing) return false;
    if (assist == (ui_has_shift(ui) ? ASSIST_REDO : ASSIST_UNDO) && ui_ctrl_key(ui, 'z'))
        return true;
    return assist == ASSIST_REDO && ui_ctrl_key(ui, 'y');
}

/* What a spectator sees of an unfinished puzzle counts as help once they play it. */
static const char *assist_warning(const ScreenContext *ctx, Assist assist) {
    if (!ctx->frame->may_play) return _(" · counts as help if you play");
    const ClientGame *game = ctx->frame->game;
    bool is_free = assist == ASSIST_MAP && (game->status == STATUS_WON || is_finished(ctx->room));
    return game->assisted || is_free ? "" : _(" · marks the game as assisted");
}

static void show_tooltip(ScreenContext *ctx, Assist assist, double x, double y) {
    const char *reason = unavailable_reason(ctx->frame->room, assist);
    const char *cost = assist_warning(ctx, assist);
    const char *text = reason ? reason : FORMAT("%s%s", _(controls[assist].purpose), cost);
    tooltip(ctx->ui, x, y, text, COLOUR_DARK, TEXT_SMALL);
}

static void assist_button(AssistState *state, ScreenContext *ctx, Assist assist, Rect box,
                          double top) {
    Ui *ui = ctx->ui;
    Button spec = controls[assist].button;
    spec.label = _(spec.label);
    spec.primary = assist == ASSIST_SHOW ? ctx->frame->game->showing
                                         : assist == ASSIST_MAP && state->shows_map;
    if (assist == ASSIST_SHOW && spec.primary) spec.label = _("Stop");
    spec.dimmed = unavailable_reason(ctx->frame->room, assist) != NULL;
    if (button(ui, box, spec) || is_shortcut_pressed(ui, assist)) use_assist(state, ctx, assist);
    bool is_hovered = ui->pointer_moved_last ? ui_is_hovered(ui, box) && ui->last_click.width == 0
                                             : ui_has_focus(ui, spec.id);
    if (is_hovered && !spec.primary)
        show_tooltip(ctx, assist, box.x + box.width / 2, top - SPACING);
}

double assist_buttons(AssistState *state, ScreenContext *ctx, Rect bar, double left) {
    Assist offered[COUNT_OF(controls)];
    size_t count = 0;
    for (Assist assist = 0; assist < COUNT_OF(controls); assist++)
        if (is_offered(ctx->room, assist) && (assist != ASSIST_MAP || ctx->host->view->draw_map))
            offered[count++] = assist;
    if (count == 0) return bar.y;
    double middle = bar.x + bar.width / 2;
    bool is_narrow = middle - (double)count * (WIDTH + SPACING) / 2 < left;
    size_t per_row = is_narrow && count > MAX_IN_NARROW_ROW ? (count + 1) / 2 : count;
    double top = bar.y - GAP - HEIGHT - (per_row < count ? HEIGHT + SPACING : 0), y = top;
    for (size_t first = 0; first < count; first += per_row) {
        size_t in_row = count - first < per_row ? count - first : per_row;
        double step = is_narrow ? (bar.width + SPACING) / (double)in_row : WIDTH + SPACING;
        Rect row = {middle - (step * (double)in_row - SPACING) / 2, y, 0, HEIGHT};
        for (size_t i = first; i < first + in_row; i++)
            assist_button(state, ctx, offered[i], rect_cut_left(&row, step - SPACING, SPACING),
                          top);
        y += HEIGHT + SPACING;
    }
    return top;
}

void assist_badge(ScreenContext *ctx, Rect score) {
    if (!ctx->frame->game->assisted) return;
    Rect badge = {score.x + (score.width - BADGE_WIDTH) / 2, score.y - 10, BADGE_WIDTH, 17};
    ui_box(ctx->ui, badge, GOLD, badge.height / 2);
    ui_label(ctx->ui, badge, _("Assisted"), bold_centred(11, COLOUR_TEXT));
}

/* The banners. */

enum { BUTTON_PADDING = 44, ACTION_HEIGHT = 32, NARROW_CARD = 340, UNDO_RESTART_MS = 8000 };

/* Shows a sentence, and a button if `spec` has an id. Returns true if the button was pressed. */
static bool message_row(Ui *ui, Card *card, const char *text, Button spec) {
    TextStyle style = plain_style(card->rest.width < NARROW_CARD ? TEXT_SMALL : TEXT_BODY, 6);
    double width = card->rest.width;
    if (spec.id)
        width -= ui_measure(ui, spec.label, (TextStyle){TEXT_SMALL, .bold = true}, 0).width +
                 BUTTON_PADDING + GAP;
    Rect row = card_row(card, fmax(ui_measure(ui, text, style, width).height, ACTION_HEIGHT));
    ui_label(ui, rect_cut_left(&row, width, GAP), text, style);
    row = (Rect){row.x, row.y + (row.height - ACTION_HEIGHT) / 2, row.width, ACTION_HEIGHT};
    return spec.id && button(ui, row, spec);
}

static void hint_row(AssistState *state, ScreenContext *ctx, Card *card) {
    const Hint *hint = &ctx->room->hints.hint;
    Buffer text = {0};
    describe_hint(ctx->room->scene, hint, &text);
    Button follow = {"follow hint", hint->undos > 0 ? _("Go back") : _("Do it"), true,
                     hint->undos > 0 && !ctx->room->permissions.undo, .key = BIND_DO_IT};
    bool follows = message_row(ctx->ui, card, buffer_text(&text), follow);
    buffer_free(&text);
    if (!follows) return;
    Message move;
    if (client_hints_read_move(ctx->room->scene, &hint->move, &move))
        session_command(ctx->session, &move);
    for (uint32_t i = 0; i < hint->undos && i < client_room_game(ctx->room)->undos; i++)
        use_assist(state, ctx, ASSIST_UNDO);
}

/* If no turn has been made or undone, then all that can be undone is a restart. */
static bool can_undo_restart(const AssistState *state, const ScreenContext *ctx) {
    const ClientGame *game = client_room_game(ctx->room);
    return is_available(ctx->room, ASSIST_UNDO) &&
           (ctx->room->mode == MODE_RACE || ctx->room->owner == ctx->room->you) &&
           game->redos == 0 && ctx->room->scene->kind->turn_based->turn_count(game->state) == 0 &&
           platform_now_ms() - state->started_ms < UNDO_RESTART_MS;
}

static void review_rows(AssistState *state, ScreenContext *ctx, Card *card) {
    const ClientRoom *room = ctx->room;
    Buffer text = {0};
    if (room->hints.review.is_known)
        describe_review(room->scene, &room->hints.review, client_room_game(room)->status, &text);
    else if (request_is_slow(&state->review_request) || request_is_slow(&state->hint_request))
        buffer_append_text(&text, _("Thinking…"));
    else if (state->review_error.reason[0])
        buffer_printf(&text, _("There is no review. %s"), error_text(&state->review_error).text);
    if (text.size > 0)
        card_text(ctx->ui, card, buffer_text(&text),
                  (TextStyle){TEXT_SMALL, COLOUR_ACCENT, true, true, .lines = 6});
    buffer_free(&text);
}

static void request_review(AssistState *state, ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    if (is_available(&client->room, ASSIST_REVIEW) && !client->room.hints.review.is_known &&
        !state->review_error.reason[0] && client->phase == CLIENT_ONLINE)
        use_assist(state, ctx, ASSIST_REVIEW);
}

double assist_banner(AssistState *state, ScreenContext *ctx, Rect place) {
    const ClientRoom *room = ctx->room;
    const ClientGame *game = client_room_game(room);
    bool round_ended_first = room->race.phase == PHASE_FINISHED && game->status <= STATUS_PAUSED;
    if (game->status != STATUS_PLAYING && !round_ended_first) return 0;
    Card card = card_begin(ctx->ui, place.x, place.y, place.width, 11);
    if (round_ended_first) {
        request_review(state, ctx);
        review_rows(state, ctx, &card);
    } else if (game->showing) {
        Button stop = {is_offered(room, ASSIST_SHOW) ? "stop" : NULL, _("Stop"), .key = BIND_SHOW};
        if (message_row(ctx->ui, &card, _("Showing a best solution."), stop))
            use_assist(state, ctx, ASSIST_SHOW);
    } else if (request_is_slow(&state->hint_request)) {
        message_row(ctx->ui, &card, _("Thinking…"), (Button){0});
    } else if (room->hints.hint.is_known) {
        hint_row(state, ctx, &card);
    } else if (can_undo_restart(state, ctx)) {
        Button back = {"take back", _("Take it back"), .key = BIND_UNDO};
        if (message_row(ctx->ui, &card, _("The game was restarted."), back))
            use_assist(state, ctx, ASSIST_UNDO);
    }
    return card_drop_if_empty(ctx->ui, &card) ? 0 : place.y + card_end(ctx->ui, &card).height + GAP;
}

static void undo_and_review_buttons(AssistState *state, ScreenContext *ctx, Card *card) {
    bool undoes = is_available(ctx->room, ASSIST_UNDO) && !ctx->room->hints.hint.is_known;
    bool reviews = is_available(ctx->room, ASSIST_REVIEW) && !ctx->room->hints.review.is_known;
    if (!undoes && !reviews) return;
    card_row(card, -4);
    Rect row = card_row(card, ACTION_HEIGHT);
    if (undoes && button(ctx->ui, rect_cut_left(&row, reviews ? 150 : row.width, GAP),
                         (Button){"take back", _("Take it back"), true, .key = BIND_UNDO}))
        use_assist(state, ctx, ASSIST_UNDO);
    bool marks_assisted = (!ctx->frame->may_play || !client_room_game(ctx->room)->assisted) &&
                          ctx->room->race.phase != PHASE_FINISHED;
    const char *label = marks_assisted ? _("What went wrong? (assists)") : _("What went wrong?");
    if (reviews && button(ctx->ui, row, (Button){"review", label, .key = BIND_REVIEW}))
        use_assist(state, ctx, ASSIST_REVIEW);
}

void assist_ending_rows(AssistState *state, ScreenContext *ctx, Card *card) {
    if (!ctx->room->scene->kind->turn_based) return;
    bool is_won = client_room_game(ctx->room)->status == STATUS_WON;
    /* Reviewing a lost game marks it as assisted, so only a win is reviewed automatically. */
    if (is_won) request_review(state, ctx);
    review_rows(state, ctx, card);
    if (ctx->room->hints.hint.is_known) hint_row(state, ctx, card);
    if (!is_won) undo_and_review_buttons(state, ctx, card);
}

static const double MAP_HEIGHT_FRACTION = 0.36;

Rect assist_map(AssistState *state, ScreenContext *ctx, double width) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    Card card = card_begin(ui, MARGIN, MARGIN, width, 12);
    Rect heading = rect_cut_top(&card.rest, 24, 4);
    bool closes = button(ui, rect_cut_right(&heading, 80, GAP),
                         (Button){"close map", _("Close"), .key = BIND_MAP});
    ui_label(ui, heading, translate_scene_text(host->scene->title),
             bold_style(TEXT_BODY, COLOUR_TEXT));
    Rect area = card_row(&card, round(ui->height * MAP_HEIGHT_FRACTION) - 44);
    if (state->is_map_allowed) host->view->draw_map(host->self, &host->frame, ui, area);
    if (closes || (!ui->focus && ui_key(ui, KEY_ESCAPE))) use_assist(state, ctx, ASSIST_MAP);
    return card_end(ui, &card);
}
