#include "client/window/screens/game/assist.h"

/* Who may use which assist, and the requests to the server. */

enum { SLOW_MS = 250 };

/* What a class does not allow is left out, since its pupils have nobody in the room to ask. */
static bool is_allowed_in_class(const ClientRoom *room, Assist assist) {
    if (assist == ASSIST_UNDO || assist == ASSIST_REDO) return room->permissions.undo;
    return assist != ASSIST_SHOW && room->permissions.hints;
}

bool assist_is_offered(const ClientRoom *room, Assist assist) {
    bool plays = client_room_you(room)->part == PART_PLAYER;
    if (!room->scene->kind->turn_based || !client_game_is_visible(client_room_game(room)))
        return false;
    if (room->is_class_game) return plays && is_allowed_in_class(room, assist);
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
    if ((room->mode == MODE_RACE || room->is_class_game) && game->status == STATUS_WON)
        return _("You have finished.");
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

bool assist_is_available(const ClientRoom *room, Assist assist) {
    return assist_is_offered(room, assist) && !unavailable_reason(room, assist);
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

bool assist_request_is_slow(const AssistRequest *request) {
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

static void request_review(AssistState *state, ScreenContext *ctx) {
    if (!ctx->room->hints.review.is_known)
        send_request(ctx, &state->review_request, &(Message){.type = MSG_REVIEW});
}

void assist_use(AssistState *state, ScreenContext *ctx, Assist assist) {
    switch (assist) {
    case ASSIST_UNDO:
    case ASSIST_REDO:
        session_command_type(ctx->session, assist == ASSIST_UNDO ? MSG_UNDO : MSG_REDO);
        break;
    case ASSIST_HINT:
        state->has_asked_for_hint = true;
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
        state->shows_review = true;
        request_review(state, ctx);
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

/* A refusal is kept out of the session's error, since it may follow a win. Reviewing a lost game
 * marks it as assisted, so only a finished game is reviewed unasked, to learn its best result. */
static void update_review(AssistState *state, ScreenContext *ctx) {
    ClientSession *session = ctx->session;
    const ClientRoom *room = ctx->room;
    if (poll_request(ctx, &state->review_request) && !room->hints.review.is_known) {
        state->review_error = session->error;
        session_set_error(session, NULL);
    }
    Status status = client_room_game(room)->status;
    if (status <= STATUS_PAUSED && room->race.phase != PHASE_FINISHED) {
        state->review_error = (Error){0};
        state->shows_review = false;
    } else if (status != STATUS_LOST && assist_is_available(room, ASSIST_REVIEW) &&
               !state->review_error.reason[0] && session->client.phase == CLIENT_ONLINE) {
        request_review(state, ctx);
    }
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
    fresh.follows_unfinished_game = state->is_unfinished;
    /* Reset for a new game, which a map that stayed open would mark as assisted. */
    if (state->view_serial != fresh.view_serial || state->game != fresh.game ||
        state->epoch != fresh.epoch)
        *state = fresh;
    state->is_unfinished = client_room_game(ctx->room)->status <= STATUS_PAUSED;
    drop_outdated_review(state, ctx);
    poll_request(ctx, &state->hint_request);
    state->has_asked_for_hint &= state->hint_request.number || ctx->room->hints.hint.is_known;
    update_review(state, ctx);
    update_map(state, ctx, is_covered);
}

/* The buttons. */

static const Button buttons[] = {
    [ASSIST_UNDO] = {"undo", N_("Undo"), .key = BIND_UNDO, .icon = ICON_UNDO},
    [ASSIST_REDO] = {"redo", N_("Redo"), .key = BIND_REDO, .icon = ICON_REDO},
    [ASSIST_HINT] = {"hint", N_("Hint"), .key = BIND_HINT, .icon = ICON_HINT},
    [ASSIST_SHOW] = {"show", N_("Show me how"), .key = BIND_SHOW, .icon = ICON_EYE},
    [ASSIST_MAP] = {"map", N_("Map of moves"), .key = BIND_MAP, .icon = ICON_MAP},
    [ASSIST_REVIEW] = {"review", N_("What went wrong?"), .key = BIND_REVIEW},
};

/* Returns what using the assist would cost the player, or NULL if it is free. What a spectator sees
 * of an unfinished puzzle counts as help once they play it. */
static const char *warning(const ScreenContext *ctx, Assist assist) {
    const ClientGame *game = ctx->frame->game;
    if (game->status == STATUS_WON || is_finished(ctx->room)) return NULL;
    if (assist == ASSIST_SHOW) return game->showing ? NULL : _("This game will earn no stars.");
    if (!ctx->frame->may_play) return _("It counts as help if you play.");
    return game->assisted ? NULL : _("It counts as help.");
}

Button assist_button(const AssistState *state, const ScreenContext *ctx, Assist assist) {
    Button spec = buttons[assist];
    const char *reason = unavailable_reason(ctx->room, assist);
    spec.label = assist == ASSIST_SHOW && ctx->frame->game->showing ? _("Stop") : _(spec.label);
    spec.is_chosen = assist == ASSIST_MAP && state->shows_map;
    spec.dimmed = reason != NULL;
    spec.tooltip = reason ? reason : warning(ctx, assist);
    return spec;
}

void assist_handle_keys(AssistState *state, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    if (ui->is_typing || !assist_is_offered(ctx->room, ASSIST_UNDO)) return;
    Assist for_z = ui_has_shift(ui) ? ASSIST_REDO : ASSIST_UNDO;
    if (ui_ctrl_key(ui, 'z')) assist_use(state, ctx, for_z);
    if (ui_ctrl_key(ui, 'y')) assist_use(state, ctx, ASSIST_REDO);
}

void add_hint_source(const AssistState *state, const ClientRoom *room, Buffer *out) {
    if (room->is_class_game && !state->has_asked_for_hint)
        add_sentence(out, "%s", _("A hint from your teacher:"));
}

Button hint_button(const ScreenContext *ctx) {
    bool undoes = ctx->room->hints.hint.undos > 0;
    return (Button){"follow hint", undoes ? _("Go back") : _("Do it"),
                    .dimmed = undoes && !ctx->room->permissions.undo, .key = BIND_DO_IT};
}

void hint_follow(ScreenContext *ctx) {
    const Hint *hint = &ctx->room->hints.hint;
    Message move;
    if (client_hints_read_move(ctx->room->scene, &hint->move, &move))
        session_command(ctx->session, &move);
    for (uint32_t i = 0; i < hint->undos && i < client_room_game(ctx->room)->undos; i++)
        session_command_type(ctx->session, MSG_UNDO);
}

/* The map. */

enum { MAP_PADDING = 12 };

Rect assist_map(AssistState *state, ScreenContext *ctx, Rect frame) {
    Ui *ui = ctx->ui;
    const ViewHost *host = ctx->host;
    Card card = card_begin(ui, frame.x, frame.y, frame.width, 0);
    Rect area = card_row(&card, frame.height);
    Rect heading = rect_cut_top(&area, CONTROL_HEIGHT, -MAP_PADDING);
    bool closes = button(ui, rect_cut_right(&heading, CONTROL_HEIGHT, 0),
                         (Button){"close map", _("Close"), .key = BIND_MAP, .icon = ICON_CLOSE,
                                  .look = LOOK_BARE_ICON});
    rect_cut_left(&heading, PADDING, 0);
    ui_label(ui, heading, _("Map"), heading_style(TEXT_BODY, COLOUR_TEXT));
    if (state->is_map_allowed)
        host->view->draw_map(host->self, &host->frame, ui, rect_grown(area, -MAP_PADDING));
    if (closes || (!ui->focus && ui_key(ui, KEY_ESCAPE))) assist_use(state, ctx, ASSIST_MAP);
    return card_end(ui, &card);
}
