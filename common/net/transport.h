/* The boundary between Ferry and the network. A transport carries packets between peers on the
 * channels of protocol.h: control and bulk are reliable and ordered, and fast may lose packets.
 * Encryption, logins, limits and reconnecting are above it. enet/ implements it over UDP, and
 * websocket/ over TCP.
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

/* A WebSocket's close code is this plus the DisconnectReason. */
enum { CLOSE_CODE_BASE = 4000 };

typedef enum { TRANSPORT_UDP, TRANSPORT_WEBSOCKET } TransportKind;

/* What a client was told when it asked for a WebSocket and got none. */
typedef struct {
    uint32_t status; /* the HTTP status, or 0 if the response made no sense */
    char text[400];  /* the server's explanation as one printable line; it may be empty */
} Refusal;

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

/* What `poll` calls. Only a server needs the last three. */
typedef struct {
    void *context;
    /* Must either set the peer's `owner` or close the peer. */
    void (*on_connect)(void *context, Peer *peer);
    /* Borrows the packet. It must not close a peer. */
    void (*on_packet)(void *context, Peer *peer, Channel channel, Bytes packet);
    /* The peer has no owner if it never connected. A server must close an owned one here. The
     * reason is 0 if none was given. */
    void (*on_disconnect)(void *context, Peer *peer, DisconnectReason reason);
    /* Is asked before a datagram or a WebSocket message of an owned peer is parsed. False drops a
     * datagram, and leaves a message to be asked about again at the next poll. */
    bool (*may_read)(void *context, Peer *peer);
    /* Must close this peer, which is not logged in and whose slot is needed for a new one. */
    void (*on_evict)(void *context, Peer *peer);
    /* Is told which owned peers are about to have packets reported, so that it can prefetch. */
    void (*on_batch)(Peer *const *peers, size_t count);
} TransportListener;

typedef struct {
    uint32_t round_trip_ms, jitter_ms;
    uint32_t silent_ms; /* since it last sent an acknowledgement or an authentic packet */
} PeerStats;

typedef struct {
    uint64_t bytes;
    uint64_t datagrams; /* only UDP has them */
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
    /* Whether no peer is connected or connecting, so that polling can stop. Only a server has it.
     */
    bool (*is_idle)(const Transport *transport);
    /* Close every owned peer first. */
    void (*destroy)(Transport *transport);

    TransportKind kind;
    /* Readable when a client or an idle server has something to poll. A WebSocket server has -1. */
    int socket;
    NetAddress address;     /* where a UDP server listens */
    Traffic received, sent; /* totals, as of the last poll or flush */
    bool is_discoverable;   /* a server answers LAN discovery while this is set */
    const Refusal *refusal; /* NULL unless the server has refused a client's WebSocket */
};

/* Call this once, before anything else in common/net. */
bool net_init(Error *err);

/* Both begin to connect to a server from a new socket, and return NULL if none can be opened.
 * `host` is the value of the request's Host header, and `path` is the path that it asks for. */
Transport *udp_connect(NetAddress server);
Transport *websocket_connect(NetAddress server, const char *host, const char *path);
