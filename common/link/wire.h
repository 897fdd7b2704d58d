/* A Link over an ENet peer, with ENet set up the same way at both ends.
 * Its owner keeps a Wire at one address from wire_attach until wire_detach, and destroys the host
 * only after that. */
#pragma once

#include "common/link/link.h"

#include <enet/enet.h>

/* A peer with more than this unsent or unconfirmed is not reading, and its link is broken. */
enum { MAX_QUEUED_BYTES = 2 << 20 };

typedef struct {
    ENetPeer *peer;
    Link link;
    size_t queued_bytes;
} Wire;

/* Call once, before anything else in this folder. */
bool wire_initialise(Refusal *why);

/* `address` is NULL for a client. Gives NULL, with errno set, on failure. */
ENetHost *wire_create_host(const ENetAddress *address, size_t peers);

/* Reads what has arrived, without waiting, and hands over each event. Packets are destroyed here.
 */
void wire_service(ENetHost *host, void (*handle)(void *context, const ENetEvent *event),
                  void *context);

/* Begins a link on a peer that has just connected. */
void wire_attach(Wire *wire, ENetPeer *peer, LinkEnd end, const KeyPair *keys);

/* Hands what is waiting to ENet; enet_host_flush then sends it. */
void wire_flush(Wire *wire);

/* Disconnects once all that was sent has arrived. */
void wire_hang_up(Wire *wire);

/* Frees the peer's slot at once. */
void wire_detach(Wire *wire);
