/* IP addresses, and the networks that this computer is on. All the types are plain values.
 * The functions that ask the system (address_lookup and those named local_) are in the folder
 * `desktop`, and a browser has none of them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_ADDRESS_TEXT = 56, MAX_NETWORKS = 32, MAX_LOCAL_ADDRESSES = 4, MAX_NAME_ADDRESSES = 16 };

/* An IPv4 or IPv6 address with a port. All zeroes is 0.0.0.0:0. */
typedef struct {
    union { /* in network byte order */
        uint32_t ipv4;
        uint8_t ipv6[16];
    };
    uint16_t port;
    bool is_ipv6;
} NetAddress;

typedef struct {
    char text[MAX_ADDRESS_TEXT];
} AddressText;

/* Reads a numeric address that has no port, as a program writes it. Leaves `address` alone if the
 * text is not one. typed_address.h reads what people write. */
bool address_parse(const char *host, uint16_t port, NetAddress *address);

/* An IPv4 address in its IPv6 form, ::ffff:10.0.0.1, becomes IPv4, here and in address_parse. */
NetAddress address_from_ipv6(const uint8_t bytes[16], uint16_t port);

typedef struct {
    NetAddress items[MAX_NAME_ADDRESSES];
    size_t count;
} AddressList;

/* Returns the addresses of a host in the order to try them, which is IPv4 first, or none if the
 * lookup fails. It may block, and may be called from any thread. */
AddressList address_lookup(const char *host, uint16_t port);

/* Ports are not compared. */
bool address_list_has(const AddressList *list, NetAddress address);

/* "10.0.0.1" or "fe80::1". This is the form in which addresses are stored and banned. */
AddressText address_host(NetAddress address);
/* "10.0.0.1:7458" or "[fe80::1]:7458". */
AddressText address_with_port(NetAddress address);
/* The form that a player types, which has the port only if it is not the default. */
AddressText address_text(NetAddress address);

bool address_same_host(NetAddress a, NetAddress b);
bool address_is_loopback(NetAddress address);
/* 0.0.0.0 or ::, which a server binds to listen on every address. */
bool address_is_any(NetAddress address);

typedef struct {
    uint8_t address[16], mask[16];
} Ipv6Network;

typedef struct {
    struct {
        uint32_t address, mask; /* in network byte order */
    } items[MAX_NETWORKS];
    size_t count;
    Ipv6Network ipv6[MAX_NETWORKS];
    size_t ipv6_count;
} LocalNetworks;

/* The networks of the interfaces that are up, without loopback. The first of IPv4 has the address
 * that the default route uses, which is the likeliest to work for others. */
LocalNetworks local_networks(void);

/* Whether an address is on one of those networks, or in a private or loopback range. */
bool address_is_local(const LocalNetworks *networks, NetAddress address);

typedef struct {
    AddressText items[MAX_LOCAL_ADDRESSES];
    size_t count; /* at least 1 */
    bool only_loopback;
    NetAddress bound;
    uint64_t read_ms;
} LocalAddresses;

/* The addresses at which a server that listens on `bound` can be reached. One that listens on
 * :: serves both families, and its IPv4 addresses come first. */
LocalAddresses local_addresses(NetAddress bound);

/* Reads them again if a second has passed, since a laptop may change networks. */
void local_addresses_refresh(LocalAddresses *local);
