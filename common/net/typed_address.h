/* Reads an address as people type and paste it: HOST[:PORT], ferry://HOST[:PORT][/ROOM], or a
 * link, http://HOST[:PORT][/PATH]. An IPv6 host needs its brackets only before a port.
 *
 * Numbers are always decimal. Letters, digits, dots, colons and slashes may be full-width, and
 * invisible characters are ignored. So are white space, quotes and brackets around the address or
 * its parts, and a slash or a sentence's punctuation after it.
 *
 * The result is a plain value, except that `path` points into the text. */
#pragma once

#include "common/base/buffer.h"
#include "common/net/address.h"

typedef enum {
    ADDRESS_IS_USABLE,
    ADDRESS_HAS_BAD_NUMBERS, /* the host is numeric, but is not four numbers from 0 to 255 */
    ADDRESS_HAS_BAD_IPV6,    /* the host has several colons, but is not an IPv6 address */
    ADDRESS_IS_MALFORMED,
} AddressProblem;

typedef enum { SCHEME_NONE, SCHEME_FERRY, SCHEME_HTTP, SCHEME_HTTPS } AddressScheme;

typedef struct {
    AddressProblem problem;
    AddressScheme scheme;
    char host[254]; /* an IP address in its usual form and without brackets, or a lower-case name */
    char port[32];  /* what follows the colon, which the caller checks; empty if nothing does */
    bool is_ipv6;
    bool is_invitation; /* it is more than an address: it begins ferry://, or has a path */
    Bytes path;         /* what follows the first slash, as it was typed, with any query */
} TypedAddress;

TypedAddress typed_address_read(const char *text);

/* Appends a link's path, with plain slashes and letters up to its last part. That part may be a
 * name, so it stays as it was typed, as does the query. */
void typed_address_write_path(const TypedAddress *address, Buffer *out);

/* Reads a numeric address with an optional port, which is 0 if there is none. `localhost` is not
 * one. Leaves `address` alone if the text is anything else. */
bool typed_address_read_numeric(const char *text, NetAddress *address);
