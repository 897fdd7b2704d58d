#include "client/window/screens/assist/requests.h"

enum { SLOW_MS = 250 };

bool aid_is_offered(const ClientRoom *room, Assist assist) {
    bool plays = client_room_you(room)->part == PART_PLAYER;
    if (!room->scene->kind->turn_based || !client_game_is_visible(client_room_game(room)))
        return false;
    if (assist == ASSIST_SHOW)
        return room->mode != MODE_RACE && (plays || room->owner == room->you);
    return plays || assist == ASSIST_MAP || assist == ASSIST_REVIEW;
}

static bool is_in_hindsight(const ClientRoom *room) {
    if (room->mode == MODE_RACE) return room->race.phase == PHASE_FINISHED;
    return client_room_game(room)->status == STATUS_WON;
}

static const char *history_obstacle(const ClientRoom *room, Assist assist) {
    const ClientGame *game = client_room_game(room);
    if (!room->permissions.undo) return _("The owner has turned undo off.");
    if (room->mode == MODE_RACE && game->status == STATUS_WON) return _("You have finished.");
    if (assist == ASSIST_REDO) return game->redos > 0 ? NULL : _("There is nothing to redo.");
    return game->undos > 0 ? NULL : _("There is nothing to undo.");
}

const char *aid_obstacle(const ClientRoom *room, Assist assist) {
    bool only_looks = assist == ASSIST_MAP || assist == ASSIST_REVIEW;
    if (only_looks && is_in_hindsight(room)) return NULL;
    if (!only_looks && room->mode == MODE_RACE && room->race.phase != PHASE_RUNNING)
        return _("The race is not running.");
    if (assist == ASSIST_UNDO || assist == ASSIST_REDO) return history_obstacle(room, assist);
    if (assist == ASSIST_SHOW && room->owner == room->you) return NULL;
    if (!room->permissions.hints) return _("The owner has turned hints off.");
    bool is_won = client_room_game(room)->status == STATUS_WON;
    return assist == ASSIST_HINT && is_won ? _("The game is won already.") : NULL;
}

static void ask(App *app, Question *question, const Message *action) {
    const Client *client = &app->session.client;
    if (question->number) return;
    uint32_t before = client->last_command_number;
    session_command(&app->session, action);
    if (client->last_command_number != before)
        *question = (Question){client->last_command_number, os_now_ms()};
}

/* Gives true once, when the answer has come. */
static bool settle(const App *app, Question *question) {
    if (!question->number || client_command_is_pending(&app->session.client, question->number))
        return false;
    question->number = 0;
    return true;
}

bool question_is_slow(const Question *question) {
    return question->number && os_now_ms() - question->sent_ms >= SLOW_MS;
}

/* A map that cannot be drawn is not asked for, since asking marks the game as assisted. */
static void toggle_map(App *app) {
    AssistState *form = &app->game.help;
    const ViewHost *host = &app->host;
    Error err;
    form->has_trail = false;
    if (form->shows_map)
        form->shows_map = false;
    else if (host->view->prepare_map(host->self, &err))
        form->shows_map = true;
    else
        session_set_error(&app->session, &err);
}

void aid_use(App *app, Assist assist) {
    AssistState *form = &app->game.help;
    switch (assist) {
    case ASSIST_UNDO:
    case ASSIST_REDO:
        session_command(&app->session,
                        &(Message){.type = assist == ASSIST_UNDO ? MSG_UNDO : MSG_REDO});
        break;
    case ASSIST_HINT:
        ask(app, &form->advice, &(Message){.type = MSG_HINT});
        break;
    case ASSIST_SHOW:
        ask(app, &form->advice, &(Message){MSG_SHOW, .show = {!app->host.frame.game->showing}});
        break;
    case ASSIST_MAP:
        toggle_map(app);
        break;
    case ASSIST_REVIEW:
        ask(app, &form->review, &(Message){.type = MSG_REVIEW});
        break;
    }
}

static void follow_map(App *app) {
    AssistState *form = &app->game.help;
    const Client *client = &app->session.client;
    bool is_fresh = client->room.hints.path.size > 0;
    bool is_refused = settle(app, &form->trail) && !is_fresh && session_has_error(&app->session);
    if (is_refused || app->game.race.layout != LAYOUT_GAME ||
        (form->has_trail && aid_obstacle(&client->room, ASSIST_MAP)))
        form->shows_map = false;
    if (!form->shows_map) return;
    form->has_trail |= is_fresh;
    if (!is_fresh && client->phase == CLIENT_ONLINE)
        ask(app, &form->trail, &(Message){.type = MSG_MAP});
}

/* The banner says why there is none, so that a win is not greeted with an error. */
static void follow_review(App *app) {
    AssistState *form = &app->game.help;
    ClientSession *session = &app->session;
    if (settle(app, &form->review) && !session->client.room.hints.review.is_known) {
        form->unreviewed = session->error;
        session_set_error(session, NULL);
    }
    if (app->host.frame.game->status <= STATUS_PAUSED &&
        session->client.room.race.phase != PHASE_FINISHED)
        form->unreviewed = (Error){0};
}

void assist_update(App *app) {
    AssistState *form = &app->game.help;
    const ClientRoom *room = &app->session.client.room;
    AssistState fresh = {app->host.view_serial, client_room_you(room)->game,
                         client_room_game(room)->epoch, .begun_ms = os_now_ms()};
    /* A map that stayed open would mark the next game as assisted, unasked. */
    if (form->showing != fresh.showing || form->game != fresh.game || form->epoch != fresh.epoch)
        *form = fresh;
    settle(app, &form->advice);
    follow_review(app);
    follow_map(app);
}
