/* The half of lobby.h that takes clients' messages: lobby_pong and lobby_handle. */
#include "server/room/commands/dispatch.h"
#include "server/base/limits.h"
#include "server/leaderboard/queries.h"
#include "server/lobby/lobby.h"
#include "server/lobby/rooms.h"
#include "server/room/sync/inputs.h"

#include <stdlib.h>

static bool is_in_a_room(const Session *session) {
    return session->member && !session->member->away;
}

/* It goes through the room, so that it follows the greeting that shows what the command did. */
static void answer_again(Session *session, uint32_t number, bool may_be_under_way) {
    Refusal *refusal = session_withdraw_answer(session, number);
    Outbox *outbox = is_in_a_room(session) ? &session->member->room->outbox : NULL;
    OwedAnswer *owed = outbox ? outbox_owe(outbox, session, number) : NULL;
    if (owed) {
        owed->stands_anyway = true;
        owed->until = UNTIL_STILL_OR_PAUSED;
        if (refusal || !may_be_under_way) outbox_settle(outbox, owed, refusal);
    } else {
        session_answer(session, number, refusal);
    }
    free(refusal);
}

static const Rate step_rate = {MS_FOR_STEPS_BY_HAND * 1000, MS_FOR_STEPS_BY_HAND * 1000};

bool lobby_may_step_by_hand(const Lobby *lobby) {
    return allowance_wait_ms(&lobby->steps_by_hand, step_rate, 0, lobby->pace_ms) == 0;
}

static void run_command(Lobby *lobby, Session *session, const Message *command, Message *action,
                        bool is_paid) {
    /* A step is as dear as a tick, but comes outside the sharing of ticks. */
    bool is_timed = action->type == MSG_STEP && lobby->stopwatch;
    uint64_t began_ns = is_timed ? lobby->stopwatch() : 0;
    session->member->room->pace_ms = lobby->pace_ms;
    size_t output = command_run(session->member, command, action, is_paid);
    throttle_note_output(&session->throttle, output, lobby->pace_ms);
    if (is_timed)
        allowance_charge(&lobby->steps_by_hand, step_rate,
                         (uint32_t)((lobby->stopwatch() - began_ns) / 1000), lobby->pace_ms);
}

static bool take_command(Lobby *lobby, Session *session, const Message *command, bool is_paid) {
    Message action;
    Bytes frame = command->command.action;
    if (!message_read(&frame, &action) || frame.size > 0) return false;
    CommandNovelty novelty = session_take_command(session, command->command.number);
    bool is_recovered = novelty == COMMAND_RECOVERED,
         is_answered = is_recovered || novelty == COMMAND_ANSWERED;
    /* What came with a question's answer is not kept, nor how far a wait had got. */
    if ((is_answered && command_is_question(&action)) ||
        (is_recovered && action.type == MSG_WAIT)) {
        free(session_withdraw_answer(session, command->command.number));
        novelty = COMMAND_NEW;
        is_paid = true;
    } else if (is_answered) {
        answer_again(session, command->command.number,
                     is_recovered && message_info(action.type).route == ROUTE_GAME_ACTION);
    }
    if (novelty != COMMAND_NEW) return novelty != COMMAND_OUT_OF_WINDOW;
    if (is_in_a_room(session)) {
        run_command(lobby, session, command, &action, is_paid);
    } else {
        Refusal why;
        refuse(&why, REASON_NOT_IN_ROOM, "Join a room first.");
        session_answer(session, command->command.number, &why);
    }
    return true;
}

Message lobby_pong(const Session *session, const Message *ping) {
    Message pong = {MSG_PONG, .pong = {.token = ping->ping.token}};
    if (!session || !is_in_a_room(session)) return pong;
    const RoomGame *entry = &session->member->room->games.items[session->member->game];
    pong.pong.epoch = entry->epoch;
    pong.pong.tick = entry->game.tick;
    return pong;
}

static void refuse_list(Lobby *lobby, const Session *session) {
    Refusal why;
    refuse_as_too_fast(&why);
    metrics_count_refusal(&lobby->metrics, &why);
    session_send(session, &(Message){MSG_NOTICE, .notice = {why.reason, why.message}});
}

static void leave(Lobby *lobby, Session *session) {
    dismissals_forget(&lobby->dismissals, &session->key);
    /* A client that has started afresh may not know yet that a seat is held for it. */
    if (session->member && session->member->run == session->run) directory_leave(lobby, session);
}

bool lobby_handle(Lobby *lobby, Session *session, const Message *message) {
    /* It comes by another channel, so it may fall between an upload and its use. */
    if (message->type == MSG_STEER) return steering_hear(session->member, message);
    if (session->throttle.is_flooding) return true;
    bool is_paid = throttle_take(&session->throttle, message, lobby->pace_ms), well_formed = true;
    switch (message->type) {
    case MSG_UPLOAD:
        buffer_free(&session->upload);
        buffer_append(&session->upload, message->upload.file);
        return !session->upload.failed;
    case MSG_LIST:
        if (is_paid)
            directory_list(lobby, session);
        else
            refuse_list(lobby, session);
        break;
    case MSG_ASK_LEADERBOARD:
    case MSG_ASK_BESTS:
    case MSG_ASK_REPLAY:
        questions_ask(lobby, session, message, is_paid);
        break;
    case MSG_JOIN:
        directory_join(lobby, session, message, is_paid);
        break;
    case MSG_LEAVE:
        leave(lobby, session);
        break;
    case MSG_COMMAND:
        well_formed = take_command(lobby, session, message, is_paid);
        break;
    default:
        well_formed = false;
    }
    buffer_free(&session->upload);
    return well_formed;
}
