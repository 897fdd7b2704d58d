/* This computer's own IPv4 addresses and networks. Plain values; addresses are in network order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_NETWORKS = 32, MAX_LOCAL_ADDRESSES = 4 };

typedef struct {
    struct {
        uint32_t address, mask;
    } items[MAX_NETWORKS];
    size_t count;
} LocalNetworks;

/* Those that are up, without loopback. */
LocalNetworks local_networks(void);

/* Whether an address is on one of the networks, or in a range that the internet does not route. */
bool address_is_local(const LocalNetworks *networks, uint32_t address);
bool address_is_loopback(uint32_t address);

typedef struct {
    char text[24]; /* as one would type it: without the default port */
} AddressText;

AddressText address_text(uint32_t address, uint16_t port);

/* Where a server that listens on `bound` can be reached. */
typedef struct {
    AddressText items[MAX_LOCAL_ADDRESSES];
    size_t count; /* at least 1 */
    bool only_loopback;
} LocalAddresses;

LocalAddresses local_addresses(uint32_t bound, uint16_t port);
