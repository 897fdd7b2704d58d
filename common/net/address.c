#include "common/net/address.h"

#include "common/base/buffer.h"
#include "common/net/default_route.h"
#include "protocol/protocol.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

bool address_parse(const char *host, uint16_t port, NetAddress *address) {
    NetAddress parsed = {.port = port, .is_ipv6 = strchr(host, ':') != NULL};
    if (uv_inet_pton(parsed.is_ipv6 ? AF_INET6 : AF_INET, host, parsed.ipv6) != 0) return false;
    *address = parsed;
    return true;
}

AddressList address_lookup(const char *host, uint16_t port) {
    AddressList list = {0};
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    if (getaddrinfo(host, NULL, &hints, &found) != 0) return list;
    for (const struct addrinfo *at = found; at && list.count < MAX_NAME_ADDRESSES;
         at = at->ai_next) {
        struct sockaddr_in entry;
        memcpy(&entry, at->ai_addr, sizeof entry);
        NetAddress address = {.ipv4 = entry.sin_addr.s_addr, .port = port};
        if (!address_list_has(&list, address)) list.items[list.count++] = address;
    }
    freeaddrinfo(found);
    return list;
}

bool address_list_has(const AddressList *list, NetAddress address) {
    for (size_t i = 0; i < list->count; i++)
        if (address_same_host(list->items[i], address)) return true;
    return false;
}

AddressText address_host(NetAddress address) {
    AddressText host = {0};
    uv_inet_ntop(address.is_ipv6 ? AF_INET6 : AF_INET, address.ipv6, host.text, sizeof host.text);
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

bool address_is_loopback(NetAddress address) {
    if (!address.is_ipv6) return ntohl(address.ipv4) >> 24 == 127;
    return memcmp(address.ipv6, &in6addr_loopback, sizeof address.ipv6) == 0;
}

typedef enum { OFF_ROUTE, ON_INTERFACE, ON_GATEWAYS_NETWORK, IS_ROUTES_SOURCE } RouteMatch;

static RouteMatch match_route(const uv_interface_address_t *interface, const DefaultRoute *route) {
    uint32_t address = interface->address.address4.sin_addr.s_addr;
    if (address == route->source) return IS_ROUTES_SOURCE;
    if (strcmp(interface->name, route->interface) != 0) return OFF_ROUTE;
    bool has_gateway = !((address ^ route->gateway) & interface->netmask.netmask4.sin_addr.s_addr);
    return has_gateway ? ON_GATEWAYS_NETWORK : ON_INTERFACE;
}

LocalNetworks local_networks(void) {
    LocalNetworks networks = {0};
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0) return networks;
    DefaultRoute route = default_route();
    for (int match = IS_ROUTES_SOURCE; match >= OFF_ROUTE; match--) {
        for (int i = 0; i < count && networks.count < MAX_NETWORKS; i++) {
            const uv_interface_address_t *interface = &interfaces[i];
            if (interface->is_internal || interface->address.address4.sin_family != AF_INET ||
                (int)match_route(interface, &route) != match)
                continue;
            networks.items[networks.count].address = interface->address.address4.sin_addr.s_addr;
            networks.items[networks.count++].mask = interface->netmask.netmask4.sin_addr.s_addr;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return networks;
}

bool address_is_local(const LocalNetworks *networks, NetAddress address) {
    /* The three private ranges, link-local, and the shared range that VPNs often use. */
    static const struct {
        uint32_t first, second, bits;
    } ranges[] = {{10, 0, 8}, {172, 16, 12}, {192, 168, 16}, {169, 254, 16}, {100, 64, 10}};
    for (size_t i = 0; i < COUNT_OF(ranges) && !address.is_ipv6; i++) {
        uint32_t start = ranges[i].first << 24 | ranges[i].second << 16;
        if ((ntohl(address.ipv4) ^ start) >> (32 - ranges[i].bits) == 0) return true;
    }
    for (size_t i = 0; i < networks->count && !address.is_ipv6; i++)
        if (!((address.ipv4 ^ networks->items[i].address) & networks->items[i].mask)) return true;
    return address_is_loopback(address);
}

LocalAddresses local_addresses(NetAddress bound) {
    bool is_any = !bound.is_ipv6 && bound.ipv4 == INADDR_ANY;
    LocalNetworks networks = is_any ? local_networks() : (LocalNetworks){0};
    LocalAddresses local = {.bound = bound, .read_ms = uv_hrtime() / 1000000};
    for (; local.count < networks.count && local.count < MAX_LOCAL_ADDRESSES; local.count++) {
        bound.ipv4 = networks.items[local.count].address;
        local.items[local.count] = address_text(bound);
    }
    if (local.count > 0) return local;
    if (is_any) bound.ipv4 = htonl(INADDR_LOOPBACK);
    local.items[local.count++] = address_text(bound);
    local.only_loopback = address_is_loopback(bound);
    return local;
}

void local_addresses_refresh(LocalAddresses *local) {
    if (uv_hrtime() / 1000000 - local->read_ms >= 1000) *local = local_addresses(local->bound);
}
