#include "server/net/connection.h"

#include "server/base/log.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOGIN_WITHIN_MS = 10000, CLOSE_WITHIN_MS = 3000 };

Connection *connection_create(ENetPeer *peer, Server *server, const KeyPair *keys) {
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection) return NULL;
    connection->server = server;
    connection->disconnect_reason = DISCONNECT_NORMAL;
    connection->address = peer->address.host;
    connection->received_ms = server->now_ms;
    connection->deadline_ms = server->now_ms + LOGIN_WITHIN_MS;
    enet_address_get_host_ip(&peer->address, connection->host, sizeof connection->host);
    snprintf(connection->label, sizeof connection->label, "%s:%u", connection->host,
             peer->address.port);
    wire_attach(&connection->wire, peer, SIDE_SERVER, keys);

    return connection;
}

static void detach_session(Connection *connection) {
    if (connection->session) server_disconnect(connection->server, connection->session);
    connection->session = NULL;
    deferred_free(&connection->deferred);
}

void connection_close(Connection *connection, const Error *err) {
    if (connection->closing) return;
    connection->closing = true;
    connection->deadline_ms = connection->server->now_ms + CLOSE_WITHIN_MS;
    detach_session(connection);
    if (err) {
        metrics_count_error(&connection->server->metrics, err);
        log_rate_limited(LOG_INFO, "%s: sent away (%s)", connection->label, err->reason);
        secure_link_send(&connection->wire.link,
                         &(Message){MSG_GOODBYE, .goodbye = {err->reason, err->message}});
    }
    wire_hang_up(&connection->wire);
}

void connection_drop(Connection *connection) {
    connection_close(connection, NULL);
    connection->deadline_ms = 0;
}

void connection_reject(Connection *connection, Reason reason) {
    if (connection->closing) return;
    connection->server->metrics.errors[reason]++;
    connection->disconnect_reason =
        reason == REASON_NOT_READING ? DISCONNECT_NOT_READING : DISCONNECT_TOO_MANY_HANDSHAKES;
    connection->closing = true;
    connection->deadline_ms = 0;
    detach_session(connection);
}

void connection_destroy(Connection *connection) {
    if (connection->session) log_rate_limited(LOG_INFO, "%s: disconnected", connection->label);
    detach_session(connection);
    wire_detach(&connection->wire, connection->disconnect_reason);
    buffer_free(&connection->early_packets);
    free(connection);
}

static void send_frames(void *context, Bytes frames) {
    Connection *connection = context;
    secure_link_send_frames(&connection->wire.link, frames);
}

Sender connection_sender(Connection *connection) {
    return (Sender){send_frames, connection};
}
