#include "common/net/address.h"

#include "common/base/buffer.h"
#include "protocol/protocol.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

NetAddress address_from_ipv6(const uint8_t bytes[16], uint16_t port) {
    static const uint8_t mapped[12] = {[10] = 0xFF, [11] = 0xFF};
    NetAddress address = {.port = port, .is_ipv6 = memcmp(bytes, mapped, sizeof mapped) != 0};
    if (address.is_ipv6)
        memcpy(address.ipv6, bytes, sizeof address.ipv6);
    else
        memcpy(&address.ipv4, bytes + sizeof mapped, sizeof address.ipv4);
    return address;
}

bool address_parse(const char *host, uint16_t port, NetAddress *address) {
    NetAddress parsed = {.port = port, .is_ipv6 = strchr(host, ':') != NULL};
    if (inet_pton(parsed.is_ipv6 ? AF_INET6 : AF_INET, host, parsed.ipv6) != 1) return false;
    *address = parsed.is_ipv6 ? address_from_ipv6(parsed.ipv6, port) : parsed;
    return true;
}

bool address_list_has(const AddressList *list, NetAddress address) {
    for (size_t i = 0; i < list->count; i++)
        if (address_same_host(list->items[i], address)) return true;
    return false;
}

AddressText address_host(NetAddress address) {
    AddressText host = {0};
    inet_ntop(address.is_ipv6 ? AF_INET6 : AF_INET, address.ipv6, host.text, sizeof host.text);
    return host;
}

AddressText address_with_port(NetAddress address) {
    AddressText result;
    snprintf(result.text, sizeof result.text, address.is_ipv6 ? "[%.45s]:%u" : "%.45s:%u",
             address_host(address).text, address.port);
    return result;
}

AddressText address_text(NetAddress address) {
    return address.port == DEFAULT_PORT ? address_host(address) : address_with_port(address);
}

bool address_same_host(NetAddress a, NetAddress b) {
    return a.is_ipv6 == b.is_ipv6 &&
           (a.is_ipv6 ? memcmp(a.ipv6, b.ipv6, sizeof a.ipv6) == 0 : a.ipv4 == b.ipv4);
}

bool address_is_any(NetAddress address) {
    return address_same_host(address, (NetAddress){.ipv6 = {0}, .is_ipv6 = address.is_ipv6});
}

bool address_is_loopback(NetAddress address) {
    if (!address.is_ipv6) return ntohl(address.ipv4) >> 24 == 127;
    return address_same_host(address, (NetAddress){.ipv6 = {[15] = 1}, .is_ipv6 = true});
}

static bool is_local_ipv4(const LocalNetworks *networks, uint32_t address) {
    /* The three private ranges, link-local, and the shared range that VPNs often use. */
    static const struct {
        uint32_t first, second, bits;
    } ranges[] = {{10, 0, 8}, {172, 16, 12}, {192, 168, 16}, {169, 254, 16}, {100, 64, 10}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        uint32_t start = ranges[i].first << 24 | ranges[i].second << 16;
        if ((ntohl(address) ^ start) >> (32 - ranges[i].bits) == 0) return true;
    }
    for (size_t i = 0; i < networks->count; i++)
        if (!((address ^ networks->items[i].address) & networks->items[i].mask)) return true;
    return false;
}

static bool is_on_network(const Ipv6Network *network, const uint8_t *address) {
    for (size_t i = 0; i < sizeof network->mask; i++)
        if ((address[i] ^ network->address[i]) & network->mask[i]) return false;
    return true;
}

static bool is_local_ipv6(const LocalNetworks *networks, const uint8_t *address) {
    static const Ipv6Network unique_local = {{0xFC}, {0xFE}};
    static const Ipv6Network link_local = {{0xFE, 0x80}, {0xFF, 0xC0}};
    for (size_t i = 0; i < networks->ipv6_count; i++)
        if (is_on_network(&networks->ipv6[i], address)) return true;
    return is_on_network(&unique_local, address) || is_on_network(&link_local, address);
}

bool address_is_local(const LocalNetworks *networks, NetAddress address) {
    return address_is_loopback(address) ||
           (address.is_ipv6 ? is_local_ipv6(networks, address.ipv6)
                            : is_local_ipv4(networks, address.ipv4));
}
