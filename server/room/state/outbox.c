#include "server/room/state/outbox.h"

#include <stdlib.h>

enum { KEPT_CAPACITY = 4096 };

static void clear_batch(OutBatch *batch) {
    if (batch->frames.capacity > KEPT_CAPACITY) buffer_free(&batch->frames);
    buffer_clear(&batch->frames);
    batch->messages.count = 0;
}

static void free_reply(PendingReply *reply) {
    reply->session->refcount--;
    buffer_free(&reply->payload);
}

void outbox_free(Outbox *outbox) {
    for (size_t i = 0; i < outbox->replies.count; i++) free_reply(&outbox->replies.items[i]);
    free(outbox->replies.items);
    free(outbox->open.messages.items);
    free(outbox->sealed.messages.items);
    buffer_free(&outbox->open.frames);
    buffer_free(&outbox->sealed.frames);
}

static void add_message(OutBatch *batch, uint32_t to, uint32_t about, bool is_full_state) {
    OutMessage out = {to, about, is_full_state, batch->frames.size};
    if (!LIST_PUSH(batch->messages, out)) batch->frames.failed = true;
}

void outbox_address(Outbox *outbox, uint32_t to, bool is_full_state) {
    add_message(&outbox->open, to, ABOUT_THE_ROOM, is_full_state);
}

void outbox_address_viewers(Outbox *outbox, uint32_t game) {
    add_message(&outbox->open, TO_EVERYONE, game, false);
}

void outbox_post(Outbox *outbox, uint32_t to, Message message) {
    message_write(&outbox->open.frames, &message);
    outbox_address(outbox, to, false);
}

void outbox_append_sealed(Outbox *outbox, uint32_t to, const Message *message) {
    if (message_write(&outbox->sealed.frames, message))
        add_message(&outbox->sealed, to, ABOUT_THE_ROOM, false);
}

PendingReply *outbox_add_reply(Outbox *outbox, Session *session, uint32_t number) {
    PendingReply reply = {.session = session,
                          .client_instance = session->client_instance,
                          .instance_count = session->instance_count,
                          .number = number,
                          .received_batch = outbox->open.number};
    if (!LIST_PUSH(outbox->replies, reply)) return NULL;
    session->refcount++;
    return &outbox->replies.items[outbox->replies.count - 1];
}

void outbox_resolve_reply(Outbox *outbox, PendingReply *reply, const Error *error) {
    reply->resolved_batch = outbox->open.number;
    reply->has_failed = error != NULL;
    if (error) reply->error = *error;
}

void outbox_fail_reply(Outbox *outbox, PendingReply *reply, Reason reason, const char *message) {
    Error err;
    error_set(&err, reason, "%s", message);
    outbox_resolve_reply(outbox, reply, &err);
}

bool reply_is_awaited(const PendingReply *reply) {
    return reply->instance_count == reply->session->instance_count;
}

static bool is_for(const OutMessage *out, const Member *member) {
    return !member->away && (out->about == ABOUT_THE_ROOM || member_sees(member, out->about));
}

size_t outbox_count_bytes(const Outbox *outbox, size_t first, const MemberList *members) {
    size_t bytes = 0;
    for (size_t i = first; i < outbox->open.messages.count; i++) {
        const OutMessage *out = &outbox->open.messages.items[i];
        size_t size = out->end - (i > 0 ? out[-1].end : 0);
        if (out->to != TO_EVERYONE)
            bytes += size;
        else if (out->about == ABOUT_THE_ROOM)
            bytes += size * members->count;
        else
            for (size_t j = 0; j < members->count; j++)
                bytes += is_for(out, members->items[j]) ? size : 0;
    }
    return bytes;
}

bool outbox_has_open_full_state(const Outbox *outbox, uint32_t member) {
    for (size_t i = 0; i < outbox->open.messages.count; i++) {
        const OutMessage *out = &outbox->open.messages.items[i];
        if (out->is_full_state && out->to == member) return true;
    }
    return false;
}

bool outbox_has_output(const Outbox *outbox) {
    for (size_t i = 0; i < outbox->replies.count; i++)
        if (outbox->replies.items[i].resolved_batch) return true;
    return outbox->open.messages.count > 0 || outbox->open.frames.failed;
}

void outbox_seal(Outbox *outbox) {
    OutBatch empty = outbox->sealed;
    outbox->sealed = outbox->open;
    outbox->open = empty;
    outbox->open.number = outbox->sealed.number + 1;
}

static void deliver_to(const OutMessage *out, Bytes frames, Member *member) {
    if (!member || !is_for(out, member)) return;
    if (out->is_full_state) member->has_full_state = true;
    if (member->has_full_state) session_send_frames(member->session, frames);
}

static void send_reply(PendingReply *reply, const MemberList *members) {
    const Member *member = reply->session->member;
    /* A client in another room would apply the payload to the wrong game. */
    if (reply->payload.size > 0 && !(member && member_list_find(members, member->id) == member))
        reply->has_failed =
            !error_set(&reply->error, REASON_NOT_IN_ROOM, "You have left the room.");
    if (!reply->has_failed && reply->payload.size > 0)
        session_send_frames(reply->session, buffer_bytes(&reply->payload));
    session_answer(reply->session, reply->number, reply->has_failed ? &reply->error : NULL);
}

void outbox_deliver(Outbox *outbox, const MemberList *members) {
    OutBatch *batch = &outbox->sealed;
    for (size_t i = 0, start = 0; i < batch->messages.count; i++) {
        const OutMessage *out = &batch->messages.items[i];
        Bytes frames = bytes_after((Bytes){batch->frames.data, out->end}, start);
        if (out->to != TO_EVERYONE)
            deliver_to(out, frames, member_list_find(members, out->to));
        else
            for (size_t j = 0; j < members->count; j++) deliver_to(out, frames, members->items[j]);
        start = out->end;
    }
    size_t kept = 0;
    for (size_t i = 0; i < outbox->replies.count; i++) {
        PendingReply *reply = &outbox->replies.items[i];
        const Member *member = reply->session->member;
        /* A client that has just reconnected sees the command's effect only in its full state, so
         * the reply waits for that. */
        if (reply->resolved_batch == batch->number && member && !member->away &&
            !member->has_full_state) {
            reply->resolved_batch = outbox->open.number;
            reply->keeps_result_on_rollback = true;
        }
        if (reply->resolved_batch != batch->number) {
            if (kept++ != i) outbox->replies.items[kept - 1] = *reply;
            continue;
        }
        if (reply_is_awaited(reply)) send_reply(reply, members);
        free_reply(reply);
    }
    outbox->replies.count = kept;
    clear_batch(batch);
}

void outbox_roll_back(Outbox *outbox, const Error *error) {
    for (size_t i = 0; i < outbox->replies.count; i++) {
        PendingReply *reply = &outbox->replies.items[i];
        if (!reply->keeps_result_on_rollback) buffer_free(&reply->payload);
        if (reply->keeps_result_on_rollback)
            reply->resolved_batch = outbox->open.number;
        else if (reply->received_batch >= outbox->sealed.number)
            outbox_resolve_reply(outbox, reply, error);
        else
            reply->resolved_batch = 0; /* It is stored, and will be resolved again. */
    }
    clear_batch(&outbox->sealed);
    clear_batch(&outbox->open);
}
