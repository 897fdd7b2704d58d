#include "client/window/session/class_session.h"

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
    session_class_request(
        session, &(Message){MSG_ASK_CLASS_REPLAY, .ask_class_replay = {pupil, assignment}});
}

const ClassReply *session_class_reply(const ClientSession *session, uint32_t number) {
    for (size_t i = 0; number && i < KEPT_CLASS_REPLIES; i++)
        if (session->class_replies[i].number == number) return &session->class_replies[i];
    return NULL;
}

static void open_replay(ClientSession *session, Bytes file) {
    Error err;
    replay_player_destroy(session->replay);
    session->replay = replay_player_create(file, &err);
    if (!session->replay) session_set_error(session, &err);
}

void session_on_class_reply(ClientSession *session, const Event *event) {
    ClassReply *reply = &session->class_replies[session->class_reply_count++ % KEPT_CLASS_REPLIES];
    buffer_free(&reply->rows);
    *reply = (ClassReply){.number = event->number};
    if (event->error) reply->error = *event->error;
    /* A request that the window has cut off by leaving the class is no news to the user. */
    if (event->error && !error_is(event->error, REASON_NOT_IN_CLASS))
        session_set_error(session, event->error);
    else if (!event->error && event->action == MSG_ASK_CLASS_REPLAY)
        open_replay(session, event->rows);
    else
        buffer_append(&reply->rows, event->rows);
}

void session_free_class_replies(ClientSession *session) {
    for (size_t i = 0; i < KEPT_CLASS_REPLIES; i++) {
        buffer_free(&session->class_replies[i].rows);
        session->class_replies[i].number = 0;
    }
}
