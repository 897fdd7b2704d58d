#include "server/session/session.h"

#include <stdlib.h>

static void clear_slot(CommandSlot *slot) {
    free(slot->error);
    *slot = (CommandSlot){0};
}

void session_reset_instance(Session *session, uint32_t client_instance) {
    for (size_t i = 0; i < COMMAND_WINDOW; i++) clear_slot(&session->commands[i]);
    buffer_free(&session->upload);
    session->last_command = 0;
    session->client_instance = client_instance;
    session->instance_count++;
}

void session_forget_commands(Session *session) {
    session_reset_instance(session, session->client_instance);
    session->has_forgotten_commands = true;
}

void session_destroy(Session *session) {
    session_reset_instance(session, 0);
    free(session);
}

static void keep_answer(CommandSlot *slot, const Error *error) {
    slot->answered = true;
    slot->error = error ? malloc(sizeof *error) : NULL;
    if (slot->error) *slot->error = *error;
    /* If the error cannot be kept, a resent command must not be answered with success. */
    if (error && !slot->error) clear_slot(slot);
}

static void recover_answer(Session *session, uint32_t number, const CommandReceipt *receipt) {
    bool is_stored = receipt->number == number;
    /* A command with no receipt changed nothing, and cannot run after the later ones that did. */
    Error err = error_from_wire(is_stored ? receipt->reason : "interrupted",
                                "That was not done, and the server has restarted since.");
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    clear_slot(slot);
    *slot = (CommandSlot){number, .is_recovered = true};
    keep_answer(slot, err.reason[0] ? &err : NULL);
}

void session_recover(Session *session, const CommandReceipt receipts[COMMAND_WINDOW]) {
    uint32_t known = session->last_command;
    for (size_t i = 0; i < COMMAND_WINDOW; i++)
        if (receipts[i].number > session->last_command) session->last_command = receipts[i].number;
    if (session->last_command == known) return;
    for (uint32_t back = 0; back < COMMAND_WINDOW && back < session->last_command; back++) {
        uint32_t number = session->last_command - back;
        recover_answer(session, number, &receipts[number % COMMAND_WINDOW]);
    }
}

void session_send_frames(const Session *session, Bytes frames) {
    if (session->sender.send) session->sender.send(session->sender.context, frames);
}

void session_send(const Session *session, const Message *message) {
    uint8_t space[MAX_PLAINTEXT];
    Buffer frame = BUFFER_IN(space);
    if (message_write(&frame, message)) session_send_frames(session, buffer_bytes(&frame));
    buffer_free(&frame);
}

void session_send_away(const Session *session, const Error *err) {
    if (session->close)
        session->close(session->sender.context, err);
    else
        session_send(session, &(Message){MSG_GOODBYE, .goodbye = {err->reason, err->message}});
}

CommandStatus session_track_command(Session *session, uint32_t number) {
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    if (slot->number == number && slot->is_recovered) return COMMAND_RECOVERED;
    if (slot->number == number) return slot->answered ? COMMAND_ANSWERED : COMMAND_PENDING;
    if (number <= session->last_command || (slot->number && !slot->answered))
        return COMMAND_OUT_OF_WINDOW;
    clear_slot(slot);
    slot->number = session->last_command = number;
    return COMMAND_NEW;
}

Error *session_reopen_command(Session *session, uint32_t number) {
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    Error *error = slot->error;
    *slot = (CommandSlot){.number = number};
    return error;
}

void session_answer(Session *session, uint32_t number, const Error *error) {
    CommandSlot *slot = &session->commands[number % COMMAND_WINDOW];
    keep_answer(slot, error);
    if (error) metrics_count_error(session->metrics, error);
    const char *reason = error ? error->reason : "", *text = error ? error->message : "";
    session_send(session, &(Message){MSG_ANSWER, .answer = {number, reason, text}});
}

void session_decline(const Session *session, uint32_t token, const Error *err) {
    session_send(session, &(Message){MSG_DECLINED, .declined = {token, err->reason, err->message}});
}
