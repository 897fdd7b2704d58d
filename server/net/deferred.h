/* Keeps slow scenes off the loop's thread. A message that asks for an uploaded file, or for a daily
 * puzzle that has yet to be generated, waits while one of libuv's threads makes the scene. That
 * client's later messages wait behind it, and nobody else's do. They also wait while its
 * output is overdrawn, and a change of scene waits until its room has taken in the last.
 * A connection owns one Errands, which starts as all zeroes. */
#pragma once

#include "server/lobby/lobby.h"

#include <uv.h>

typedef struct {
    struct Errand *under_way;
    Buffer waiting; /* frames; the first is the errand's, if there is one */
    uint32_t waiting_count;
} Errands;

/* These stand in for lobby_handle, and give false if a message breaks the protocol.
 * Call errands_resume once a tick, at least while `waiting` holds anything. */
bool errands_handle(Errands *errands, uv_loop_t *uv, Lobby *lobby, Session *session,
                    const Message *message);
bool errands_resume(Errands *errands, uv_loop_t *uv, Lobby *lobby, Session *session);

/* The bytes of files and messages that it holds. */
size_t errands_size(const Errands *errands);

void errands_abandon(Errands *errands);
