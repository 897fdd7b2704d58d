/* Reads a datagram's ENet commands before ENet does, and takes out those that would cost it memory
 * out of all proportion: fragments, for each of which it sets aside up to 128 KiB, and packets that
 * would have to wait for many earlier ones. To the sender that is only loss. It owns nothing. */
#pragma once

#include "common/base/buffer.h"

#include <enet/enet.h>

/* The peer that a datagram names, if it came from that peer's address; otherwise NULL. */
ENetPeer *packet_filter_sender(const ENetHost *host, Bytes datagram, ENetAddress from);

/* Whether it is a request for a connection, and nothing more. */
bool packet_filter_is_connect(Bytes datagram);

typedef struct {
    const ENetPeer *sender;
    uint16_t max_ahead; /* how far a reliable packet may be beyond the last one in order */
    /* If set, it is given the unreliable packets of the fast channel that come before any other,
     * and ENet is spared them. */
    void (*on_fast_packet)(void *context, Bytes packet);
    void *context;
} PacketFilter;

/* Rewrites the datagram in place. Gives its new size, which is 0 if no command is left. */
size_t packet_filter_apply(const PacketFilter *filter, uint8_t *datagram, size_t size);
