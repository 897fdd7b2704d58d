/* One end of an encrypted connection: the exchange of versions, the handshake, then messages.
 * It knows nothing of sockets. Packets come in by secure_link_receive and go out through
 * `transmit`. Its owner keeps the Link at one address, from secure_link_init until
 * secure_link_free. */
#pragma once

#include "common/net/cipher.h"
#include "common/net/reassembly.h"

typedef enum { SIDE_CLIENT, SIDE_SERVER } LinkSide;

typedef enum {
    LINK_GREETING,
    LINK_HANDSHAKE,
    LINK_UNTRUSTED, /* a client knows the server's key, and has not yet shown its own */
    LINK_OPEN,
    LINK_FAILED,
} LinkPhase;

typedef enum {
    LINK_FAILURE_NONE,
    LINK_FAILURE_VERSION,    /* the ends have no version in common */
    LINK_FAILURE_CORRUPT,    /* a reliable packet was no greeting, or failed authentication */
    LINK_FAILURE_MALFORMED,  /* the other end itself sent something malformed */
    LINK_FAILURE_EXHAUSTED,  /* memory or a counter ran out */
    LINK_FAILURE_QUEUE_FULL, /* the outgoing queue is full */
} LinkFailure;

typedef bool TransmitFn(void *context, Channel channel, Bytes packet);

typedef struct {
    LinkSide side;
    LinkPhase phase;
    LinkFailure failure;
    Buffer outgoing; /* control frames that will share a packet */
    TransmitFn *transmit;
    void *context;
    Cipher cipher;
    Reassembly incoming;
    /* Last, as an open link has little use for them. */
    const KeyPair *own_keys;
    uint16_t remote_oldest, remote_newest;
    PublicKey remote_key;
    Handshake handshake;
} SecureLink;

/* Sends the greeting. The keys must outlive the link. */
void secure_link_init(SecureLink *link, LinkSide end, const KeyPair *keys, TransmitFn *transmit,
                      void *context);
void secure_link_free(SecureLink *link);

/* Gives true if the packet really came from the other end. */
bool secure_link_receive(SecureLink *link, Channel channel, Bytes packet);

/* A client calls this once it has checked `remote_key`. */
void secure_link_trust(SecureLink *link);

/* The message is valid until the link next receives or gives one. */
bool secure_link_next(SecureLink *link, Message *message);

/* Reliable messages arrive in the order sent, whatever their size. A link that broke over a
 * malformed message can still send, to say so. */
void secure_link_send(SecureLink *link, const Message *message);
void secure_link_send_frames(SecureLink *link, Bytes frames);
void secure_link_flush(SecureLink *link);
