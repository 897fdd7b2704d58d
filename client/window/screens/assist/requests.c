#include "client/window/screens/assist/requests.h"

enum { SLOW_MS = 250 };

bool aid_is_offered(const RoomView *room, Aid aid) {
    bool plays = room_view_you(room)->part == PART_PLAYER;
    if (!room->scene->kind->in_turns || !game_is_seen(room_view_game(room))) return false;
    if (aid == AID_SHOW) return room->mode != MODE_RACE && (plays || room->owner == room->you);
    return plays || aid == AID_MAP || aid == AID_REVIEW;
}

static bool is_in_hindsight(const RoomView *room) {
    if (room->mode == MODE_RACE) return room->race.phase == PHASE_FINISHED;
    return room_view_game(room)->status == STATUS_WON;
}

static const char *history_obstacle(const RoomView *room, Aid aid) {
    const GameView *game = room_view_game(room);
    if (!room->policy.undo) return _("The owner has turned undo off.");
    if (room->mode == MODE_RACE && game->status == STATUS_WON) return _("You have finished.");
    if (aid == AID_REDO) return game->redos > 0 ? NULL : _("There is nothing to redo.");
    return game->undos > 0 ? NULL : _("There is nothing to undo.");
}

const char *aid_obstacle(const RoomView *room, Aid aid) {
    bool only_looks = aid == AID_MAP || aid == AID_REVIEW;
    if (only_looks && is_in_hindsight(room)) return NULL;
    if (!only_looks && room->mode == MODE_RACE && room->race.phase != PHASE_RUNNING)
        return _("The race is not running.");
    if (aid == AID_UNDO || aid == AID_REDO) return history_obstacle(room, aid);
    if (aid == AID_SHOW && room->owner == room->you) return NULL;
    if (!room->policy.hints) return _("The owner has turned hints off.");
    bool is_won = room_view_game(room)->status == STATUS_WON;
    return aid == AID_HINT && is_won ? _("The game is won already.") : NULL;
}

static void ask(App *app, Question *question, const Message *action) {
    const Client *client = &app->visit.client;
    if (question->number) return;
    uint32_t before = client->last_number;
    visit_act(&app->visit, action);
    if (client->last_number != before) *question = (Question){client->last_number, system_now_ms()};
}

/* Gives true once, when the answer has come. */
static bool settle(const App *app, Question *question) {
    if (!question->number || client_awaits(&app->visit.client, question->number)) return false;
    question->number = 0;
    return true;
}

bool question_is_slow(const Question *question) {
    return question->number && system_now_ms() - question->sent_ms >= SLOW_MS;
}

/* A map that cannot be drawn is not asked for, since asking marks the game as assisted. */
static void toggle_map(App *app) {
    HelpForm *form = &app->game.help;
    const Theatre *theatre = &app->theatre;
    Refusal why;
    form->has_trail = false;
    if (form->shows_map)
        form->shows_map = false;
    else if (theatre->view->prepare_map(theatre->self, &why))
        form->shows_map = true;
    else
        visit_set_problem(&app->visit, &why);
}

void aid_use(App *app, Aid aid) {
    HelpForm *form = &app->game.help;
    switch (aid) {
    case AID_UNDO:
    case AID_REDO:
        visit_act(&app->visit, &(Message){.type = aid == AID_UNDO ? MSG_UNDO : MSG_REDO});
        break;
    case AID_HINT:
        ask(app, &form->advice, &(Message){.type = MSG_HINT});
        break;
    case AID_SHOW:
        ask(app, &form->advice, &(Message){MSG_SHOW, .show = {!app->theatre.moment.game->showing}});
        break;
    case AID_MAP:
        toggle_map(app);
        break;
    case AID_REVIEW:
        ask(app, &form->review, &(Message){.type = MSG_REVIEW});
        break;
    }
}

static void follow_map(App *app) {
    HelpForm *form = &app->game.help;
    const Client *client = &app->visit.client;
    bool is_fresh = client->room.counsel.trail.size > 0;
    bool is_refused = settle(app, &form->trail) && !is_fresh && visit_has_problem(&app->visit);
    if (is_refused || app->game.race.layout != LAYOUT_GAME ||
        (form->has_trail && aid_obstacle(&client->room, AID_MAP)))
        form->shows_map = false;
    if (!form->shows_map) return;
    form->has_trail |= is_fresh;
    if (!is_fresh && client->phase == CLIENT_ONLINE)
        ask(app, &form->trail, &(Message){.type = MSG_MAP});
}

/* The banner says why there is none, so that a win is not greeted with an error. */
static void follow_review(App *app) {
    HelpForm *form = &app->game.help;
    Visit *visit = &app->visit;
    if (settle(app, &form->review) && !visit->client.room.counsel.review.is_known) {
        form->unreviewed = visit->problem;
        visit_set_problem(visit, NULL);
    }
    if (app->theatre.moment.game->status <= STATUS_PAUSED &&
        visit->client.room.race.phase != PHASE_FINISHED)
        form->unreviewed = (Refusal){0};
}

void help_follow(App *app) {
    HelpForm *form = &app->game.help;
    const RoomView *room = &app->visit.client.room;
    HelpForm fresh = {app->theatre.showing, room_view_you(room)->game, room_view_game(room)->epoch,
                      .begun_ms = system_now_ms()};
    /* A map that stayed open would mark the next game as assisted, unasked. */
    if (form->showing != fresh.showing || form->game != fresh.game || form->epoch != fresh.epoch)
        *form = fresh;
    settle(app, &form->advice);
    follow_review(app);
    follow_map(app);
}
