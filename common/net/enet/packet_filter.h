/* Parses a datagram before ENet does, and removes the commands that would make ENet allocate far
 * more than their size: fragments, which reserve up to 128 KiB each, and packets that are far ahead
 * of the expected sequence number. The sender sees only packet loss. A filter owns nothing. */
#pragma once

#include "common/base/buffer.h"

#include <enet/enet.h>

/* Returns the peer that a datagram names, or NULL if it did not come from that peer's address. */
ENetPeer *packet_filter_sender(const ENetHost *host, Bytes datagram, ENetAddress from);

/* Whether the datagram holds a connect command and nothing else. */
bool packet_filter_is_connect(Bytes datagram);

typedef struct {
    const ENetPeer *sender;
    uint16_t max_ahead; /* how far a reliable packet may be ahead of the last one delivered */
    /* If this is set, it takes the fast channel's packets instead of ENet, up to the datagram's
     * first reliable packet. */
    void (*on_fast_packet)(void *context, Bytes packet);
    void *context;
} PacketFilter;

/* Rewrites the datagram in place. Returns its new size, which is 0 if no command is left. */
size_t packet_filter_apply(const PacketFilter *filter, uint8_t *datagram, size_t size);
