#include "common/net/enet/udp_transport.h"

#include "common/net/cipher.h"
#include "common/net/enet/packet_filter.h"

#include <sodium.h>

enum {
    DATAGRAMS_PER_PASS = 256, /* ENet reads no more than this in one call */
    MAX_DATAGRAMS_PER_POLL = 8192,
    MAX_PASSES = 256,
    OVERHEAD_PER_PACKET = 192, /* what ENet allocates besides the packet's bytes */
    MIN_TIMEOUT_MS = 8000,
    MAX_TIMEOUT_MS = 10000,
    MAX_RESEND_MS = 500,
    MAX_PACKETS_AHEAD = 256,
    MAX_AHEAD_BEFORE_LOGIN = 8,
    /* This is more than the filter lets in on the two reliable channels. If ENet's queue could
     * fill, it would reject even the missing packet that all the others wait for. */
    MAX_WAITING_BYTES = 2 * (MAX_PACKETS_AHEAD + 1) * MAX_PACKET,
};

/* ENet's intercept callback takes no context. */
static _Thread_local UdpTransport *polling;

static void deliver(UdpPeer *peer, Channel channel, Bytes packet) {
    const TransportListener *listener = polling->listener;
    if (peer->base.owner) listener->on_packet(listener->context, &peer->base, channel, packet);
}

static void deliver_fast(void *peer, Bytes packet) {
    deliver(peer, CHANNEL_FAST, packet);
}

/* Sees each datagram before ENet does. Returning 1 keeps it from ENet. */
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    ENetPeer *sender = packet_filter_sender(host, datagram, host->receivedAddress);
    if (!sender)
        return !polling->on_unknown_sender || !polling->on_unknown_sender(polling, datagram);
    UdpPeer *peer = sender->data;
    const TransportListener *listener = polling->listener;
    if (peer->base.owner && listener->may_read &&
        !listener->may_read(listener->context, &peer->base))
        return 1;
    /* Most packets are inputs and snapshots, which can skip ENet's queues and allocations. */
    bool can_bypass = peer->base.owner && sender->state == ENET_PEER_STATE_CONNECTED &&
                      enet_list_empty(&sender->dispatchedCommands);
    uint16_t max_ahead =
        peer->base.has_large_reorder_buffer ? MAX_PACKETS_AHEAD : MAX_AHEAD_BEFORE_LOGIN;
    PacketFilter filter = {sender, max_ahead, can_bypass ? deliver_fast : NULL, peer};
    host->receivedDataLength = packet_filter_apply(&filter, host->receivedData, datagram.size);
    return host->receivedDataLength == 0;
}

static void on_connect(UdpPeer *peer, const TransportListener *listener) {
    ENetPeer *enet = peer->enet;
    peer->base.is_compatible = enet->channelCount == CHANNEL_COUNT && enet->mtu >= WIRE_MTU;
    peer->base.address = address_from_enet(enet->address);
    if (enet->mtu > WIRE_MTU) enet->mtu = WIRE_MTU;
    /* By default, ENet's throttle drops unreliable packets whenever the round trip grows. */
    enet_peer_throttle_configure(enet, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    enet_peer_timeout(enet, 0, MIN_TIMEOUT_MS, MAX_TIMEOUT_MS);
    listener->on_connect(listener->context, &peer->base);
}

static void on_event(const ENetEvent *event, const TransportListener *listener) {
    UdpPeer *peer = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(peer, listener);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        listener->on_disconnect(listener->context, &peer->base, (DisconnectReason)event->data);
    } else {
        deliver(peer, event->channelID, (Bytes){event->packet->data, event->packet->dataLength});
        enet_packet_destroy(event->packet);
    }
}

/* ENet's own totals have 32 bits, and would soon wrap. */
static void collect_traffic(UdpTransport *udp) {
    ENetHost *host = udp->host;
    udp->base.received.bytes += host->totalReceivedData;
    udp->base.received.datagrams += host->totalReceivedPackets;
    udp->base.sent.bytes += host->totalSentData;
    udp->base.sent.datagrams += host->totalSentPackets;
    host->totalReceivedData = host->totalReceivedPackets = 0;
    host->totalSentData = host->totalSentPackets = 0;
}

void udp_transport_poll(Transport *transport, const TransportListener *listener) {
    polling = (UdpTransport *)transport;
    polling->listener = listener;
    ENetHost *host = polling->host;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        enet_uint32 received_before = host->totalReceivedPackets;
        /* Bandwidth is unlimited, and ENet would tell every peer so whenever one comes or goes. */
        host->recalculateBandwidthLimits = 0;
        /* Without an event to fill in, ENet drops the packets that follow a connect in one pass. */
        ENetEvent event;
        int result = enet_host_service(host, &event, 0);
        /* ENet stops reading at a connect or a disconnect, and fails at an oversized datagram. */
        bool has_more = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
                        host->totalReceivedPackets - received_before >= DATAGRAMS_PER_PASS;
        if (result > 0) on_event(&event, listener);
        while (enet_host_check_events(host, &event) > 0) on_event(&event, listener);
        if (!has_more || host->totalReceivedPackets >= MAX_DATAGRAMS_PER_POLL) break;
    }
    collect_traffic(polling);
}

static void on_packet_freed(ENetPacket *packet) {
    UdpPeer *peer = packet->userData;
    peer->queued_bytes -= packet->dataLength + OVERHEAD_PER_PACKET;
}

static bool udp_send(Peer *base, Channel channel, Bytes bytes) {
    UdpPeer *peer = (UdpPeer *)base;
    size_t cost = bytes.size + OVERHEAD_PER_PACKET;
    if (peer->queued_bytes + cost > MAX_QUEUED_BYTES) return false;
    enet_uint32 flags = channel == CHANNEL_FAST ? 0 : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, flags);
    if (!packet) return false;
    packet->userData = peer;
    packet->freeCallback = on_packet_freed;
    peer->queued_bytes += cost;
    if (enet_peer_send(peer->enet, (enet_uint8)channel, packet) == 0) return true;
    if (packet->referenceCount == 0) enet_packet_destroy(packet);
    /* Sending to a peer that is disconnecting is no error: its disconnect event will follow. */
    return peer->enet->state != ENET_PEER_STATE_CONNECTED;
}

/* ENet doubles its timeout at each resend, so a few losses in a row would stall a channel for many
 * seconds after the network has recovered. */
static void limit_resend_timeouts(ENetPeer *peer) {
    enet_uint32 limit = MAX_RESEND_MS + peer->roundTripTime;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout <= limit) continue;
        command->roundTripTimeout = limit;
        peer->nextTimeout = peer->host->serviceTime;
    }
}

static void udp_flush(Transport *transport) {
    UdpTransport *udp = (UdpTransport *)transport;
    for (size_t i = 0; i < udp->host->peerCount; i++)
        if (udp->peers[i].base.owner) limit_resend_timeouts(udp->peers[i].enet);
    enet_host_flush(udp->host);
    collect_traffic(udp);
}

static void udp_disconnect(Peer *peer) {
    enet_peer_disconnect_later(((UdpPeer *)peer)->enet, DISCONNECT_NORMAL);
}

static void udp_close(Peer *peer, DisconnectReason reason) {
    *peer = (Peer){.transport = peer->transport};
    enet_peer_disconnect_now(((UdpPeer *)peer)->enet, reason);
}

/* ENet counts only acknowledgements as activity, and would ping a peer that is sending. */
static void udp_mark_active(Peer *peer) {
    ENetPeer *enet = ((UdpPeer *)peer)->enet;
    enet->lastReceiveTime = enet->host->serviceTime;
}

static PeerStats udp_stats(const Peer *peer) {
    const ENetPeer *enet = ((const UdpPeer *)peer)->enet;
    return (PeerStats){enet->roundTripTime, enet->roundTripTimeVariance,
                       enet->host->serviceTime - enet->lastReceiveTime};
}

static bool udp_is_idle(const Transport *transport) {
    const ENetHost *host = ((const UdpTransport *)transport)->host;
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) return false;
    return true;
}

static void udp_destroy(Transport *transport) {
    udp_transport_free((UdpTransport *)transport);
    free(transport);
}

bool udp_transport_init(UdpTransport *udp, const NetAddress *address, size_t peer_count) {
    *udp = (UdpTransport){
        .base = {udp_transport_poll, udp_send, udp_flush, udp_disconnect, udp_close,
                 udp_mark_active, udp_stats, udp_is_idle, .destroy = udp_destroy},
        .host = enet_host_create(address ? &(ENetAddress){address->ipv4, address->port} : NULL,
                                 peer_count, CHANNEL_COUNT, 0, 0),
    };
    ENetHost *host = udp->host;
    udp->peers = host ? calloc(peer_count, sizeof *udp->peers) : NULL;
    if (!udp->peers) return false;
    udp->base.socket = host->socket;
    udp->base.address = address_from_enet(host->address);
    host->mtu = WIRE_MTU;
    host->maximumPacketSize = MAX_PACKET;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->intercept = intercept;
    for (size_t i = 0; i < peer_count; i++) {
        enet_peer_reset(&host->peers[i]); /* which makes it copy the host's MTU */
        udp->peers[i] = (UdpPeer){.base.transport = &udp->base, .enet = &host->peers[i]};
        host->peers[i].data = &udp->peers[i];
    }
    return true;
}

void udp_transport_free(UdpTransport *udp) {
    if (udp->host) enet_host_destroy(udp->host);
    free(udp->peers);
}

bool net_init(Error *err) {
    return (sodium_init() >= 0 && enet_initialize() == 0) ||
           error_set(err, REASON_SYSTEM, "The network or the random number source is unavailable.");
}

bool transport_resolve(const char *host, NetAddress *address) {
    ENetAddress found = {.port = address->port};
    if (enet_address_set_host(&found, host) != 0) return false;
    *address = address_from_enet(found);
    return true;
}

Transport *transport_connect(NetAddress server) {
    UdpTransport *udp = server.is_ipv6 ? NULL : malloc(sizeof *udp);
    if (!udp) return NULL;
    if (udp_transport_init(udp, NULL, 1) &&
        enet_host_connect(udp->host, &(ENetAddress){server.ipv4, server.port}, CHANNEL_COUNT, 0))
        return &udp->base;
    udp_destroy(&udp->base);
    return NULL;
}
