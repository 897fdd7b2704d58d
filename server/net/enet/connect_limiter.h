/* Limits how ENet's peer slots are given to clients that have not logged in. One datagram is enough
 * to occupy a slot, so each address may ask only so often, and when the slots run out the address
 * that occupies the most loses one. The limits cover all of the transport's hosts together. The
 * limiter borrows the transport and the settings, and owns nothing. */
#pragma once

#include "common/net/enet/udp_transport.h"
#include "server/session/connect_rate.h"

typedef struct {
    UdpTransport *udp;
    const Settings *settings;
    ConnectRate rate;
    uint64_t swept_ms;
} ConnectLimiter;

/* How many peers there may be. Each host needs this many slots, since all may come to one. */
size_t connect_limiter_slot_count(const Settings *settings);

void connect_limiter_init(ConnectLimiter *limiter, UdpTransport *udp, const Settings *settings);

/* Returns whether the request to connect that `host` has just read may go on to ENet. It may evict
 * a peer to free a slot. */
bool connect_limiter_reserve_slot(ConnectLimiter *limiter, UdpHost *host, ENetAddress from,
                                  uint64_t now_ms);

/* Frees the slots of half-open connections, which ENet would keep for half a minute. */
void connect_limiter_sweep(ConnectLimiter *limiter, uint64_t now_ms);
