#include "client/core/classes/requests.h"

#include <stdlib.h>

enum { MAX_IN_FLIGHT = MAX_QUERIES / 2, MAX_WAITING = 1024, MAX_REPLY_BYTES = 32 << 20 };

bool class_requests_add(ClassRequests *requests, uint32_t token, const Message *action,
                        Error *err) {
    if (requests->count == MAX_WAITING)
        return error_set(err, REASON_BUSY,
                         "Wait: the server has yet to answer your earlier requests.");
    ClassRequest request = {token, action->type, .is_sent = false};
    bool is_added = ((message_write(&request.action, action) && request.action.size <= MAX_SCENE) ||
                     error_set(err, REASON_TOO_LARGE, "That is too long to send.")) &&
                    (LIST_PUSH(*requests, request) || error_out_of_memory(err));
    if (!is_added) class_request_free(&request);
    return is_added;
}

void class_requests_write_due(ClassRequests *requests, Buffer *frames) {
    for (size_t i = 0, in_flight = 0; i < requests->count && in_flight < MAX_IN_FLIGHT; i++) {
        ClassRequest *request = &requests->items[i];
        in_flight += !request->is_answered;
        if (request->is_sent) continue;
        request->is_sent =
            message_write(frames, &(Message){MSG_CLASS_REQUEST,
                                             .class_request = {request->token, request->after,
                                                               buffer_bytes(&request->action)}});
    }
}

ClassRequest *class_requests_find(const ClassRequests *requests, uint32_t token) {
    for (size_t i = 0; i < requests->count; i++)
        if (requests->items[i].token == token) return &requests->items[i];
    return NULL;
}

ClassRequest *class_requests_find_type(const ClassRequests *requests, MessageType type) {
    for (size_t i = 0; i < requests->count; i++)
        if (requests->items[i].type == type) return &requests->items[i];
    return NULL;
}

bool class_request_add_page(ClassRequest *request, const Message *reply, Error *err) {
    Bytes page = reply->class_reply.rows;
    uint32_t next = reply->class_reply.next;
    if ((next && (next <= request->after || page.size == 0)) ||
        request->rows.size + page.size > MAX_REPLY_BYTES)
        return error_set(err, REASON_MALFORMED,
                         "The server's pages about the class make no sense.");
    buffer_append(&request->rows, page);
    request->after = next;
    request->is_sent = next == 0;
    return !request->rows.failed || error_out_of_memory(err);
}

bool class_request_is_repeatable(const ClassRequest *request) {
    switch (request->type) {
    case MSG_ASK_CLASSES:
    case MSG_FORGET_CLASS:
    case MSG_ENROL:
    case MSG_ASK_CLASS:
    case MSG_ASK_MARKS:
    case MSG_ASK_LIVE:
    case MSG_ASK_DEBRIEF:
    case MSG_ASK_CLASS_SCENE:
    case MSG_ASK_CLASS_REPLAY:
        return true;
    default:
        return false;
    }
}

ClassRequest class_requests_take(ClassRequests *requests, const ClassRequest *request) {
    ClassRequest taken = *request;
    LIST_REMOVE(*requests, (size_t)(request - requests->items));
    return taken;
}

void class_request_free(ClassRequest *request) {
    buffer_free(&request->action);
    buffer_free(&request->rows);
}

void class_requests_free(ClassRequests *requests) {
    for (size_t i = 0; i < requests->count; i++) class_request_free(&requests->items[i]);
    free(requests->items);
    *requests = (ClassRequests){0};
}
