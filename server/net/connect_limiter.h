/* Deals out ENet's slots to those who have not yet logged in. One datagram is enough to hold a
 * slot, so each address may ask only so often, and when slots run out the address that is holding
 * the most gives one up. The gateway owns one Porter, which borrows the host. */
#pragma once

#include "common/base/token_bucket.h"
#include "server/net/connection.h"

#include <sodium.h>

enum { PORTER_GROUPS = 1024 };

typedef struct {
    uint64_t taken_ms;
    size_t group;
} Slot;

typedef struct {
    ENetHost *host;
    const Settings *settings;
    Slot *slots; /* one for each of the host's peers */
    /* Addresses fall into groups by a secret hash, so that any number of them fit. */
    uint8_t secret[crypto_shorthash_KEYBYTES];
    Allowance asked_by_group[PORTER_GROUPS], asked_by_all;
} Porter;

/* How many slots the host is to have. */
size_t porter_slots(const Settings *settings);

/* Gives false when memory has run out. */
bool porter_open(Porter *porter, ENetHost *host, const Settings *settings);
void porter_close(Porter *porter);

/* Whether a request for a connection is to be heard. If so, it sets `victim` to a peer that the
 * caller must first remove, or to NULL. */
bool porter_hears(Porter *porter, ENetAddress from, uint64_t now_ms, ENetPeer **victim);

/* For a peer that has just connected: whether its address may begin one more handshake. */
bool porter_allows_handshake(const Porter *porter, const ENetPeer *peer);

/* Frees the slots of those who asked and then said no more. ENet would hold them for half a minute.
 */
void porter_sweep(Porter *porter, uint64_t now_ms);
