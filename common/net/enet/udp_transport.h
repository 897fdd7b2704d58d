/* A Link over an ENet peer, with ENet set up the same way at both ends.
 * Its owner keeps a Wire at one address from wire_attach until wire_detach, and destroys the host
 * only after that. */
#pragma once

#include "common/net/secure_link.h"

#include <enet/enet.h>

/* A peer with more than this unsent or unconfirmed is not reading, and its link is broken. */
enum { MAX_QUEUED_BYTES = 2 << 20 };

typedef struct {
    ENetPeer *peer;
    size_t queued_bytes;
    SecureLink link;
} Wire;

/* Call once, before anything else in this folder. */
bool net_init(Error *err);

/* `address` is NULL for a client. Gives NULL, with errno set, on failure. */
ENetHost *wire_create_host(const ENetAddress *address, size_t peers);

typedef struct {
    /* Says whether a datagram goes on to ENet. `sender` is NULL if it is from none of the host's
     * peers. Without this function, only theirs do. */
    bool (*admits)(void *context, ENetPeer *sender, Bytes datagram);
    /* It borrows the event's packet. It may hang up on the peer, and detach it only at a
     * disconnect. */
    void (*handle)(void *context, const ENetEvent *event);
    void *context;
} WireListener;

/* Reads what has arrived, without waiting, and hands over each event. */
void wire_service(ENetHost *host, WireListener listener);

/* Begins a link on a peer that has just connected. The peer's `data` is then the wire. */
void wire_attach(Wire *wire, ENetPeer *peer, LinkSide end, const KeyPair *keys);

/* Gives true if the packet really came from the other end. */
bool wire_receive(Wire *wire, Channel channel, Bytes packet);

/* Hands what is waiting to ENet; enet_host_flush then sends it. */
void wire_flush(Wire *wire);

/* Disconnects once all that was sent has arrived. */
void wire_hang_up(Wire *wire);

/* ENet's disconnect data: why a peer was dropped that could not be sent a goodbye. */
typedef enum {
    DISCONNECT_NORMAL = 1,
    DISCONNECT_TOO_MANY_HANDSHAKES,
    DISCONNECT_NOT_READING
} DisconnectReason;

/* Frees the peer's slot at once. */
void wire_detach(Wire *wire, DisconnectReason parting);
