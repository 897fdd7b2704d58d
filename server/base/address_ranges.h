/* A list of IP addresses and networks, such as "127.0.0.1, 10.0.0.0/8, ::1". It is a plain value,
 * and is empty when all zeroes. */
#pragma once

#include "common/base/error.h"
#include "common/net/address.h"

enum { MAX_ADDRESS_RANGES = 64 };

typedef struct {
    NetAddress address;
    uint32_t prefix_bits;
} AddressRange;

typedef struct {
    AddressRange items[MAX_ADDRESS_RANGES];
    size_t count;
} AddressRanges;

/* Commas or spaces separate the items. `localhost` stands for 127.0.0.1 and ::1, and `none` for
 * nothing. The error's message is the end of a sentence about the list. */
bool address_ranges_read(const char *text, AddressRanges *ranges, Error *err);

bool address_ranges_have(const AddressRanges *ranges, NetAddress address);
