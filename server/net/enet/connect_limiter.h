/* Deals out ENet's slots to those who have not yet logged in. One datagram is enough to hold a
 * slot, so each address may ask only so often, and when slots run out the address that is holding
 * the most gives one up. The gateway owns one Porter, which borrows the host. */
#pragma once

#include "common/base/token_bucket.h"
#include "server/net/connection.h"

#include <sodium.h>

enum { ADDRESS_GROUPS = 1024 };

typedef struct {
    uint64_t taken_ms;
    size_t group;
} PeerSlot;

typedef struct {
    ENetHost *host;
    const Settings *settings;
    PeerSlot *slots; /* one for each of the host's peers */
    /* Addresses fall into groups by a secret hash, so that any number of them fit. */
    uint8_t secret[crypto_shorthash_KEYBYTES];
    TokenBucket group_requests[ADDRESS_GROUPS], all_requests;
} ConnectLimiter;

/* How many slots the host is to have. */
size_t connect_limiter_slot_count(const Settings *settings);

/* Gives false when memory has run out. */
bool connect_limiter_init(ConnectLimiter *limiter, ENetHost *host, const Settings *settings);
void connect_limiter_free(ConnectLimiter *limiter);

/* Whether a request for a connection is to be heard. If so, it sets `victim` to a peer that the
 * caller must first remove, or to NULL. */
bool connect_limiter_reserve_slot(ConnectLimiter *limiter, ENetAddress from, uint64_t now_ms,
                                  ENetPeer **victim);

/* For a peer that has just connected: whether its address may begin one more handshake. */
bool connect_limiter_allows_handshake(const ConnectLimiter *limiter, const ENetPeer *peer);

/* Frees the slots of those who asked and then said no more. ENet would hold them for half a minute.
 */
void connect_limiter_sweep(ConnectLimiter *limiter, uint64_t now_ms);
