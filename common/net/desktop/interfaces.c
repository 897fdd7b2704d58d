/* Reads this computer's networks and addresses. common/net/address.h declares these functions. */
#include "common/net/address.h"
#include "common/net/desktop/default_route.h"

#include <string.h>
#include <uv.h>

typedef enum { OFF_ROUTE, ON_INTERFACE, ON_GATEWAYS_NETWORK, IS_ROUTES_SOURCE } RouteMatch;

static RouteMatch match_route(const uv_interface_address_t *interface, const DefaultRoute *route) {
    uint32_t address = interface->address.address4.sin_addr.s_addr;
    if (address == route->source) return IS_ROUTES_SOURCE;
    if (strcmp(interface->name, route->interface) != 0) return OFF_ROUTE;
    bool has_gateway = !((address ^ route->gateway) & interface->netmask.netmask4.sin_addr.s_addr);
    return has_gateway ? ON_GATEWAYS_NETWORK : ON_INTERFACE;
}

/* A link-local address is of no use to others without the name of their own interface. */
static void add_ipv6_network(LocalNetworks *networks, const uv_interface_address_t *interface) {
    const struct sockaddr_in6 *address = &interface->address.address6;
    if (interface->is_internal || address->sin6_family != AF_INET6 ||
        IN6_IS_ADDR_LINKLOCAL(&address->sin6_addr) || networks->ipv6_count == MAX_NETWORKS)
        return;
    Ipv6Network *network = &networks->ipv6[networks->ipv6_count++];
    memcpy(network->address, &address->sin6_addr, sizeof network->address);
    memcpy(network->mask, &interface->netmask.netmask6.sin6_addr, sizeof network->mask);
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
    for (int i = 0; i < count; i++) add_ipv6_network(&networks, &interfaces[i]);
    uv_free_interface_addresses(interfaces, count);
    return networks;
}

static void add_address(LocalAddresses *local, NetAddress address) {
    if (local->count < MAX_LOCAL_ADDRESSES) local->items[local->count++] = address_text(address);
}

LocalAddresses local_addresses(NetAddress bound) {
    bool is_any = address_is_any(bound);
    LocalNetworks networks = is_any ? local_networks() : (LocalNetworks){0};
    LocalAddresses local = {.bound = bound, .read_ms = uv_hrtime() / 1000000};
    for (size_t i = 0; i < networks.count; i++)
        add_address(&local, (NetAddress){.ipv4 = networks.items[i].address, .port = bound.port});
    for (size_t i = 0; bound.is_ipv6 && i < networks.ipv6_count; i++)
        add_address(&local, address_from_ipv6(networks.ipv6[i].address, bound.port));
    if (local.count > 0) return local;
    if (is_any) bound = (NetAddress){.ipv4 = htonl(INADDR_LOOPBACK), .port = bound.port};
    add_address(&local, bound);
    local.only_loopback = address_is_loopback(bound);
    return local;
}

void local_addresses_refresh(LocalAddresses *local) {
    if (uv_hrtime() / 1000000 - local->read_ms >= 1000) *local = local_addresses(local->bound);
}
