#include "server/http/connections.h"

#include "common/base/buffer.h"

#include <sys/socket.h>

static void forget(HttpConnections *connections, const struct MHD_Connection *connection) {
    for (size_t i = 0; i < connections->count; i++)
        if (connections->open[i] == connection)
            list_remove_at(connections->open, &connections->count, i, sizeof *connections->open);
}

/* libmicrohttpd sees the end of the stream in its next run, and then frees the connection. */
static void close_oldest(HttpConnections *connections) {
    struct MHD_Connection *oldest = connections->open[0];
    shutdown(MHD_get_connection_info(oldest, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
             SHUT_RDWR);
    forget(connections, oldest);
}

void http_connections_notify(void *context, struct MHD_Connection *connection, void **unused,
                             enum MHD_ConnectionNotificationCode change) {
    (void)unused;
    HttpConnections *connections = context;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
        forget(connections, connection);
        connections->any_closed = true;
        return;
    }
    if (connections->count == MAX_HTTP_CONNECTIONS) close_oldest(connections);
    connections->open[connections->count++] = connection;
}
