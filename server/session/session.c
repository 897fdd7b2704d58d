#include "server/session/session.h"

#include <stdlib.h>

static void clear_slot(CommandSlot *slot) {
    free(slot->refusal);
    *slot = (CommandSlot){0};
}

void session_begin_run(Session *session, uint32_t run) {
    for (size_t i = 0; i < COMMAND_WINDOW; i++) clear_slot(&session->commands[i]);
    buffer_free(&session->upload);
    session->last_command = 0;
    session->run = run;
    session->runs_begun++;
}

void session_destroy(Session *session) {
    session_begin_run(session, 0);
    free(session);
}

static void recover_answer(Session *session, uint32_t number, const Receipt *receipt) {
    bool is_stored = receipt->number == number;
    /* One with no receipt changed nothing. It is too late to run it, since later ones have been. */
    Refusal why = refusal_received(is_stored ? receipt->reason : "interrupted",
                                   "That was not done, and the server has restarted since.");
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    *slot = (CommandSlot){number, .is_recovered = true};
    session_answer(session, number, why.reason[0] ? &why : NULL);
}

void session_recover(Session *session, const Receipt receipts[COMMAND_WINDOW]) {
    for (size_t i = 0; i < COMMAND_WINDOW; i++)
        if (receipts[i].number > session->last_command) session->last_command = receipts[i].number;
    for (uint32_t back = 0; back < COMMAND_WINDOW && back < session->last_command; back++) {
        uint32_t number = session->last_command - back;
        recover_answer(session, number, &receipts[number % COMMAND_WINDOW]);
    }
}

void session_send_frames(const Session *session, Bytes frames) {
    if (session->outlet.send) session->outlet.send(session->outlet.context, frames);
}

void session_send(const Session *session, const Message *message) {
    Buffer frame = {0};
    if (message_write(&frame, message)) session_send_frames(session, buffer_bytes(&frame));
    buffer_free(&frame);
}

CommandNovelty session_take_command(Session *session, uint32_t number) {
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    if (slot->number == number && slot->is_recovered) return COMMAND_RECOVERED;
    if (slot->number == number) return slot->answered ? COMMAND_ANSWERED : COMMAND_UNDER_WAY;
    if (number <= session->last_command || (slot->number && !slot->answered))
        return COMMAND_OUT_OF_WINDOW;
    clear_slot(slot);
    slot->number = session->last_command = number;
    return COMMAND_NEW;
}

Refusal *session_withdraw_answer(Session *session, uint32_t number) {
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    Refusal *refusal = slot->refusal;
    *slot = (CommandSlot){.number = number};
    return refusal;
}

void session_answer(Session *session, uint32_t number, const Refusal *refusal) {
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    slot->answered = true;
    slot->refusal = refusal ? malloc(sizeof *refusal) : NULL;
    if (slot->refusal) *slot->refusal = *refusal;
    /* A refusal that cannot be kept must not be repeated as a success. */
    if (refusal && !slot->refusal) clear_slot(slot);
    if (refusal && !slot->is_recovered) metrics_count_refusal(session->metrics, refusal);
    const char *reason = refusal ? refusal->reason : "", *text = refusal ? refusal->message : "";
    session_send(session, &(Message){MSG_ANSWER, .answer = {number, reason, text}});
}
