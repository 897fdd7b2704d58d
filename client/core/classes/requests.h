/* The class requests that a client has yet to get the whole reply to. A few are in flight at a
 * time, and the others wait their turn. ClassRequests starts as all zeroes, and owns its requests.
 */
#pragma once

#include "common/base/error.h"
#include "common/codec/message.h"

typedef struct {
    uint32_t token;
    MessageType type;
    Buffer action;
    bool is_sent;
    bool is_answered; /* It has succeeded, and waits to be reported. */
    uint32_t after;   /* for the next page */
    Buffer rows;      /* of the pages so far */
} ClassRequest;

typedef LIST_OF(ClassRequest) ClassRequests;

bool class_requests_add(ClassRequests *requests, uint32_t token, const Message *action, Error *err);

/* Appends a `class_request` for each one that is due to be sent. */
void class_requests_write_due(ClassRequests *requests, Buffer *frames);

/* Each returns NULL if there is none. */
ClassRequest *class_requests_find(const ClassRequests *requests, uint32_t token);
ClassRequest *class_requests_find_type(const ClassRequests *requests, MessageType type);

/* Adds a `class_reply` to its request. If it names a next page, the request is due again. */
bool class_request_add_page(ClassRequest *request, const Message *reply, Error *err);

/* Whether sending it a second time does no harm. */
bool class_request_is_repeatable(const ClassRequest *request);

/* Removes a request. The caller frees the result. */
ClassRequest class_requests_take(ClassRequests *requests, const ClassRequest *request);
void class_request_free(ClassRequest *request);
void class_requests_free(ClassRequests *requests);
