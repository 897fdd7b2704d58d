#include "client/core/net/connect_attempt.h"

#include "client/core/os/os_posix.h"

#include <stdlib.h>

ConnectAttempt *connect_attempt_create(ENetAddress server, const KeyPair *keys) {
    ConnectAttempt *attempt = malloc(sizeof *attempt);
    if (!attempt) return NULL;
    *attempt = (ConnectAttempt){
        .host = wire_create_host(NULL, 1), .keys = keys, .last_event_ms = os_now_ms()};
    ENetPeer *peer =
        attempt->host ? enet_host_connect(attempt->host, &server, CHANNEL_COUNT, 0) : NULL;
    if (!peer) {
        connect_attempt_destroy(attempt);
        return NULL;
    }
    return attempt;
}

void connect_attempt_destroy(ConnectAttempt *attempt) {
    if (!attempt) return;
    if (attempt->connected) wire_detach(&attempt->wire, DISCONNECT_NORMAL);
    if (attempt->host) enet_host_destroy(attempt->host);
    free(attempt);
}

static void handle_event(void *context, const ENetEvent *event) {
    ConnectAttempt *attempt = context;
    attempt->last_event_ms = os_now_ms();
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        attempt->ended = true;
        attempt->server_was_busy = event->data == DISCONNECT_TOO_MANY_HANDSHAKES;
    } else if (event->type == ENET_EVENT_TYPE_CONNECT && !attempt->connected) {
        attempt->connected = true;
        wire_attach(&attempt->wire, event->peer, SIDE_CLIENT, attempt->keys);
        attempt->wire.link.incoming.bulk_limit = MAX_QUEUED_BYTES;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && !attempt->ended) {
        Bytes packet = {event->packet->data, event->packet->dataLength};
        if (wire_receive(&attempt->wire, event->channelID, packet)) attempt->has_received = true;
    }
}

void connect_attempt_receive(ConnectAttempt *attempt) {
    wire_service(attempt->host, (WireListener){.handle = handle_event, .context = attempt});
}

void connect_attempt_flush(ConnectAttempt *attempt) {
    if (attempt->connected && !attempt->ended) wire_flush(&attempt->wire);
    enet_host_flush(attempt->host);
}

bool connect_attempt_has_failed(const ConnectAttempt *attempt) {
    return attempt->ended || attempt->wire.link.phase == LINK_FAILED;
}
