#include "client/window/session/class_session.h"

#include "client/window/platform/platform.h"
#include "common/base/utf8.h"
#include "common/text/i18n.h"

#include <string.h>

/* ---- Requests ---- */

static uint32_t note_request(ClientSession *session, uint32_t number, const Error *err) {
    if (number)
        server_connection_flush(&session->client.connection);
    else
        session_set_error(session, err);
    return number;
}

uint32_t session_class_request(ClientSession *session, const Message *action) {
    Error err;
    return note_request(session, client_class_request(&session->client, action, &err), &err);
}

uint32_t session_assign(ClientSession *session, const LessonSceneDef *scenes, size_t count,
                        uint32_t due, uint32_t seconds) {
    Error err;
    return note_request(session, client_assign(&session->client, scenes, count, due, seconds, &err),
                        &err);
}

void session_open_class_replay(ClientSession *session, uint32_t pupil, uint32_t assignment) {
    session->classes.asked_replay = (ClassGameId){assignment, pupil};
    session->classes.replay_request = session_class_request(
        session, &(Message){MSG_ASK_CLASS_REPLAY, .ask_class_replay = {pupil, assignment}});
}

const ClassReply *session_class_reply(const ClientSession *session, uint32_t number) {
    for (size_t i = 0; number && i < KEPT_CLASS_REPLIES; i++)
        if (session->class_replies[i].number == number) return &session->class_replies[i];
    return NULL;
}

void session_free_class_replies(ClientSession *session) {
    for (size_t i = 0; i < KEPT_CLASS_REPLIES; i++) {
        buffer_free(&session->class_replies[i].rows);
        session->class_replies[i].number = 0;
    }
}

/* ---- Entering and leaving ---- */

static void ask_for_listing(ClientSession *session) {
    Client *client = &session->client;
    if (client->phase == CLIENT_CONNECTING || client_is_in_class(client) ||
        client_class_is_asking(client, MSG_ASK_CLASSES))
        return;
    /* A server without classes has none to list, and the error says why. */
    if (!session_class_request(session, &(Message){.type = MSG_ASK_CLASSES}))
        session->classes.has_listing = true;
}

void session_open_lobby(ClientSession *session, Lobby lobby) {
    session->classes.lobby = lobby;
    session->classes.teaches |= lobby == LOBBY_TEACH;
    session_set_error(session, NULL);
    if (lobby == LOBBY_TEACH) session->classes.has_listing = false;
    if (lobby != LOBBY_ROOMS && !session->classes.has_listing) ask_for_listing(session);
}

void session_name_visitor(ClientSession *session, const char *name_to_give,
                          const char *known_name) {
    ClassVisit *visit = &session->classes;
    text_copy(visit->name_to_give, sizeof visit->name_to_give, name_to_give ? name_to_give : "");
    text_copy(visit->known_name, sizeof visit->known_name, known_name ? known_name : "");
}

void session_enter_class(ClientSession *session, const char *code) {
    Error err;
    if (!code[0]) {
        error_set(&err, REASON_WRONG_CODE, N_("Type the code first."));
        session_set_error(session, &err);
        return;
    }
    session_name_visitor(session, NULL, NULL);
    session->feed_count = 0;
    session->notice[0] = 0;
    session->classes.running_round = session->classes.ended_round = 0;
    session->classes.shown_replay = (ClassGameId){0};
    session_set_error(session, client_enter_class(&session->client, code, &err) ? NULL : &err);
}

void session_enter_listed_class(ClientSession *session, const ListedClass *listed) {
    session_enter_class(session, listed->your_code.text);
    session_name_visitor(session, NULL, listed->your_name);
}

void session_choose_class(ClientSession *session, const ListedClass *listed) {
    if (listed->role == CLASS_TEACHER || !platform_is_browser()) {
        session_enter_listed_class(session, listed);
        return;
    }
    session->classes.asked_about = *listed;
    session_open_lobby(session, LOBBY_WHO);
}

static uint32_t forget_code(ClientSession *session, const ClassCode *code) {
    return session_class_request(
        session, &(Message){MSG_FORGET_CLASS, .forget_class = {bytes_of_text(code->text)}});
}

/* The server ends the visit of any device that it forgets, except a visitor's. Someone who is
 * waiting therefore becomes a visitor first, and can then give another name. */
void session_sign_out(ClientSession *session) {
    ClassStatus status = session->client.class_state.status;
    session_set_error(session, NULL);
    if (status.role == CLASS_WAITING) session_enter_class(session, status.your_code.text);
    uint32_t request = forget_code(session, &status.your_code);
    if (status.role <= CLASS_WAITING)
        session->classes.awaited_request = request;
    else
        session->classes.is_signing_out = request != 0;
}

void session_forget_pupil(ClientSession *session, const char *name) {
    ClassListing *listing = &session->client.class_listing;
    for (size_t i = listing->count; i-- > 0;) {
        const ListedClass *listed = &listing->items[i];
        if (listed->role != CLASS_TEACHER && strcmp(listed->your_name, name) == 0 &&
            forget_code(session, &listed->your_code))
            LIST_REMOVE(*listing, i);
    }
}

bool session_has_lost_code(const ClientSession *session) {
    return session->kind == SESSION_NONE &&
           (session->classes.is_signing_out || error_is(&session->error, REASON_WRONG_CODE) ||
            error_is(&session->error, REASON_SIGNED_OUT));
}

const char *stop_teaching_warning(void) {
    return _("Your pupils will be cut off, and cannot do homework until you host again. The class "
             "and its marks are kept.");
}

/* ---- Showing work ---- */

static bool is_same_work(ClassGameId a, ClassGameId b) {
    return a.pupil == b.pupil && a.assignment == b.assignment;
}

bool session_is_showing(const ClientSession *session, ClassGameId work, bool is_replay) {
    const ClassStatus *status = &session->client.class_state.status;
    return work.pupil && status->is_replay_shown == is_replay &&
           is_same_work(work, (ClassGameId){status->shown_assignment, status->shown_pupil});
}

void session_show_work(ClientSession *session, ClassGameId work, bool is_replay) {
    session_class_request(
        session, &(Message){MSG_SHOW_WORK, .show_work = {work.pupil, work.assignment, is_replay}});
}

static bool is_teacher(const ClientSession *session) {
    return session->client.class_state.status.role == CLASS_TEACHER;
}

void session_stop_showing(ClientSession *session, ClassGameId work, bool is_replay) {
    if (is_teacher(session) && session_is_showing(session, work, is_replay))
        session_show_work(session, (ClassGameId){0}, false);
}

bool session_is_replay_withdrawn(const ClientSession *session, const ReplayPlayer *replay) {
    return replay->pupil && !is_teacher(session) &&
           !session_is_showing(session, (ClassGameId){replay->assignment, replay->pupil}, true);
}

/* ---- Events ---- */

/* Asking would make a program that has another of the profile's keys log in again. */
static void on_online(ClientSession *session) {
    const Client *client = &session->client;
    bool offers_classes = session->kind != SESSION_PRIVATE && client->server_info.has_classes &&
                          !session->is_joining && !client->in_room && !session->replay_id[0] &&
                          identity_key_number(&client->identity) <= FIRST_KEY;
    if (offers_classes || session->classes.lobby != LOBBY_ROOMS) ask_for_listing(session);
}

/* A new visit in a browser begins with the question whether the last pupil is back. */
static void on_listing(ClientSession *session) {
    ClassVisit *visit = &session->classes;
    const Client *client = &session->client;
    bool is_new_visit = platform_is_browser() && !visit->has_listing && !visit->has_been_inside &&
                        !visit->teaches && !session->is_joining && !client->in_room &&
                        !client_is_in_class(client) && !session_has_error(session);
    visit->has_listing = true;
    if (is_new_visit && client->class_listing.count > 0 &&
        client->class_listing.items[0].role != CLASS_TEACHER)
        session_choose_class(session, &client->class_listing.items[0]);
}

static void enter_new_class(ClientSession *session, Bytes rows) {
    Message row;
    if (!client_is_in_class(&session->client) && message_read(&rows, &row) &&
        row.type == MSG_LISTED_CLASS)
        session_enter_class(session, row.listed_class.your_code);
}

static void open_replay(ClientSession *session, Bytes file) {
    Error err;
    replay_player_destroy(session->replay);
    session->replay = replay_player_create(file, &err);
    if (!session->replay) {
        session_set_error(session, &err);
        return;
    }
    session->replay->pupil = session->classes.asked_replay.pupil;
    session->replay->assignment = session->classes.asked_replay.assignment;
}

static void on_refusal(ClientSession *session, const Event *event) {
    bool is_unasked = event->action == MSG_ASK_CLASSES && session->classes.lobby == LOBBY_ROOMS;
    /* A request that the window has cut off by leaving the class is no news to the user. */
    if (is_unasked || error_is(event->error, REASON_NOT_IN_CLASS)) return;
    if (event->action == MSG_FORGET_CLASS) session->classes.is_signing_out = false;
    session_set_error(session, event->error);
}

static void on_reply(ClientSession *session, const Event *event) {
    ClassReply *reply = &session->class_replies[session->class_reply_count++ % KEPT_CLASS_REPLIES];
    buffer_free(&reply->rows);
    *reply = (ClassReply){.number = event->number};
    if (event->error) {
        reply->error = *event->error;
        on_refusal(session, event);
    } else if (event->action != MSG_ASK_CLASS_REPLAY) {
        buffer_append(&reply->rows, event->rows);
    } else if (event->number == session->classes.replay_request) {
        open_replay(session, event->rows);
    }
    if (event->number == session->classes.awaited_request) session->classes.awaited_request = 0;
    if (event->action == MSG_ASK_CLASSES) on_listing(session);
    if (event->error) return;
    if (event->action == MSG_CREATE_CLASS) enter_new_class(session, event->rows);
    if (event->action == MSG_DELETE_CLASS) session->classes.is_signing_out = true;
}

static void enrol_if_named(ClientSession *session) {
    ClassVisit *visit = &session->classes;
    const char *last_pupil = session->client.class_state.status.your_name;
    if (last_pupil[0] ? strcmp(last_pupil, visit->known_name) != 0 : !visit->name_to_give[0])
        return;
    const char *name = last_pupil[0] ? "" : visit->name_to_give;
    visit->awaited_request =
        session_class_request(session, &(Message){MSG_ENROL, .enrol = {bytes_of_text(name)}});
    session_name_visitor(session, NULL, NULL);
}

/* The client has joined or left any game by now, and the session catches up with that. */
static void follow_teacher(ClientSession *session) {
    ClassVisit *visit = &session->classes;
    const Client *client = &session->client;
    const ClassStatus *status = &client->class_state.status;
    if (!is_same_work(visit->game, client->class_game)) {
        visit->game = client->class_game;
        session->is_joining = client->class_game.assignment && !client->in_room;
        session->notice[0] = 0;
        buffer_free(&session->stream.queued);
        session_set_error(session, NULL);
    }
    uint32_t running = status->is_round_running ? status->round : 0;
    if (running != visit->running_round) visit->ended_round = running ? 0 : visit->running_round;
    visit->running_round = running;

    ClassGameId shown = {0};
    if (status->is_replay_shown)
        shown = (ClassGameId){status->shown_assignment, status->shown_pupil};
    if (shown.pupil && !is_same_work(shown, visit->shown_replay))
        session_open_class_replay(session, shown.pupil, shown.assignment);
    visit->shown_replay = shown;
}

/* Whoever leaves a class comes to the list of their classes, which is then out of date. */
static void on_class_changed(ClientSession *session) {
    ClassVisit *visit = &session->classes;
    ClassRole role = session->client.class_state.status.role;
    visit->lobby = LOBBY_CLASSES;
    visit->has_listing = false;
    visit->has_been_inside = true;
    visit->teaches = role == CLASS_TEACHER;
    if (role == CLASS_VISITOR) enrol_if_named(session);
    if (role == CLASS_PUPIL) follow_teacher(session);
}

static void on_class_left(ClientSession *session, const Error *why) {
    session->is_joining = false;
    session->notice[0] = 0;
    session_set_error(session, session->classes.is_signing_out ? NULL : why);
    session->classes.is_signing_out = false;
}

static void on_not_joined(ClientSession *session, const Error *why) {
    if (!client_is_in_class(&session->client)) return;
    session->notice[0] = 0;
    session->classes.game = (ClassGameId){0};
    if (error_is(why, REASON_REPLACED))
        error_set(&session->error, REASON_REPLACED,
                  N_("Your game is now open on another device. You can take it back here."));
}

void session_on_class_event(ClientSession *session, const Event *event) {
    if (event->type == EVENT_ONLINE) on_online(session);
    if (event->type == EVENT_CLASS) on_class_changed(session);
    if (event->type == EVENT_CLASS_REPLY) on_reply(session, event);
    if (event->type == EVENT_CLASS_LEFT) on_class_left(session, event->error);
    if (event->type == EVENT_NOT_JOINED) on_not_joined(session, event->error);
}
