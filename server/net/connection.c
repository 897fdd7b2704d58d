#include "server/net/connection.h"

#include "server/base/log.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOGIN_WITHIN_MS = 10000, CLOSE_WITHIN_MS = 3000 };

Connection *connection_open(ENetPeer *peer, Lobby *lobby, const KeyPair *keys) {
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection) return NULL;
    connection->lobby = lobby;
    connection->parting = PARTING_PLAIN;
    connection->address = peer->address.host;
    connection->heard_ms = lobby->now_ms;
    connection->deadline_ms = lobby->now_ms + LOGIN_WITHIN_MS;
    enet_address_get_host_ip(&peer->address, connection->host, sizeof connection->host);
    snprintf(connection->label, sizeof connection->label, "%s:%u", connection->host,
             peer->address.port);
    wire_attach(&connection->wire, peer, END_SERVER, keys);

    return connection;
}

static void part_from_session(Connection *connection) {
    if (connection->session) lobby_disconnect(connection->lobby, connection->session);
    connection->session = NULL;
    errands_abandon(&connection->errands);
}

void connection_close(Connection *connection, const Refusal *why) {
    if (connection->closing) return;
    connection->closing = true;
    connection->deadline_ms = connection->lobby->now_ms + CLOSE_WITHIN_MS;
    part_from_session(connection);
    if (why) {
        metrics_count_refusal(&connection->lobby->metrics, why);
        log_rationed(LOG_INFO, "%s: sent away (%s)", connection->label, why->reason);
        link_send(&connection->wire.link,
                  &(Message){MSG_GOODBYE, .goodbye = {why->reason, why->message}});
    }
    wire_hang_up(&connection->wire);
}

void connection_drop(Connection *connection) {
    connection_close(connection, NULL);
    connection->deadline_ms = 0;
}

void connection_turn_away(Connection *connection, Reason reason) {
    if (connection->closing) return;
    connection->lobby->metrics.refusals[reason]++;
    connection->parting =
        reason == REASON_NOT_READING ? PARTING_NOT_READING : PARTING_TOO_MANY_HANDSHAKES;
    connection->closing = true;
    connection->deadline_ms = 0;
    part_from_session(connection);
}

void connection_destroy(Connection *connection) {
    if (connection->session) log_rationed(LOG_INFO, "%s: disconnected", connection->label);
    part_from_session(connection);
    wire_detach(&connection->wire, connection->parting);
    buffer_free(&connection->held);
    free(connection);
}

static void send_frames(void *context, Bytes frames) {
    Connection *connection = context;
    link_send_frames(&connection->wire.link, frames);
}

Outlet connection_outlet(Connection *connection) {
    return (Outlet){send_frames, connection};
}
