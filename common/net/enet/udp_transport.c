#include "common/net/enet/udp_transport.h"

#include "common/base/prefetch.h"
#include "common/net/cipher.h"
#include "common/net/enet/packet_filter.h"

#include <sodium.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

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
static _Thread_local struct {
    UdpHost *host;
    ENetAddress relayed_from;
} polling;

/* ENet reads the wall clock, so a step of that clock would time out every peer. This sets ENet's
 * clock from the monotonic one. It must precede each call in which ENet reads its clock. */
static void set_clock(ENetHost *host) {
    enet_uint32 now = (enet_uint32)(uv_hrtime() / 1000000);
    /* The two clocks begin their milliseconds at different moments, and time must not go back. */
    if (host->serviceTime != now + 1) host->serviceTime = now;
    enet_time_set(host->serviceTime);
}

/* This must precede each call in which ENet may send, so that it does not overtake the batch. */
static void prepare_to_send(UdpHost *host) {
    send_batch_flush(&host->outgoing, host->socket, &host->udp->base.sent);
    set_clock(host->enet);
}

/* ---- Receiving ---- */

static void deliver(UdpPeer *peer, Channel channel, Bytes packet) {
    const TransportListener *listener = peer->host->udp->listener;
    if (peer->base.owner) listener->on_packet(listener->context, &peer->base, channel, packet);
}

static void deliver_fast(void *peer, Bytes packet) {
    deliver(peer, CHANNEL_FAST, packet);
}

/* Sees each datagram before ENet does, and rewrites it. Returns the size of what is left for ENet.
 */
static size_t filter_datagram(UdpHost *host, ReceivedDatagram datagram) {
    host->has_received = true;
    const UdpTransport *udp = host->udp;
    Bytes bytes = {datagram.data, datagram.size};
    ENetPeer *sender = packet_filter_sender(host->enet, bytes, datagram.from);
    if (!sender)
        return udp->on_unknown_sender && udp->on_unknown_sender(host, bytes, datagram.from)
                   ? datagram.size
                   : 0;
    UdpPeer *peer = sender->data;
    const TransportListener *listener = udp->listener;
    if (peer->base.owner && listener->may_read &&
        !listener->may_read(listener->context, &peer->base))
        return 0;
    /* Most packets are inputs and snapshots, which can skip ENet's queues and allocations. */
    bool can_bypass = peer->base.owner && sender->state == ENET_PEER_STATE_CONNECTED &&
                      enet_list_empty(&sender->dispatchedCommands);
    uint16_t max_ahead =
        peer->base.has_large_reorder_buffer ? MAX_PACKETS_AHEAD : MAX_AHEAD_BEFORE_LOGIN;
    PacketFilter filter = {sender, max_ahead, can_bypass ? deliver_fast : NULL, peer};
    return packet_filter_apply(&filter, datagram.data, datagram.size);
}

/* Takes what ENet has read from the host's socket. Returning 1 keeps it from ENet. */
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    ReceivedDatagram read = {host->receivedData, host->receivedDataLength, host->receivedAddress};
    host->receivedDataLength = filter_datagram(polling.host, read);
    return host->receivedDataLength == 0;
}

/* Takes what ENet has read from the relay. Its next read fails, which ends the service call. */
static int intercept_relayed(ENetHost *host, ENetEvent *event) {
    (void)event;
    host->totalReceivedPackets--; /* It was counted when it arrived. */
    host->totalReceivedData -= (enet_uint32)host->receivedDataLength;
    host->receivedAddress = polling.relayed_from;
    host->peerCount = polling.host->peer_count;
    host->socket = ENET_SOCKET_NULL;
    return 0;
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
static void collect_traffic(UdpTransport *udp, ENetHost *host) {
    udp->base.received.bytes += host->totalReceivedData;
    udp->base.received.datagrams += host->totalReceivedPackets;
    udp->base.sent.bytes += host->totalSentData;
    udp->base.sent.datagrams += host->totalSentPackets;
    host->totalReceivedData = host->totalReceivedPackets = 0;
    host->totalSentData = host->totalSentPackets = 0;
}

static void report_queued_events(UdpHost *host) {
    for (ENetEvent event; enet_host_check_events(host->enet, &event) > 0;)
        on_event(&event, host->udp->listener);
}

/* A service call sends, reads, and sends again, and each sending visits every peer. Here ENet has
 * no peers at first, and never reaches the second sending. */
static void relay_to_enet(UdpHost *host, Bytes datagram, ENetAddress from) {
    report_queued_events(host); /* or else ENet would return one, and not read */
    if (send(host->udp->relay[0], datagram.data, datagram.size, 0) < 0) return;
    ENetHost *enet = host->enet;
    polling.host = host;
    polling.relayed_from = from;
    enet->socket = host->udp->relay[1];
    enet->peerCount = 0;
    enet->intercept = intercept_relayed;
    ENetEvent event;
    set_clock(enet);
    int result = enet_host_service(enet, &event, 0);
    enet->socket = host->socket;
    enet->peerCount = host->peer_count;
    enet->intercept = intercept;
    if (result > 0) on_event(&event, host->udp->listener);
    report_queued_events(host);
}

void udp_host_take_datagram(UdpHost *host, ReceivedDatagram datagram) {
    host->enet->totalReceivedPackets++;
    host->enet->totalReceivedData += (enet_uint32)datagram.size;
    size_t left = filter_datagram(host, datagram);
    if (left > 0) relay_to_enet(host, (Bytes){datagram.data, left}, datagram.from);
}

static void prefetch_senders(const UdpHost *host, const ReceivedDatagram *datagrams, size_t count) {
    Peer *senders[DATAGRAMS_PER_BATCH];
    size_t sender_count = 0;
    for (const ReceivedDatagram *datagram = datagrams; datagram < datagrams + count; datagram++) {
        const ENetPeer *sender = packet_filter_sender(
            host->enet, (Bytes){datagram->data, datagram->size}, datagram->from);
        if (!sender) continue;
        prefetch(&sender->lastReceiveTime);
        prefetch(&sender->dispatchedCommands);
        UdpPeer *peer = sender->data;
        if (peer->base.owner) senders[sender_count++] = &peer->base;
    }
    if (host->udp->listener->on_batch) host->udp->listener->on_batch(senders, sender_count);
}

static void read_batches(UdpHost *host) {
    ReceivedDatagram datagrams[DATAGRAMS_PER_BATCH];
    size_t count;
    set_clock(host->enet);
    do {
        count = receive_batch_read(host->udp->incoming, host->socket, datagrams);
        prefetch_senders(host, datagrams, count);
        for (size_t i = 0; i < count; i++) udp_host_take_datagram(host, datagrams[i]);
    } while (count == DATAGRAMS_PER_BATCH &&
             host->enet->totalReceivedPackets < MAX_DATAGRAMS_PER_POLL);
}

/* ENet acknowledges, resends, pings and times out, and reads whatever is still in the socket. */
static void service_host(UdpHost *self) {
    polling.host = self;
    ENetHost *host = self->enet;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        enet_uint32 received_before = host->totalReceivedPackets;
        /* Bandwidth is unlimited, and ENet would tell every peer so whenever one comes or goes. */
        host->recalculateBandwidthLimits = 0;
        /* Without an event to fill in, ENet drops the packets that follow a connect in one pass. */
        ENetEvent event;
        prepare_to_send(self);
        int result = enet_host_service(host, &event, 0);
        /* ENet stops reading at a connect or a disconnect, and fails at an oversized datagram. */
        bool has_more = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
                        host->totalReceivedPackets - received_before >= DATAGRAMS_PER_PASS;
        if (result > 0) on_event(&event, self->udp->listener);
        report_queued_events(self);
        if (!has_more || host->totalReceivedPackets >= MAX_DATAGRAMS_PER_POLL) break;
    }
}

void udp_transport_poll(Transport *transport, const TransportListener *listener) {
    UdpTransport *udp = (UdpTransport *)transport;
    udp->listener = listener;
    for (size_t i = 0; i < udp->hosts.count; i++) {
        UdpHost *host = udp->hosts.items[i];
        if (udp->incoming) read_batches(host);
        service_host(host);
        collect_traffic(udp, host->enet);
    }
}

/* ---- Sending ---- */

static void on_packet_freed(ENetPacket *packet) {
    UdpPeer *peer = packet->userData;
    peer->queued_bytes -= packet->dataLength + OVERHEAD_PER_PACKET;
}

static bool udp_send(Peer *base, Channel channel, Bytes bytes) {
    UdpPeer *peer = (UdpPeer *)base;
    /* The batch leaves before what ENet holds, so it may take only what was sent before that. */
    if (channel == CHANNEL_FAST && !peer->has_unflushed && base->is_compatible &&
        peer->enet->state == ENET_PEER_STATE_CONNECTED &&
        send_batch_add(&peer->host->outgoing, peer->enet, bytes))
        return true;
    peer->has_unflushed = true;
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
    for (size_t i = 0; i < udp->hosts.count; i++) {
        UdpHost *host = udp->hosts.items[i];
        for (UdpPeer *peer = host->peers; peer < host->peers + host->peer_count; peer++) {
            if (peer->base.owner) limit_resend_timeouts(peer->enet);
            peer->has_unflushed = false;
        }
        prepare_to_send(host);
        enet_host_flush(host->enet);
        collect_traffic(udp, host->enet);
    }
}

/* ---- Peers ---- */

static void udp_disconnect(Peer *base) {
    UdpPeer *peer = (UdpPeer *)base;
    prepare_to_send(peer->host);
    enet_peer_disconnect_later(peer->enet, DISCONNECT_NORMAL);
}

static void udp_close(Peer *base, DisconnectReason reason) {
    UdpPeer *peer = (UdpPeer *)base;
    *base = (Peer){.transport = base->transport};
    prepare_to_send(peer->host);
    enet_peer_disconnect_now(peer->enet, reason);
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

/* ---- Hosts and the transport ---- */

bool udp_host_is_idle(const UdpHost *host) {
    for (size_t i = 0; i < host->peer_count; i++)
        if (host->peers[i].enet->state != ENET_PEER_STATE_DISCONNECTED) return false;
    return true;
}

UdpHost *udp_transport_add_host(UdpTransport *udp, size_t peer_count) {
    UdpHost *self = calloc(1, sizeof *self + peer_count * sizeof *self->peers);
    ENetHost *host = self ? enet_host_create(NULL, peer_count, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host || !LIST_PUSH(udp->hosts, self)) {
        enet_host_destroy(host);
        free(self);
        return NULL;
    }
    *self = (UdpHost){udp, host, host->socket, .peer_count = peer_count};
    host->mtu = WIRE_MTU;
    host->maximumPacketSize = MAX_PACKET;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->intercept = intercept;
    for (size_t i = 0; i < peer_count; i++) {
        enet_peer_reset(&host->peers[i]); /* which makes it copy the host's MTU */
        self->peers[i] =
            (UdpPeer){.base.transport = &udp->base, .host = self, .enet = &host->peers[i]};
        host->peers[i].data = &self->peers[i];
    }
    return self;
}

void udp_transport_remove_host(UdpTransport *udp, size_t index) {
    enet_host_destroy(udp->hosts.items[index]->enet);
    send_batch_free(&udp->hosts.items[index]->outgoing);
    free(udp->hosts.items[index]);
    LIST_REMOVE(udp->hosts, index);
}

/* `socket` tells only of its own datagrams, so a host with another socket must be polled. */
static bool udp_is_idle(const Transport *transport) {
    const UdpTransport *udp = (const UdpTransport *)transport;
    for (size_t i = 0; i < udp->hosts.count; i++) {
        const UdpHost *host = udp->hosts.items[i];
        if (host->socket != transport->socket || !udp_host_is_idle(host)) return false;
    }
    return true;
}

static void udp_destroy(Transport *transport) {
    udp_transport_free((UdpTransport *)transport);
    free(transport);
}

void udp_transport_init(UdpTransport *udp) {
    *udp = (UdpTransport){
        .base = {udp_transport_poll, udp_send, udp_flush, udp_disconnect, udp_close,
                 udp_mark_active, udp_stats, udp_is_idle, udp_destroy, .socket = ENET_SOCKET_NULL},
    };
}

bool udp_transport_read_in_batches(UdpTransport *udp) {
    ReceiveBatch *batch = receive_batch_create();
    if (batch && socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, udp->relay) == 0)
        udp->incoming = batch;
    else
        free(batch);
    return udp->incoming != NULL;
}

void udp_transport_free(UdpTransport *udp) {
    while (udp->hosts.count > 0) udp_transport_remove_host(udp, udp->hosts.count - 1);
    free(udp->hosts.items);
    for (size_t i = 0; udp->incoming && i < COUNT_OF(udp->relay); i++) close(udp->relay[i]);
    free(udp->incoming);
}

bool net_init(Error *err) {
    return (sodium_init() >= 0 && enet_initialize() == 0) ||
           error_set(err, REASON_SYSTEM, "The network or the random number source is unavailable.");
}

Transport *udp_connect(NetAddress server) {
    UdpTransport *udp = server.is_ipv6 ? NULL : malloc(sizeof *udp);
    if (!udp) return NULL;
    udp_transport_init(udp);
    UdpHost *host = udp_transport_add_host(udp, 1);
    ENetAddress address = {server.ipv4, server.port};
    if (!host || !enet_host_connect(host->enet, &address, CHANNEL_COUNT, 0)) {
        udp_destroy(&udp->base);
        return NULL;
    }
    udp->base.socket = host->socket;
    return &udp->base;
}
