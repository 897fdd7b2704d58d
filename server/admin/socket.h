/* Takes the host's commands on the data folder's socket: a JSON line for each, and one back.
 * It works on the loop's thread, and only within ticks, for which it asks when it has work.
 * A Desk stays at one address, and owns its callers and their calls. */
#pragma once

#include "server/admin/request.h"

enum { MAX_ADMIN_CONNS = 16 };

typedef struct {
    uv_pipe_t pipe; /* first, so that the handle leads back here */
    struct AdminServer *admin;
    enum { CONN_FREE, CONN_READING, CONN_PROCESSING, CONN_WRITING } phase;
    Buffer input, answer;
    bool at_end_of_input; /* nothing more will be read */
    AdminRequest *request;
    uv_write_t writing;
} AdminConn;

typedef struct AdminServer {
    AdminContext context;
    uv_loop_t *uv;
    void (*wake)(uv_loop_t *uv);
    uv_pipe_t listener;
    bool is_listening, has_pending_conn;
    AdminConn conns[MAX_ADMIN_CONNS + 1]; /* the last is only ever turned away */
    char block[4096];
} AdminServer;

/* A server that can have no socket says so in its log, and goes on without. */
void admin_server_open(AdminServer *admin, AdminContext context, uv_loop_t *uv,
                       void (*wake)(uv_loop_t *uv));

/* Tries for the socket again, if there is none. */
void admin_server_listen(AdminServer *admin);

/* Call once a tick, after the lobby's. */
void admin_server_poll(AdminServer *admin);
bool admin_server_is_idle(const AdminServer *admin);

/* Once the loop has closed its handles, and while the folder is still locked. */
void admin_server_close(AdminServer *admin);
