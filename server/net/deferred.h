/* Holds back a client's reliable messages, in order, while the first of them cannot run yet:
 * - it needs an uploaded scene or a daily puzzle, which is being loaded on libuv's thread pool;
 * - it joins a room that is being loaded from the database;
 * - in a fleet, it needs a claim or the list of rooms, or the node is draining;
 * - the client has exceeded its output limit, or its room its budget for costly commands;
 * - it changes the scene of a room that has not finished sending the previous one.
 * Other clients do not wait. Each connection owns a DeferredQueue, which starts as all zeroes. */
#pragma once

#include "server/lobby/server.h"

#include <uv.h>

typedef struct {
    struct SceneLoadJob *job;
    Buffer frames; /* the first is the one that `job` is for, if there is a job */
    uint32_t count;
} DeferredQueue;

/* Both call dispatch_message when they can, and return false if a message breaks the protocol.
 * Call deferred_poll once a tick. */
bool deferred_submit(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session,
                     const Message *message);
bool deferred_poll(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session);

/* How many bytes of files and messages it holds. */
size_t deferred_size(const DeferredQueue *queue);

void deferred_free(DeferredQueue *queue);
