/* Keeps slow scenes off the loop's thread. A message that asks for an uploaded file, or for a daily
 * puzzle that has yet to be generated, waits while one of libuv's threads makes the scene. That
 * client's later messages wait behind it, and nobody else's do. They also wait while its
 * output is overdrawn, and a change of scene waits until its room has taken in the last.
 * A connection owns one Errands, which starts as all zeroes. */
#pragma once

#include "server/lobby/server.h"

#include <uv.h>

typedef struct {
    struct SceneLoadJob *job;
    Buffer frames; /* frames; the first is the errand's, if there is one */
    uint32_t count;
} DeferredQueue;

/* These stand in for dispatch_message, and give false if a message breaks the protocol.
 * Call deferred_poll once a tick, at least while `frames` holds anything. */
bool deferred_submit(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session,
                     const Message *message);
bool deferred_poll(DeferredQueue *queue, uv_loop_t *uv, Server *server, Session *session);

/* The bytes of files and messages that it holds. */
size_t deferred_size(const DeferredQueue *queue);

void deferred_free(DeferredQueue *queue);
