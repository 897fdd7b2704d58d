#include "server/http/daemon.h"

#include "server/base/os_posix.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { TURNS_PER_RUN = 16 };

static uint64_t now_ms(const HttpDaemon *daemon) {
    return uv_now(daemon->timeout.loop);
}

/* ---- Turns ---- */

void http_daemon_postpone(HttpDaemon *daemon, HttpConnection *connection) {
    MHD_suspend_connection(connection->mhd);
    connection->next_waiting = NULL;
    if (daemon->first_waiting)
        daemon->last_waiting->next_waiting = connection;
    else
        daemon->first_waiting = connection;
    daemon->last_waiting = connection;
}

bool http_daemon_take_turn(HttpDaemon *daemon, HttpConnection *connection) {
    if (!connection->has_turn && daemon->turns_left == 0) {
        http_daemon_postpone(daemon, connection);
        return false;
    }
    if (!connection->has_turn) daemon->turns_left--;
    connection->has_turn = false;
    connection->active_ms = now_ms(daemon);
    return true;
}

static void give_turns(HttpDaemon *daemon, unsigned count) {
    for (; count > 0 && daemon->first_waiting; count--) {
        HttpConnection *connection = daemon->first_waiting;
        daemon->first_waiting = connection->next_waiting;
        connection->has_turn = true;
        MHD_resume_connection(connection->mhd);
    }
    daemon->turns_left = count;
}

/* ---- What libmicrohttpd calls ---- */

static void on_connection(void *context, struct MHD_Connection *connection, void **record,
                          enum MHD_ConnectionNotificationCode change) {
    HttpDaemon *daemon = context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *record = http_connections_add(&daemon->connections, connection, now_ms(daemon));
        return;
    }
    if (*record) http_connections_remove(&daemon->connections, *record);
    *record = NULL;
    /* When it is out of connections or descriptors, libmicrohttpd stops watching its listening
     * socket. It starts again only in the run after the one that freed a connection. */
    daemon->must_run_again = true;
}

static void *on_request_line(void *context, const char *target, struct MHD_Connection *connection) {
    (void)context;
    HttpConnection *record = http_connection_of(connection);
    if (!record) return NULL;
    buffer_clear(&record->target);
    buffer_append_text(&record->target, target ? target : "");
    /* libmicrohttpd 0.9.75 never answers if the parameters do not fit in its memory. */
    size_t parameters = 0;
    for (const char *at = strchr(buffer_text(&record->target), '?'); at; at = strchr(at + 1, '&'))
        parameters++;
    if (parameters > MAX_QUERY_PARAMETERS) os_shut_down_socket(record->socket);
    return NULL;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **request) {
    (void)upload;
    HttpDaemon *daemon = context;
    HttpConnection *record = http_connection_of(connection);
    if (!record || record->target.failed || *upload_size > 0) return MHD_NO;
    record->is_answering = *request != NULL;
    if (!record->is_answering && !http_daemon_take_turn(daemon, record)) return MHD_YES;
    *request = record;
    return daemon->on_request(daemon->context, connection,
                              &(HttpRequest){method, path, version, record->is_answering});
}

static void on_request_done(void *context, struct MHD_Connection *connection, void **request,
                            enum MHD_RequestTerminationCode cause) {
    (void)request, (void)cause;
    HttpConnection *record = http_connection_of(connection);
    if (!record) return;
    record->is_answering = false;
    record->active_ms = now_ms(context);
}

/* ---- Running ---- */

static void on_timeout(uv_timer_t *timer);

static void run(HttpDaemon *daemon) {
    bool was_closing = daemon->must_run_again;
    daemon->must_run_again = false;
    give_turns(daemon, TURNS_PER_RUN);
    MHD_run(daemon->mhd);

    uint64_t wait_ms = http_connections_close_late(&daemon->connections, now_ms(daemon));
    MHD_UNSIGNED_LONG_LONG own_wait_ms;
    if (MHD_get_timeout(daemon->mhd, &own_wait_ms) == MHD_YES && own_wait_ms < wait_ms)
        wait_ms = own_wait_ms;
    /* A timer of 0 would keep the loop from polling. */
    if (daemon->must_run_again || daemon->first_waiting || wait_ms == 0) wait_ms = 1;
    if (wait_ms != UINT64_MAX) {
        uv_timer_start(&daemon->timeout, on_timeout, wait_ms, 0);
        return;
    }
    uv_timer_stop(&daemon->timeout);
    if (was_closing && daemon->on_last_closed) daemon->on_last_closed(daemon->context);
}

static void on_timeout(uv_timer_t *timer) {
    run(timer->data);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    run(poll->data);
}

bool http_daemon_start(HttpDaemon *daemon, int listener, uv_loop_t *uv, Error *err) {
    /* The socket is bound already, because from 1.0 on libmicrohttpd loses the cause of a failure.
     * A connection's memory holds both the request and the headers of its response. */
    daemon->mhd = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_UPGRADE, 0, NULL, NULL, on_request, daemon,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)daemon->connections.max + MAX_CLOSING_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        daemon->stall_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MAX_HTTP_REQUEST,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, daemon, MHD_OPTION_URI_LOG_CALLBACK,
        on_request_line, daemon, MHD_OPTION_NOTIFY_COMPLETED, on_request_done, daemon,
        MHD_OPTION_END);
    if (!daemon->mhd)
        return error_set(err, REASON_SYSTEM, "HTTP cannot be served: libmicrohttpd did not start.");
    int error = uv_timer_init(uv, &daemon->timeout);
    if (!error)
        error = uv_poll_init(uv, &daemon->poll,
                             MHD_get_daemon_info(daemon->mhd, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    daemon->poll.data = daemon->timeout.data = daemon;
    if (!error) error = uv_poll_start(&daemon->poll, UV_READABLE, on_readable);
    if (error)
        return error_set(err, REASON_SYSTEM, "HTTP cannot be served: %s.", uv_strerror(error));
    /* libmicrohttpd begins to watch its listening socket only in its first run. */
    run(daemon);
    return true;
}

void http_daemon_stop(HttpDaemon *daemon) {
    /* libmicrohttpd cannot stop while a connection is suspended. */
    give_turns(daemon, UINT_MAX);
    if (daemon->mhd) MHD_stop_daemon(daemon->mhd);
    free(daemon->connections.open.items);
}

void http_daemon_end_upgrade(HttpDaemon *daemon, struct MHD_Connection *connection,
                             struct MHD_UpgradeResponseHandle *upgrade) {
    http_connections_exempt(&daemon->connections, http_connection_of(connection));
    MHD_upgrade_action(upgrade, MHD_UPGRADE_ACTION_CLOSE);
    daemon->must_run_again = true;
}

/* ---- Responses ---- */

struct MHD_Response *http_response_copy(const char *content_type, Bytes body) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY);
    if (!response) return NULL;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    return response;
}

enum MHD_Result http_respond(struct MHD_Connection *connection, unsigned status,
                             struct MHD_Response *response) {
    if (!response) return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}
