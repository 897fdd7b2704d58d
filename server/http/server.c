#include "server/http/server.h"

#include "common/cli/options.h"
#include "server/base/log.h"
#include "server/http/routes.h"

#include <errno.h>
#include <microhttpd.h>
#include <string.h>

enum { MAX_CONNECTIONS = 64, IDLE_SECONDS = 10, BYTES_PER_CONNECTION = 16 << 10 };

static enum MHD_Result send_page(struct MHD_Connection *connection, unsigned status,
                                 const char *content_type, Bytes body) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request) {
    (void)version, (void)upload, (void)upload_size, (void)request;
    HttpServer *http = context;
    const HttpRoute *route = http_find_route(path);
    if (!route)
        return send_page(connection, MHD_HTTP_NOT_FOUND, "text/plain",
                         bytes_of_text("There are /healthz, /rooms and /metrics.\n"));
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return send_page(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "text/plain",
                         bytes_of_text("Use GET.\n"));
    http->refresh(http->poll.loop);
    Buffer body = {0};
    unsigned status = route->write(http->gateway, &body);
    enum MHD_Result result =
        body.failed ? MHD_NO
                    : send_page(connection, status, route->content_type, buffer_bytes(&body));
    buffer_free(&body);
    return result;
}

static void on_timeout(uv_timer_t *timer);

static void serve(HttpServer *http) {
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms;
    if (MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES)
        uv_timer_start(&http->timeout, on_timeout, wait_ms > 0 ? wait_ms : 1, 0);
    else
        uv_timer_stop(&http->timeout);
}

static void on_timeout(uv_timer_t *timer) {
    serve(timer->data);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    serve(poll->data);
}

static bool parse_address(const char *text, struct sockaddr_in *address, Error *err) {
    const char *colon = strrchr(text, ':');
    char host[INET_ADDRSTRLEN + 1];
    uint32_t port;
    snprintf(host, sizeof host, "%.*s", colon ? (int)(colon - text) : 0, text);
    if (colon && parse_uint(colon + 1, 0, UINT16_MAX, &port) &&
        uv_ip4_addr(strcmp(host, "localhost") ? host : "127.0.0.1", (int)port, address) == 0)
        return true;
    return error_set(
        err, REASON_BAD_ADDRESS,
        "--http is '%s', and must be an IPv4 address and a port, such as 127.0.0.1:9458.", text);
}

bool http_open(HttpServer *http, const char *address, uv_loop_t *uv, Error *err) {
    struct sockaddr_in bound = {0};
    if (!address[0]) return true;
    if (!parse_address(address, &bound, err)) return false;
    http->daemon = MHD_start_daemon(MHD_USE_EPOLL, ntohs(bound.sin_port), NULL, NULL, answer, http,
                                    MHD_OPTION_SOCK_ADDR, &bound, MHD_OPTION_CONNECTION_LIMIT,
                                    (unsigned)MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
                                    (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
                                    (size_t)BYTES_PER_CONNECTION, MHD_OPTION_END);
    if (!http->daemon)
        return error_set(err, REASON_SYSTEM,
                         "HTTP cannot be served on %s: %s. Choose another address with --http.",
                         address, strerror(errno));
    int error = uv_timer_init(uv, &http->timeout);
    if (!error)
        error = uv_poll_init(uv, &http->poll,
                             MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    http->poll.data = http->timeout.data = http;
    if (!error) error = uv_poll_start(&http->poll, UV_READABLE, on_readable);
    if (error)
        return error_set(err, REASON_SYSTEM, "HTTP cannot be served: %s.", uv_strerror(error));
    char host[INET_ADDRSTRLEN] = "";
    uv_ip4_name(&bound, host, sizeof host);
    log_line(LOG_INFO, "serving HTTP on %s:%u", host,
             MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    /* The first run is what makes it watch its listening socket. */
    serve(http);
    return true;
}

void http_close(HttpServer *http) {
    if (http->daemon) MHD_stop_daemon(http->daemon);
}
