/* Reads an address as people type and paste it: HOST[:PORT], or ferry://HOST[:PORT][/ROOM].
 *
 * Numbers are always decimal. Letters, digits, dots, colons and slashes may be full-width, and
 * invisible characters are ignored. So are white space, quotes and brackets around the address or
 * its parts, `http://` before it, and a slash or a sentence's punctuation after it.
 *
 * The result is a plain value, except that `room` points into the text. */
#pragma once

#include "common/base/buffer.h"
#include "common/net/address.h"

typedef enum {
    ADDRESS_IS_USABLE,
    ADDRESS_IS_IPV6,
    ADDRESS_HAS_BAD_NUMBERS, /* the host is numeric, but is not four numbers from 0 to 255 */
    ADDRESS_IS_MALFORMED,
} AddressProblem;

typedef struct {
    AddressProblem problem;
    char host[254]; /* an IPv4 address in its usual form, or a name in lower case */
    char port[32];  /* what follows the colon, which the caller checks; empty if nothing does */
    bool is_invitation;
    Bytes room; /* as it was typed, with its escapes */
} TypedAddress;

TypedAddress typed_address_read(const char *text);

/* Reads a numeric IPv4 address with an optional port, which is 0 if there is none. `localhost` is
 * not one. Leaves `address` alone if the text is anything else. */
bool typed_address_read_ipv4(const char *text, NetAddress *address);
