#include "server/admin/socket.h"

#include "common/os/admin_socket.h"
#include "server/base/log.h"

#include <string.h>

static void accept_pending(AdminServer *admin);

static void clear(AdminConn *conn) {
    if (conn->request) admin_request_release(conn->request);
    buffer_free(&conn->input);
    buffer_free(&conn->answer);
    *conn = (AdminConn){0};
}

static void on_closed(uv_handle_t *handle) {
    AdminServer *admin = ((AdminConn *)handle)->admin;
    clear((AdminConn *)handle);
    accept_pending(admin);
}

static void close_conn(AdminConn *conn) {
    conn->phase = CONN_WRITING;
    if (!uv_is_closing((uv_handle_t *)conn)) uv_close((uv_handle_t *)conn, on_closed);
}

/* Returns the input up to its first newline, or all of it if there is none. */
static Bytes first_line(const AdminConn *conn) {
    Bytes input = buffer_bytes(&conn->input);
    const uint8_t *end = input.size > 0 ? memchr(input.data, '\n', input.size) : NULL;
    return end ? (Bytes){input.data, (size_t)(end - input.data)} : input;
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    AdminServer *admin = ((AdminConn *)handle)->admin;
    *buffer = uv_buf_init(admin->read_buffer, sizeof admin->read_buffer);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer);

/* Reading stops while a line waits for its answer, which limits the memory a client can use. */
static void resume(AdminConn *conn) {
    size_t size = conn->input.size;
    bool has_line = first_line(conn).size < size || size > MAX_ADMIN_LINE ||
                    (conn->at_end_of_input && size > 0);
    if (has_line) {
        uv_read_stop((uv_stream_t *)conn);
        conn->phase = CONN_PROCESSING;
        conn->admin->wake(conn->admin->uv);
    } else if (conn->at_end_of_input || conn->input.failed) {
        close_conn(conn);
    } else if (conn->phase != CONN_READING) {
        conn->phase = CONN_READING;
        if (uv_read_start((uv_stream_t *)conn, on_alloc, on_read) != 0) close_conn(conn);
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    AdminConn *conn = (AdminConn *)stream;
    if (size < 0)
        conn->at_end_of_input = true;
    else
        buffer_append(&conn->input, (Bytes){(const uint8_t *)buffer->base, (size_t)size});
    resume(conn);
}

static void on_written(uv_write_t *writing, int error) {
    AdminConn *conn = (AdminConn *)writing->handle;
    buffer_free(&conn->answer);
    if (error || uv_is_closing((uv_handle_t *)conn))
        close_conn(conn);
    else
        resume(conn);
}

static void send_answer(AdminConn *conn) {
    conn->phase = CONN_WRITING;
    uv_buf_t line = uv_buf_init((char *)conn->answer.data, (unsigned)conn->answer.size);
    if (conn->answer.failed ||
        uv_write(&conn->writing, (uv_stream_t *)conn, &line, 1, on_written) != 0)
        close_conn(conn);
}

static void reject(AdminConn *conn, const Error *err) {
    conn->at_end_of_input = true;
    buffer_free(&conn->input);
    admin_write_error(err, &conn->answer);
    send_answer(conn);
}

static void accept_pending(AdminServer *admin) {
    size_t slot = 0;
    while (slot < COUNT_OF(admin->conns) && admin->conns[slot].phase != CONN_FREE) slot++;
    if (!admin->has_pending_conn || slot == COUNT_OF(admin->conns) ||
        uv_is_closing((uv_handle_t *)&admin->listener))
        return;
    admin->has_pending_conn = false;
    AdminConn *conn = &admin->conns[slot];
    *conn = (AdminConn){.admin = admin, .phase = CONN_WRITING};
    uv_pipe_init(admin->uv, &conn->pipe, 0);
    Error err;
    if (uv_accept((uv_stream_t *)&admin->listener, (uv_stream_t *)conn) != 0) {
        close_conn(conn);
    } else if (slot == MAX_ADMIN_CONNS) {
        error_set(&err, REASON_BUSY, "%d other programs are using the server's socket. End some.",
                  MAX_ADMIN_CONNS);
        reject(conn, &err);
    } else {
        resume(conn);
    }
}

static void on_connection(uv_stream_t *listener, int error) {
    AdminServer *admin = listener->data;
    admin->has_pending_conn = !error;
    accept_pending(admin);
}

static void start_listening(AdminServer *admin) {
    int descriptor = admin_socket_listen(admin->context.folder);
    int error = descriptor < 0 ? descriptor : uv_pipe_open(&admin->listener, descriptor);
    if (!error) error = uv_listen((uv_stream_t *)&admin->listener, MAX_ADMIN_CONNS, on_connection);
    admin->is_listening = !error;
    if (error)
        log_line(LOG_WARNING,
                 "ferryctl admin will not work, as %s/" ADMIN_SOCKET
                 " cannot be made: %s; mend that, and send SIGHUP",
                 admin->context.folder,
                 error == UV_EADDRINUSE ? "something else has that name" : uv_strerror(error));
}

void admin_server_open(AdminServer *admin, AdminContext context, uv_loop_t *uv,
                       void (*wake)(uv_loop_t *uv)) {
    *admin = (AdminServer){.context = context, .uv = uv, .wake = wake};
    uv_pipe_init(uv, &admin->listener, 0);
    admin->listener.data = admin;
    start_listening(admin);
}

void admin_server_listen(AdminServer *admin) {
    if (admin->is_listening) return;
    start_listening(admin);
    if (admin->is_listening) log_line(LOG_INFO, "ferryctl admin works now");
}

static bool start_request(AdminConn *conn, Error *err) {
    Bytes line = first_line(conn);
    if (line.size > MAX_ADMIN_LINE)
        return error_set(err, REASON_BAD_COMMAND, "A line has at most %d bytes.", MAX_ADMIN_LINE);
    conn->request = admin_request_create(conn->admin->context, line);
    buffer_drop_front(&conn->input, line.size + (line.size < conn->input.size));
    return conn->request || error_out_of_memory(err);
}

static void serve(AdminConn *conn) {
    Error err;
    if (!conn->request && !start_request(conn, &err)) {
        reject(conn, &err);
    } else if (admin_request_poll(conn->request, &conn->answer)) {
        admin_request_release(conn->request);
        conn->request = NULL;
        send_answer(conn);
    }
}

void admin_server_poll(AdminServer *admin) {
    for (size_t i = 0; i < MAX_ADMIN_CONNS; i++)
        if (admin->conns[i].phase == CONN_PROCESSING) serve(&admin->conns[i]);
    fleet_inbox_poll(&admin->inbox, admin->context);
}

void admin_server_poll_fleet(AdminServer *admin) {
    Server *server = admin->context.server;
    fleet_messages_poll(&server->messages, server->now_ms);
    if (!fleet_inbox_is_idle(&admin->inbox, server)) admin->wake(admin->uv);
}

bool admin_server_is_idle(const AdminServer *admin) {
    for (size_t i = 0; i < MAX_ADMIN_CONNS; i++)
        if (admin->conns[i].phase == CONN_PROCESSING) return false;
    return fleet_inbox_is_idle(&admin->inbox, admin->context.server);
}

void admin_server_close(AdminServer *admin) {
    for (size_t i = 0; i < COUNT_OF(admin->conns); i++) clear(&admin->conns[i]);
    fleet_inbox_free(&admin->inbox);
    if (admin->is_listening) admin_socket_remove(admin->context.folder);
}
