/* One side of an encrypted connection: the exchange of versions, the Noise handshake, and then
 * messages. Its owner passes in the packets that arrive, and it sends through a transport's Peer.
 * A SecureLink owns its buffers, and holds secrets until secure_link_free wipes them. */
#pragma once

#include "common/net/cipher.h"
#include "common/net/reassembly.h"
#include "common/net/transport.h"

typedef enum { SIDE_CLIENT, SIDE_SERVER } LinkSide;

typedef enum {
    LINK_GREETING,
    LINK_HANDSHAKE,
    LINK_UNTRUSTED, /* the client knows the server's key, and has not sent its own */
    LINK_OPEN,
    LINK_FAILED,
} LinkPhase;

typedef enum {
    LINK_FAILURE_NONE,
    LINK_FAILURE_VERSION,    /* the two sides have no version in common */
    LINK_FAILURE_CORRUPT,    /* a reliable packet was not a greeting, or failed authentication */
    LINK_FAILURE_MALFORMED,  /* an authentic packet held a malformed message */
    LINK_FAILURE_EXHAUSTED,  /* memory or a counter ran out */
    LINK_FAILURE_QUEUE_FULL, /* the outgoing queue is full */
} LinkFailure;

typedef struct {
    LinkSide side;
    LinkPhase phase;
    LinkFailure failure;
    Buffer outgoing; /* control frames that will share a packet */
    Peer *peer;
    Cipher cipher;
    Reassembly incoming;
    /* These come last, because an open link seldom touches them. */
    const KeyPair *own_keys;
    uint16_t remote_oldest, remote_newest;
    uint8_t own_features, remote_features; /* the FEATURE_ bits of a server's greeting */
    PublicKey remote_key;
    Handshake handshake;
} SecureLink;

/* Sends the greeting, in which a server may set more FEATURE_ bits than those that it always has.
 * The keys and the peer must outlive the link. */
void secure_link_init(SecureLink *link, LinkSide side, const KeyPair *keys, Peer *peer,
                      uint8_t features);
void secure_link_free(SecureLink *link);

/* Decrypts a packet, or takes it as part of the handshake. Returns whether it was authentic. */
bool secure_link_receive(SecureLink *link, Channel channel, Bytes packet);

/* A client calls this once it has checked `remote_key`. Until then, it may change its own keys. */
void secure_link_trust(SecureLink *link);

/* Returns the next message, which is valid until the next call of this or secure_link_receive. */
bool secure_link_next(SecureLink *link, Message *message);

/* Reliable messages arrive in the order sent, whatever their size. A link that has failed on a
 * malformed message can still send, so that it can report the error. */
void secure_link_send(SecureLink *link, const Message *message);
void secure_link_send_frames(SecureLink *link, Bytes frames);

/* Hands the waiting control frames to the transport, which must then be flushed too. */
void secure_link_flush(SecureLink *link);

/* Flushes, and has the transport disconnect once everything has arrived. */
void secure_link_disconnect(SecureLink *link);
