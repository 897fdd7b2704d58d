#include "client/core/net/connect_attempt.h"

#include "client/core/os/os_posix.h"

#include <stdlib.h>

ConnectAttempt *connect_attempt_create(NetAddress server, const KeyPair *keys) {
    ConnectAttempt *attempt = malloc(sizeof *attempt);
    if (!attempt) return NULL;
    *attempt = (ConnectAttempt){transport_connect(server), keys, .last_event_ms = os_now_ms()};
    if (attempt->transport) return attempt;
    free(attempt);
    return NULL;
}

void connect_attempt_destroy(ConnectAttempt *attempt) {
    if (!attempt) return;
    if (attempt->link.peer) attempt->transport->close(attempt->link.peer, DISCONNECT_NORMAL);
    secure_link_free(&attempt->link);
    attempt->transport->destroy(attempt->transport);
    free(attempt);
}

static void on_connect(void *context, Peer *peer) {
    ConnectAttempt *attempt = peer->owner = context;
    attempt->last_event_ms = os_now_ms();
    peer->is_trusted = true;
    secure_link_init(&attempt->link, SIDE_CLIENT, attempt->keys, peer);
    attempt->link.incoming.bulk_limit = MAX_QUEUED_BYTES;
}

static bool on_packet(void *context, Peer *peer, Channel channel, Bytes packet) {
    (void)peer;
    ConnectAttempt *attempt = context;
    attempt->last_event_ms = os_now_ms();
    bool is_authentic = !attempt->ended && secure_link_receive(&attempt->link, channel, packet);
    attempt->has_received |= is_authentic;
    return is_authentic;
}

static void on_disconnect(void *context, Peer *peer, DisconnectReason reason) {
    (void)peer;
    ConnectAttempt *attempt = context;
    attempt->ended = true;
    attempt->server_was_busy = reason == DISCONNECT_TOO_MANY_HANDSHAKES;
}

void connect_attempt_receive(ConnectAttempt *attempt) {
    TransportListener listener = {attempt, on_connect, on_packet, .on_disconnect = on_disconnect};
    attempt->transport->poll(attempt->transport, &listener);
}

void connect_attempt_flush(ConnectAttempt *attempt) {
    if (!attempt->ended) secure_link_flush(&attempt->link);
    attempt->transport->flush(attempt->transport);
}

bool connect_attempt_has_failed(const ConnectAttempt *attempt) {
    return attempt->ended || attempt->link.phase == LINK_FAILED;
}
