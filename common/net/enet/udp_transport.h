/* The Transport over ENet, configured in the same way for clients and servers. Only files in a
 * folder named enet include this header. A UdpTransport owns its ENet host and its peers. */
#pragma once

#include "common/net/transport.h"

#include <enet/enet.h>

typedef struct {
    Peer base;
    ENetPeer *enet;
    size_t queued_bytes;
} UdpPeer;

typedef struct UdpTransport {
    Transport base;
    ENetHost *host;
    UdpPeer *peers;                    /* one for each of the host's peers, in the same order */
    const TransportListener *listener; /* of the poll in progress */
    /* A server sets this to see the datagrams that come from no peer. True passes one to ENet. */
    bool (*on_unknown_sender)(struct UdpTransport *udp, Bytes datagram);
} UdpTransport;

/* `address` is NULL for a client. Returns false, with errno set, on failure. Free it either way. */
bool udp_transport_init(UdpTransport *udp, const NetAddress *address, size_t peer_count);
void udp_transport_free(UdpTransport *udp);
void udp_transport_poll(Transport *transport, const TransportListener *listener);

static inline NetAddress address_from_enet(ENetAddress address) {
    return (NetAddress){.ipv4 = address.host, .port = address.port};
}
