/* Keeps the number of HTTP connections within a limit by closing the oldest, so that silent ones
 * cannot keep a new request out. An HttpConnections starts as all zeroes, and borrows the sockets
 * from libmicrohttpd. */
#pragma once

#include <microhttpd.h>
#include <stdbool.h>

enum { MAX_HTTP_CONNECTIONS = 64 };

typedef struct {
    struct MHD_Connection *open[MAX_HTTP_CONNECTIONS]; /* the oldest first */
    size_t count;
    bool any_closed; /* is set whenever libmicrohttpd frees a connection */
} HttpConnections;

/* The callback for MHD_OPTION_NOTIFY_CONNECTION, whose context is the HttpConnections. */
void http_connections_notify(void *context, struct MHD_Connection *connection, void **unused,
                             enum MHD_ConnectionNotificationCode change);
