/* Runs libmicrohttpd for one TCP port on the event loop's thread, and wakes the loop only when a
 * connection needs it. The monitoring port and the web server each have one.
 * An HttpDaemon must not move. The loop's owner closes its handles. */
#pragma once

#include "server/http/connections.h"

#include <uv.h>

/* libmicrohttpd's own limit also counts the connections that are being closed to make space. */
enum { MAX_CLOSING_CONNECTIONS = 64 };

enum { MAX_HTTP_REQUEST = 32 << 10, MAX_QUERY_PARAMETERS = 100 };

typedef struct {
    const char *method, *path, *version; /* the path has no query, and its escapes are decoded */
    bool is_complete;
} HttpRequest;

/* Its owner sets the fields down to `connections`, and the others start as zeroes. */
typedef struct {
    /* Queues a response. It is called when the headers have arrived, and unless it has responded
     * or the request has a body, again with `is_complete`. Only then does a response leave the
     * connection open. */
    enum MHD_Result (*on_request)(void *context, struct MHD_Connection *connection,
                                  const HttpRequest *request);
    void (*on_last_closed)(void *context); /* may be NULL */
    void *context;
    unsigned stall_seconds; /* for which a response may make no progress */
    HttpConnections connections;

    struct MHD_Daemon *mhd;
    bool must_run_again;
    unsigned turns_left;                          /* in this run */
    HttpConnection *first_waiting, *last_waiting; /* for a turn */
    uv_poll_t poll;
    uv_timer_t timeout;
} HttpDaemon;

/* Takes the listening socket. */
bool http_daemon_start(HttpDaemon *daemon, int listener, uv_loop_t *uv, Error *err);

/* Call this after the loop has ended. The daemon need not have started. */
void http_daemon_stop(HttpDaemon *daemon);

/* Whether a response may produce one more block of its body now. That takes a turn, and so does
 * each request. There are only a few turns between two chances for the loop to tick. A connection
 * that gets none is suspended, and is asked again when those before it have had theirs. */
bool http_daemon_take_turn(HttpDaemon *daemon, HttpConnection *connection);

/* In place of a response to a complete request, has `on_request` called again in a moment. */
void http_daemon_postpone(HttpDaemon *daemon, HttpConnection *connection);

/* Has libmicrohttpd close its descriptor of an upgraded connection, and free the rest. */
void http_daemon_end_upgrade(HttpDaemon *daemon, struct MHD_Connection *connection,
                             struct MHD_UpgradeResponseHandle *upgrade);

/* Returns a response with a copy of the body, which must not be cached. It may be NULL. */
struct MHD_Response *http_response_copy(const char *content_type, Bytes body);

/* Adds the headers that the status calls for, then queues and releases the response, which may be
 * NULL. Only GET and HEAD are ever allowed. */
enum MHD_Result http_respond(struct MHD_Connection *connection, unsigned status,
                             struct MHD_Response *response);
