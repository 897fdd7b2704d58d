/* Limits how often clients may ask a transport for a connection, from each address and in all.
 * Each transport has a ConnectRate of its own, so that datagrams with a forged address cannot use
 * up that address's WebSockets. It borrows the settings, and owns nothing. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/address.h"
#include "server/base/settings.h"

#include <sodium.h>

enum { ADDRESS_GROUPS = 1024 };

typedef struct {
    const Settings *settings;
    /* A keyed hash sorts addresses into groups, so that any number of them fit in fixed memory. */
    uint8_t secret[crypto_shorthash_KEYBYTES];
    TokenBucket group_requests[ADDRESS_GROUPS], all_requests;
} ConnectRate;

/* How many peers a transport may have. */
uint32_t connect_slot_count(const Settings *settings);

void connect_rate_init(ConnectRate *rate, const Settings *settings);
size_t connect_rate_group(const ConnectRate *rate, NetAddress address);

/* Returns whether a request from that group of addresses is within the limits. */
bool connect_rate_take(ConnectRate *rate, size_t group, uint64_t now_ms);
