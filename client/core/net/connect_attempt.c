#include "client/core/net/connect_attempt.h"

#include "client/core/os/os_posix.h"

#include <stdlib.h>

Dial *dial_start(ENetAddress server, const KeyPair *keys) {
    Dial *dial = malloc(sizeof *dial);
    if (!dial) return NULL;
    *dial =
        (Dial){.host = wire_create_host(NULL, 1), .keys = keys, .progressed_ms = system_now_ms()};
    ENetPeer *peer = dial->host ? enet_host_connect(dial->host, &server, CHANNEL_COUNT, 0) : NULL;
    if (!peer) {
        dial_end(dial);
        return NULL;
    }
    return dial;
}

void dial_end(Dial *dial) {
    if (!dial) return;
    if (dial->connected) wire_detach(&dial->wire, PARTING_PLAIN);
    if (dial->host) enet_host_destroy(dial->host);
    free(dial);
}

static void handle_event(void *context, const ENetEvent *event) {
    Dial *dial = context;
    dial->progressed_ms = system_now_ms();
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        dial->ended = true;
        dial->was_crowded_out = event->data == PARTING_TOO_MANY_HANDSHAKES;
    } else if (event->type == ENET_EVENT_TYPE_CONNECT && !dial->connected) {
        dial->connected = true;
        wire_attach(&dial->wire, event->peer, END_CLIENT, dial->keys);
        dial->wire.link.inbox.bulk_limit = MAX_QUEUED_BYTES;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && !dial->ended) {
        Bytes packet = {event->packet->data, event->packet->dataLength};
        if (wire_receive(&dial->wire, event->channelID, packet)) dial->heard = true;
    }
}

void dial_receive(Dial *dial) {
    wire_service(dial->host, (WireListener){.handle = handle_event, .context = dial});
}

void dial_send(Dial *dial) {
    if (dial->connected && !dial->ended) wire_flush(&dial->wire);
    enet_host_flush(dial->host);
}

bool dial_has_failed(const Dial *dial) {
    return dial->ended || dial->wire.link.phase == LINK_BROKEN;
}
