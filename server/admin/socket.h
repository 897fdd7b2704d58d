/* Serves admin commands on a Unix socket in the data folder: one line of JSON in, and one out.
 * Commands run only within ticks, and `wake` starts the ticks of a sleeping server.
 * An AdminServer must not move, and owns its connections and their requests. */
#pragma once

#include "server/admin/commands.h"
#include "server/admin/fleet_inbox.h"

enum { MAX_ADMIN_CONNS = 16 };

typedef struct {
    uv_pipe_t pipe; /* first, so that the handle can be cast to its connection */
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
    AdminConn conns[MAX_ADMIN_CONNS + 1]; /* the last one only tells a client "busy" */
    FleetInbox inbox;
    char read_buffer[4096];
} AdminServer;

/* If the socket cannot be created, this logs a warning and the server runs without it. */
void admin_server_open(AdminServer *admin, AdminContext context, uv_loop_t *uv,
                       void (*wake)(uv_loop_t *uv));

/* Tries again to create the socket, if there is none. */
void admin_server_listen(AdminServer *admin);

/* Call this once a tick, after server_tick. */
void admin_server_poll(AdminServer *admin);
bool admin_server_is_idle(const AdminServer *admin);

/* In a fleet, call this every few ticks, even while the server sleeps. */
void admin_server_poll_fleet(AdminServer *admin);

/* Call this after the loop has closed its handles, while the data folder is still locked. */
void admin_server_close(AdminServer *admin);
