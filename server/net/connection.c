#include "server/net/connection.h"

#include "server/base/log.h"

#include <stdlib.h>

enum { LOGIN_WITHIN_MS = 10000, CLOSE_WITHIN_MS = 3000 };

Connection *connection_create(Peer *peer, Server *server, const KeyPair *keys) {
    Connection *connection = peer->owner = calloc(1, sizeof *connection);
    if (!connection) return NULL;
    connection->server = server;
    connection->disconnect_reason = DISCONNECT_NORMAL;
    connection->received_ms = server->now_ms;
    connection->deadline_ms = server->now_ms + LOGIN_WITHIN_MS;
    connection->label = address_with_port(peer->address);
    secure_link_init(&connection->link, SIDE_SERVER, keys, peer,
                     fleet_lease_is_at_risk(&server->fleet) ? FEATURE_CUT_OFF : 0);
    return connection;
}

static void detach_session(Connection *connection) {
    if (connection->session) server_disconnect(connection->server, connection->session);
    connection->session = NULL;
    connection->link.peer->is_logged_in = false;
    deferred_free(&connection->deferred);
}

void connection_destroy(Connection *connection) {
    if (connection->session) log_rate_limited(LOG_INFO, "%s: disconnected", connection->label.text);
    detach_session(connection);
    Peer *peer = connection->link.peer;
    peer->transport->close(peer, connection->disconnect_reason);
    secure_link_free(&connection->link);
    buffer_free(&connection->postponed_packets);
    free(connection);
}

void connection_close(Connection *connection, const Error *err) {
    if (connection->closing) return;
    connection->closing = true;
    connection->deadline_ms = connection->server->now_ms + CLOSE_WITHIN_MS;
    detach_session(connection);
    if (err) {
        metrics_count_error(&connection->server->metrics, err);
        log_rate_limited(LOG_INFO, "%s: sent away (%s)", connection->label.text, err->reason);
        secure_link_send(&connection->link,
                         &(Message){MSG_GOODBYE, .goodbye = {err->reason, err->message}});
    }
    secure_link_disconnect(&connection->link);
}

void connection_drop(Connection *connection) {
    connection_close(connection, NULL);
    connection->deadline_ms = 0;
}

void connection_reject(Connection *connection, DisconnectReason reason) {
    if (connection->closing) return;
    Reason counted =
        reason == DISCONNECT_NOT_READING ? REASON_NOT_READING : REASON_TOO_MANY_HANDSHAKES;
    connection->server->metrics.errors[counted]++;
    connection->disconnect_reason = reason;
    connection->closing = true;
    connection->deadline_ms = 0;
    detach_session(connection);
}

static void send_frames(void *context, Bytes frames) {
    Connection *connection = context;
    secure_link_send_frames(&connection->link, frames);
}

Sender connection_sender(Connection *connection) {
    return (Sender){send_frames, connection};
}
