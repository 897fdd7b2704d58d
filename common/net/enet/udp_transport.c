#include "common/net/enet/udp_transport.h"

#include "common/net/enet/packet_filter.h"

#include <sodium.h>

enum {
    DATAGRAMS_PER_PASS = 256, /* ENet's own bound */
    MAX_DATAGRAMS = 8192,
    MAX_PASSES = 256,
    BOOKKEEPING_PER_PACKET = 192, /* what ENet allocates beside the bytes */
    MIN_TIMEOUT_MS = 8000,
    MAX_TIMEOUT_MS = 10000,
    MAX_RESEND_MS = 500,
    MAX_PACKETS_AHEAD = 256,
    MAX_AHEAD_BEFORE_LOGIN = 8,
    /* More than the screen lets in on two channels. When full, ENet would refuse even the packet
     * that all the others wait for. */
    MAX_WAITING_BYTES = 2 * (MAX_PACKETS_AHEAD + 1) * MAX_PACKET,
};

bool net_init(Error *err) {
    return (sodium_init() >= 0 && enet_initialize() == 0) ||
           error_set(err, REASON_SYSTEM, "The network or the random number source is unavailable.");
}

/* ENet's hook takes no context. */
static _Thread_local WireListener listening;

static void hand_over_directly(void *peer, Bytes bytes) {
    ENetPacket packet = {.data = (enet_uint8 *)bytes.data, .dataLength = bytes.size};
    listening.handle(listening.context,
                     &(ENetEvent){ENET_EVENT_TYPE_RECEIVE, peer, CHANNEL_FAST, .packet = &packet});
}

/* Giving 1 keeps the datagram from ENet. */
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    ENetPeer *sender = packet_filter_sender(host, datagram, host->receivedAddress);
    if (listening.admits ? !listening.admits(listening.context, sender, datagram) : !sender)
        return 1;
    if (!sender) return 0;
    const Wire *wire = sender->data;
    bool is_known = wire && wire->link.incoming.bulk_limit > 0;
    /* Most packets are inputs and snapshots, which need none of ENet's queues and allocations. */
    bool nothing_waits = wire && sender->state == ENET_PEER_STATE_CONNECTED &&
                         enet_list_empty(&sender->dispatchedCommands);
    PacketFilter filter = {sender, is_known ? MAX_PACKETS_AHEAD : MAX_AHEAD_BEFORE_LOGIN,
                           nothing_waits ? hand_over_directly : NULL, sender};
    host->receivedDataLength = packet_filter_apply(&filter, host->receivedData, datagram.size);
    return host->receivedDataLength == 0;
}

ENetHost *wire_create_host(const ENetAddress *address, size_t peers) {
    ENetHost *host = enet_host_create(address, peers, CHANNEL_COUNT, 0, 0);
    if (!host) return NULL;
    /* Peers copy the host's MTU only when they are reset. */
    host->mtu = WIRE_MTU;
    for (size_t i = 0; i < peers; i++) enet_peer_reset(&host->peers[i]);
    host->maximumPacketSize = MAX_PACKET;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->intercept = intercept;
    return host;
}

void wire_service(ENetHost *host, WireListener listener) {
    listening = listener;
    enet_uint32 received_at_start = host->totalReceivedPackets;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        enet_uint32 received_before = host->totalReceivedPackets;
        /* No bandwidth is limited, and ENet would tell every peer so whenever one comes or goes. */
        host->recalculateBandwidthLimits = 0;
        /* Without an event to fill in, ENet drops the packets that follow a connect in one pass. */
        ENetEvent event;
        int result = enet_host_service(host, &event, 0);
        /* It stops reading at a connect or disconnect, and fails at an oversized datagram. */
        bool has_more = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
                        host->totalReceivedPackets - received_before >= DATAGRAMS_PER_PASS;
        for (bool is_event = result > 0; is_event || enet_host_check_events(host, &event) > 0;
             is_event = false) {
            listener.handle(listener.context, &event);
            if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
        }
        if (!has_more || host->totalReceivedPackets - received_at_start >= MAX_DATAGRAMS) return;
    }
}

static void forget_packet(ENetPacket *packet) {
    Wire *wire = packet->userData;
    wire->queued_bytes -= packet->dataLength + BOOKKEEPING_PER_PACKET;
}

static bool transmit(void *context, Channel channel, Bytes bytes) {
    Wire *wire = context;
    size_t cost = bytes.size + BOOKKEEPING_PER_PACKET;
    if (wire->queued_bytes + cost > MAX_QUEUED_BYTES) return false;
    enet_uint32 flags = channel == CHANNEL_FAST ? 0 : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, flags);
    if (!packet) return false;
    packet->userData = wire;
    packet->freeCallback = forget_packet;
    wire->queued_bytes += cost;
    if (enet_peer_send(wire->peer, (enet_uint8)channel, packet) == 0) return true;
    if (packet->referenceCount == 0) enet_packet_destroy(packet);
    /* A peer that is already going needs nothing more; its disconnect event will follow. */
    return wire->peer->state != ENET_PEER_STATE_CONNECTED;
}

void wire_attach(Wire *wire, ENetPeer *peer, LinkSide end, const KeyPair *keys) {
    *wire = (Wire){.peer = peer};
    peer->data = wire;
    if (peer->mtu > WIRE_MTU) peer->mtu = WIRE_MTU;
    /* Left alone, the throttle drops unreliable packets whenever the round trip grows. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    enet_peer_timeout(peer, 0, MIN_TIMEOUT_MS, MAX_TIMEOUT_MS);
    secure_link_init(&wire->link, end, keys, transmit, wire);
}

bool wire_receive(Wire *wire, Channel channel, Bytes packet) {
    if (!secure_link_receive(&wire->link, channel, packet)) return false;
    /* ENet counts only acknowledgements as signs of life, and would ping a peer that is talking. */
    wire->peer->lastReceiveTime = wire->peer->host->serviceTime;
    return true;
}

/* ENet doubles its wait at each resend, so a few losses in a row would stall a channel for many
 * seconds after the path works again. */
static void bound_resend_waits(ENetPeer *peer) {
    enet_uint32 longest = MAX_RESEND_MS + peer->roundTripTime;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout <= longest) continue;
        command->roundTripTimeout = longest;
        peer->nextTimeout = peer->host->serviceTime;
    }
}

void wire_flush(Wire *wire) {
    secure_link_flush(&wire->link);
    bound_resend_waits(wire->peer);
}

void wire_hang_up(Wire *wire) {
    secure_link_flush(&wire->link);
    enet_peer_disconnect_later(wire->peer, DISCONNECT_NORMAL);
}

void wire_detach(Wire *wire, DisconnectReason parting) {
    wire->peer->data = NULL;
    enet_peer_disconnect_now(wire->peer, parting);
    secure_link_free(&wire->link);
}
