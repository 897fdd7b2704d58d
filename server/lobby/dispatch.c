#include "server/lobby/dispatch.h"

#include "common/base/work.h"
#include "server/classes/requests.h"
#include "server/classes/sign_in.h"
#include "server/lobby/closing.h"
#include "server/lobby/hosts.h"
#include "server/lobby/results.h"
#include "server/lobby/room_list.h"
#include "server/lobby/rooms.h"
#include "server/room/commands/handlers.h"
#include "server/room/sync/input_buffer.h"
#include "server/room/tick/budget.h"

#include <stdlib.h>

/* The actions that a `command` may carry. Every move in a game goes to on_move. */
static CommandHandler *const handlers[] = {
    [MSG_SAY] = on_say,
    [MSG_POINT] = on_point,
    [MSG_WAIT] = on_wait,
    [MSG_LOOK] = on_look,
    [MSG_SPECTATE] = on_spectate,
    [MSG_PAUSE] = on_pause_or_resume,
    [MSG_RESUME] = on_pause_or_resume,
    [MSG_RESTART] = on_restart,
    [MSG_CHANGE_SCENE] = on_change_scene,
    [MSG_TUNE] = on_tune,
    [MSG_STEP] = on_step,
    [MSG_ALLOW] = on_allow,
    [MSG_KICK] = on_kick,
    [MSG_UNKICK] = on_unkick,
    [MSG_ASK_KICKS] = on_ask_kicks,
    [MSG_LOCK] = on_lock,
    [MSG_ADMIT] = on_admit,
    [MSG_HAND_OVER] = on_hand_over,
    [MSG_UNDO] = on_undo_or_redo,
    [MSG_REDO] = on_undo_or_redo,
    [MSG_HINT] = on_hint,
    [MSG_REVIEW] = on_review,
    [MSG_SHOW] = on_show,
    [MSG_MAP] = on_map,
    [MSG_START] = on_start,
    [MSG_FINISH] = on_finish,
    [MSG_ORDER] = on_order,
    [MSG_TEAM] = on_team,
    [MSG_TEAMS] = on_teams,
    [MSG_FOLLOW] = on_follow,
    [MSG_ASK_RESULTS] = on_ask_results,
};

static CommandHandler *handler_of(const Room *room, const Message *action) {
    if (action->type == MSG_SAY && room->saved.work) return on_say_in_class;
    if (message_info(action->type).route == ROUTE_GAME_ACTION) return on_move;
    return action->type < COUNT_OF(handlers) ? handlers[action->type] : NULL;
}

/* A query's reply carries a payload, and running it twice does no harm. */
static bool command_is_query(const Message *action) {
    return action->type == MSG_HINT || action->type == MSG_REVIEW || action->type == MSG_MAP ||
           action->type == MSG_ASK_RESULTS || action->type == MSG_ASK_KICKS;
}

static bool is_in_room(const Session *session) {
    return session->member && !session->member->away;
}

/* The answer goes through the room's outbox, so that it follows the state that shows its effect. */
static void resend_answer(Session *session, uint32_t number, bool may_be_in_progress) {
    Error *error = session_reopen_command(session, number);
    Outbox *outbox = is_in_room(session) ? &session->member->room->outbox : NULL;
    PendingReply *reply = outbox ? outbox_add_reply(outbox, session, number) : NULL;
    if (reply) {
        reply->keeps_result_on_rollback = true;
        reply->until = UNTIL_STILL_OR_PAUSED;
        if (error || !may_be_in_progress) outbox_resolve_reply(outbox, reply, error);
    } else {
        session_answer(session, number, error);
    }
    free(error);
}

static void run_command(Server *server, Session *session, const Message *command, Message *action,
                        bool within_limit) {
    Room *room = session->member->room;
    uint64_t began = work_count() + BYTE_WORK * room->outbox.open.frames.size;
    room->rate_clock_ms = server->rate_clock_ms;
    size_t output =
        command_run(session->member, command, action, handler_of(room, action), within_limit);
    rate_limit_charge_output(&session->rate_limit, output, server->rate_clock_ms);
    cpu_budget_charge_command(room, action->type,
                              work_count() + BYTE_WORK * room->outbox.open.frames.size - began);
}

/* A client resends its unanswered commands after reconnecting, and each must take effect once. */
static bool on_command(Server *server, Session *session, const Message *command,
                       bool within_limit) {
    Message action;
    Bytes frame = command->command.action;
    if (!message_read(&frame, &action) || frame.size > 0) return false;
    CommandStatus status = session_track_command(session, command->command.number);
    bool is_recovered = status == COMMAND_RECOVERED,
         is_answered = is_recovered || status == COMMAND_ANSWERED;
    /* A query's payload and a wait's progress are not kept, so those commands run again. */
    if ((is_answered && command_is_query(&action)) || (is_recovered && action.type == MSG_WAIT)) {
        free(session_reopen_command(session, command->command.number));
        status = COMMAND_NEW;
        within_limit = true;
    } else if (is_answered) {
        resend_answer(session, command->command.number,
                      is_recovered && message_info(action.type).route == ROUTE_GAME_ACTION);
    }
    if (status != COMMAND_NEW) return status != COMMAND_OUT_OF_WINDOW;
    if (is_in_room(session)) {
        run_command(server, session, command, &action, within_limit);
    } else {
        Error err;
        error_set(&err, REASON_NOT_IN_ROOM, "Join a room first.");
        session_answer(session, command->command.number, &err);
    }
    return true;
}

Message dispatch_make_pong(const Session *session, const Message *ping) {
    const Member *member = session && is_in_room(session) ? session->member : NULL;
    const SavedGame *saved = member ? room_game(member->room, member->game) : NULL;
    uint32_t epoch = saved ? saved->epoch : 0, tick = saved ? saved->game.tick : 0;
    return (Message){MSG_PONG, .pong = {ping->ping.token, epoch, tick}};
}

static void on_list(Server *server, Session *session, bool within_limit) {
    if (within_limit) {
        rooms_send_list(server, session);
        return;
    }
    Error err;
    rate_limit_error(&err);
    metrics_count_error(&server->metrics, &err);
    session_send(session, &(Message){MSG_NOTICE, .notice = {err.reason, err.message}});
}

static void on_leave(Server *server, Session *session) {
    pending_kicks_remove(&server->pending_kicks, &session->key, session->client_instance);
    /* A restarted client may not know yet that a seat is held for it, so it keeps that seat. */
    if (session->member && session->member->client_instance == session->client_instance)
        rooms_leave(server, session);
}

/* From here on, the session is as if it had logged in with the code. */
static bool on_enter_class(Server *server, Session *session, const Message *enter) {
    if (session_is_for_class(session) ||
        !class_code_parse(enter->enter_class.code, &session->attendance.code, NULL, &(Error){0}))
        return false;
    if (session->member) rooms_leave(server, session);
    session->name = name_from_text(ATTENDEE_NAME);
    sign_in_begin(&server->classes, session);
    return true;
}

static bool error_class_only(Error *err) {
    return error_set(err, REASON_NOT_ALLOWED,
                     "A class's code opens only that class. Leave it first.");
}

static bool route_class_request(Server *server, Session *session, const Message *request,
                                bool within_limit) {
    Message action;
    Bytes frame = request->class_request.action;
    if (!message_read(&frame, &action) || frame.size > 0) return false;
    Error err;
    bool is_allowed = within_limit || rate_limit_error(&err);
    if (is_allowed && action.type == MSG_CREATE_CLASS)
        is_allowed = session_is_for_class(session)
                         ? error_class_only(&err)
                         : hosts_check_new_room(server, &session->key, &err);
    on_class_request(&server->classes, session, request, &action, is_allowed ? NULL : &err);
    return true;
}

/* Returns the token of a query about anything but classes, or NULL for any other message. */
static const uint32_t *query_token(const Message *message) {
    switch (message->type) {
    case MSG_ASK_LEADERBOARD:
        return &message->ask_leaderboard.token;
    case MSG_ASK_BESTS:
        return &message->ask_bests.token;
    case MSG_ASK_REPLAY:
        return &message->ask_replay.token;
    case MSG_ASK_RESULT_PAGE:
        return &message->ask_results.token;
    case MSG_DELETE_RESULTS:
        return &message->delete_results.token;
    default:
        return message->type == MSG_CLOSE_ROOM ? &message->close_room.token : NULL;
    }
}

/* A code stands in for the server's password for its class alone. */
static bool declines_for_class(const Session *session, const Message *message) {
    const uint32_t *token = session_is_for_class(session) ? query_token(message) : NULL;
    Error err;
    if (token && !error_class_only(&err)) session_decline(session, *token, &err);
    return token != NULL;
}

bool dispatch_message(Server *server, Session *session, const Message *message) {
    /* Inputs skip this rate limit, and may come between an upload and the message that uses it. */
    if (message->type == MSG_INPUTS) return on_inputs(session->member, message);
    if (session->rate_limit.is_flooding) return true;
    bool within_limit = rate_limit_take(&session->rate_limit, message, server->rate_clock_ms);
    if (declines_for_class(session, message)) return true;
    bool well_formed = true;
    switch (message->type) {
    case MSG_UPLOAD:
        buffer_free(&session->upload);
        buffer_append(&session->upload, message->upload.file);
        return !session->upload.failed;
    case MSG_LIST:
        on_list(server, session, within_limit);
        break;
    case MSG_ASK_LEADERBOARD:
        on_ask_leaderboard(&server->leaderboards, session, message, within_limit);
        break;
    case MSG_ASK_BESTS:
        on_ask_bests(&server->leaderboards, session, message, within_limit);
        break;
    case MSG_ASK_REPLAY:
        on_ask_replay(&server->leaderboards, session, message, within_limit);
        break;
    case MSG_ASK_RESULT_PAGE:
    case MSG_DELETE_RESULTS:
        results_answer_query(server, session, message, within_limit);
        break;
    case MSG_CLOSE_ROOM:
        closing_on_request(server, session, message, within_limit);
        break;
    case MSG_ENTER_CLASS:
        well_formed = on_enter_class(server, session, message);
        break;
    case MSG_CLASS_REQUEST:
        well_formed = route_class_request(server, session, message, within_limit);
        break;
    case MSG_JOIN:
        rooms_join(server, session, message, within_limit);
        break;
    case MSG_LEAVE:
        on_leave(server, session);
        break;
    case MSG_COMMAND:
        well_formed = on_command(server, session, message, within_limit);
        break;
    default:
        well_formed = false;
    }
    /* An upload is only for the next reliable message. */
    buffer_free(&session->upload);
    return well_formed;
}
