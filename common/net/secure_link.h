/* One end of an encrypted connection: the exchange of versions, the handshake, then messages.
 * It knows nothing of sockets. Packets come in by link_receive and go out through `transmit`.
 * Its owner keeps the Link at one address, from link_begin until link_free. */
#pragma once

#include "common/net/cipher.h"
#include "common/net/reassembly.h"

typedef enum { END_CLIENT, END_SERVER } LinkEnd;

typedef enum {
    LINK_GREETING,
    LINK_HANDSHAKE,
    LINK_UNTRUSTED, /* a client knows the server's key, and has not yet shown its own */
    LINK_OPEN,
    LINK_BROKEN,
} LinkPhase;

typedef enum {
    BREAK_NONE,
    BREAK_VERSION,   /* the ends have no version in common */
    BREAK_GARBLED,   /* a reliable packet was no greeting, or failed authentication */
    BREAK_MALFORMED, /* the other end itself sent something malformed */
    BREAK_EXHAUSTED, /* memory or a counter ran out */
    BREAK_UNREAD,    /* the outgoing queue is full */
} LinkBreak;

typedef bool Transmit(void *context, Channel channel, Bytes packet);

typedef struct {
    LinkEnd end;
    LinkPhase phase;
    LinkBreak broken_by;
    Buffer outgoing; /* control frames that will share a packet */
    Transmit *transmit;
    void *context;
    Cipher cipher;
    Inbox inbox;
    /* Last, as an open link has little use for them. */
    const KeyPair *own_keys;
    uint16_t remote_oldest, remote_newest;
    PublicKey remote_key;
    Handshake handshake;
} Link;

/* Sends the greeting. The keys must outlive the link. */
void link_begin(Link *link, LinkEnd end, const KeyPair *keys, Transmit *transmit, void *context);
void link_free(Link *link);

/* Gives true if the packet really came from the other end. */
bool link_receive(Link *link, Channel channel, Bytes packet);

/* A client calls this once it has checked `remote_key`. */
void link_trust(Link *link);

/* The message is valid until the link next receives or gives one. */
bool link_next(Link *link, Message *message);

/* Reliable messages arrive in the order sent, whatever their size. A link that broke over a
 * malformed message can still send, to say so. */
void link_send(Link *link, const Message *message);
void link_send_frames(Link *link, Bytes frames);
void link_flush(Link *link);
