/* The Transport over ENet, configured in the same way for clients and servers. Only files in a
 * folder named enet include this header. A UdpTransport owns its hosts, and each host owns its
 * socket and its peers. A client has one host, and a server has one for each address in use. */
#pragma once

#include "common/net/enet/datagram_batch.h"

typedef struct UdpHost UdpHost;

typedef struct {
    Peer base;
    UdpHost *host;
    ENetPeer *enet;
    size_t queued_bytes;
    bool has_unflushed; /* ENet has been given a packet since the last flush */
    /* A server's connect limiter sets these when it gives the slot away. */
    uint64_t taken_ms;
    size_t address_group;
} UdpPeer;

typedef struct UdpTransport UdpTransport;

struct UdpHost {
    UdpTransport *udp;
    ENetHost *enet;
    ENetSocket socket;
    bool has_received; /* a datagram has arrived; a server clears this */
    SendBatch outgoing;
    size_t peer_count;
    UdpPeer peers[]; /* one for each of ENet's peers, in the same order */
};

struct UdpTransport {
    Transport base;
    LIST_OF(UdpHost *) hosts;
    const TransportListener *listener; /* of the poll in progress */
    /* A server sets this to see the datagrams that come from no peer. True passes one to ENet. */
    bool (*on_unknown_sender)(UdpHost *host, Bytes datagram, ENetAddress from);
    /* Only a transport that reads in batches has these. ENet takes datagrams only from a socket, so
     * those that it must see reach it through a socket pair. */
    ReceiveBatch *incoming;
    int relay[2];
};

/* The transport starts with no hosts. */
void udp_transport_init(UdpTransport *udp);
/* Makes a transport with many peers cheaper. Returns false, with errno set, on failure. */
bool udp_transport_read_in_batches(UdpTransport *udp);
void udp_transport_free(UdpTransport *udp);
void udp_transport_poll(Transport *transport, const TransportListener *listener);

/* Adds a host at the end of `hosts`, with a socket that is not bound yet. Returns NULL, with errno
 * set, on failure. */
UdpHost *udp_transport_add_host(UdpTransport *udp, size_t peer_count);
/* Close the host's owned peers first. */
void udp_transport_remove_host(UdpTransport *udp, size_t index);

/* Whether no peer is connected or connecting. */
bool udp_host_is_idle(const UdpHost *host);

/* Has the host handle a datagram as if it had just read it. The bytes may be overwritten. Call this
 * only during a poll of a transport that reads in batches. */
void udp_host_take_datagram(UdpHost *host, ReceivedDatagram datagram);

static inline NetAddress address_from_enet(ENetAddress address) {
    return (NetAddress){.ipv4 = address.host, .port = address.port};
}
