/* Takes the host's commands on the data folder's socket: a JSON line for each, and one back.
 * It works on the loop's thread, and only within ticks, for which it asks when it has work.
 * A Desk stays at one address, and owns its callers and their calls. */
#pragma once

#include "server/admin/request.h"

enum { MOST_CALLERS = 16 };

typedef struct {
    uv_pipe_t pipe; /* first, so that the handle leads back here */
    struct Desk *desk;
    enum { CALLER_ABSENT, CALLER_SPEAKS, CALLER_WAITS, CALLER_IS_ANSWERED } phase;
    Buffer heard, answer;
    bool has_finished; /* nothing more will be read */
    Call *call;
    uv_write_t writing;
} Caller;

typedef struct Desk {
    Office office;
    uv_loop_t *uv;
    void (*wake)(uv_loop_t *uv);
    uv_pipe_t listener;
    bool is_listening, has_visitor;
    Caller callers[MOST_CALLERS + 1]; /* the last is only ever turned away */
    char block[4096];
} Desk;

/* A server that can have no socket says so in its log, and goes on without. */
void desk_open(Desk *desk, Office office, uv_loop_t *uv, void (*wake)(uv_loop_t *uv));

/* Tries for the socket again, if there is none. */
void desk_listen(Desk *desk);

/* Call once a tick, after the lobby's. */
void desk_tend(Desk *desk);
bool desk_is_idle(const Desk *desk);

/* Once the loop has closed its handles, and while the folder is still locked. */
void desk_close(Desk *desk);
