/* One end of an open WebSocket, which works in the same way for clients and servers. It queues
 * packets, pings the other end to measure the round trip and to notice its silence, and closes.
 * Only files in a folder named websocket include this header. A WebSocketPeer owns its queues,
 * borrows its socket, and must not be moved. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/transport.h"
#include "common/net/websocket/frames.h"

enum {
    /* For one peer. Their bytes fit in what a Reassembly buffers of the control channel. */
    MAX_FRAMES_PER_POLL = 128,
    PING_TOKEN_SIZE = 8,
};

typedef struct {
    Peer base;
    int socket;
    bool is_readable; /* The transport sets this when the socket may have something to read. */
    bool is_blocked;  /* the socket did not take all that was last written to it */
    bool is_disconnecting;
    bool has_new_fast;   /* `fast` has packets that were sent since the last flush */
    bool is_at_end;      /* the other end sends no more */
    bool has_ended;      /* nothing more is delivered, and `on_disconnect` has been called */
    bool is_closed;      /* the code above the transport has released it */
    bool has_sent_close; /* the close frame is in `wire` or beyond, and nothing may follow it */
    bool awaits_pong;
    DisconnectReason reason; /* why it ended, or 0 if that is not known */
    const char *problem;     /* what the other end sent, if that is why it ended */
    Buffer wire;             /* frames that must be written next, the first perhaps in part */
    Buffer fast;             /* the frames of the fast channel from one flush */
    Buffer reliable;         /* packets, from `reliable_offset` on */
    size_t reliable_offset;
    uint64_t received_ms, pinged_ms;
    Frame held; /* a packet that waits for the rate limit */
    FrameCodec codec;
    Buffer early; /* to be read before the socket */
    TokenBucket control_frames;
    uint8_t ping_token[PING_TOKEN_SIZE];
    uint32_t round_trip_ms, jitter_ms;
} WebSocketPeer;

/* The clock of the functions below. */
uint64_t websocket_now_ms(void);

/* Returns a transport with the functions that act on one peer. The caller fills in the rest. */
Transport websocket_transport_base(void);

/* Sets the socket's options, and copies `early`. Returns false when memory has run out. */
bool websocket_peer_init(WebSocketPeer *peer, Transport *transport, int socket, bool is_client,
                         Bytes early);
void websocket_peer_free(WebSocketPeer *peer);

/* Reports the packets of up to `max_frames` frames, and the end of the connection. */
void websocket_peer_poll(WebSocketPeer *peer, const TransportListener *listener,
                         uint32_t max_frames, uint64_t now_ms);

/* Writes to the socket only if there is something to send. */
void websocket_peer_flush(WebSocketPeer *peer, uint64_t now_ms);

/* Reads and discards what a closed peer is still sent. Closing a socket that has unread data would
 * reset the connection, and the other end might then miss the close frame. Returns whether the
 * other end has stopped sending. */
bool websocket_peer_drain(WebSocketPeer *peer);
