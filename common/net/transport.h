/* The boundary between Ferry and the network. A transport carries packets between peers on the
 * channels of protocol.h: control and bulk are reliable and ordered, and fast may lose packets.
 * Encryption, logins, limits and reconnecting are above it. enet/ implements it over UDP.
 *
 * A transport owns its peers, is used from one thread, and never blocks. */
#pragma once

#include "common/base/error.h"
#include "common/net/address.h"

/* A peer with more than this unsent or unacknowledged is not reading, and `send` fails. */
enum { MAX_QUEUED_BYTES = 2 << 20 };

/* Tells the other end why it was dropped, when no `goodbye` message could be sent. */
typedef enum {
    DISCONNECT_NORMAL = 1,
    DISCONNECT_TOO_MANY_HANDSHAKES,
    DISCONNECT_NOT_READING,
} DisconnectReason;

typedef struct Transport Transport;

/* The other end of one connection. It is valid from `on_connect` until `close`. */
typedef struct {
    Transport *transport;
    NetAddress address;
    bool is_compatible; /* it has Ferry's channels, and accepts packets of Ferry's size */
    /* The code above the transport sets the rest, and `close` clears it. */
    bool is_logged_in;             /* so it is never evicted */
    bool has_large_reorder_buffer; /* more packets may wait for an earlier one that is missing */
    void *owner;
} Peer;

/* What `poll` calls. Only a server needs the last two. */
typedef struct {
    void *context;
    /* Must either set the peer's `owner` or close the peer. */
    void (*on_connect)(void *context, Peer *peer);
    /* Borrows the packet. It must not close a peer. */
    void (*on_packet)(void *context, Peer *peer, Channel channel, Bytes packet);
    /* The peer has no owner if it never connected. A server must close an owned one here. */
    void (*on_disconnect)(void *context, Peer *peer, DisconnectReason reason);
    /* Is asked before a datagram of an owned peer is parsed. False drops the datagram. */
    bool (*may_read)(void *context, Peer *peer);
    /* Must close this peer, which is not logged in and whose slot is needed for a new one. */
    void (*on_evict)(void *context, Peer *peer);
} TransportListener;

typedef struct {
    uint32_t round_trip_ms, jitter_ms;
    uint32_t silent_ms; /* since it last sent an acknowledgement or an authentic packet */
} PeerStats;

typedef struct {
    uint64_t bytes, datagrams;
} Traffic;

struct Transport {
    /* Reports everything that has arrived. */
    void (*poll)(Transport *transport, const TransportListener *listener);
    /* Queues a packet. Returns false if the peer's queue is full or memory has run out. */
    bool (*send)(Peer *peer, Channel channel, Bytes packet);
    /* Transmits what is queued for all peers. */
    void (*flush)(Transport *transport);
    /* Disconnects once the queued packets have arrived. `on_disconnect` follows. */
    void (*disconnect)(Peer *peer);
    /* Disconnects at once, and releases the peer. */
    void (*close)(Peer *peer, DisconnectReason reason);
    /* Records that an authentic packet has arrived, so that the peer needs no keep-alive yet. */
    void (*mark_active)(Peer *peer);
    PeerStats (*stats)(const Peer *peer);
    /* Whether no peer is connected or connecting, so that polling can wait for `socket`. */
    bool (*is_idle)(const Transport *transport);
    /* Close every owned peer first. */
    void (*destroy)(Transport *transport);

    int socket;             /* readable when a client or an idle server has something to poll */
    NetAddress address;     /* where a server listens */
    Traffic received, sent; /* totals, as of the last poll or flush */
    bool is_discoverable;   /* a server answers LAN discovery while this is set */
};

/* Call this once, before anything else in common/net. */
bool net_init(Error *err);

/* Begins to connect to a server from a new socket. Returns NULL if no socket can be opened. */
Transport *transport_connect(NetAddress server);
