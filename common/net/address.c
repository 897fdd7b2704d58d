#include "common/net/address.h"

#include "common/base/buffer.h"
#include "protocol/protocol.h"

#include <stdio.h>
#include <uv.h>

LocalNetworks local_networks(void) {
    LocalNetworks networks = {0};
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0) return networks;
    for (int i = 0; i < count && networks.count < MAX_NETWORKS; i++) {
        const uv_interface_address_t *interface = &interfaces[i];
        if (interface->is_internal || interface->address.address4.sin_family != AF_INET) continue;
        networks.items[networks.count].address = interface->address.address4.sin_addr.s_addr;
        networks.items[networks.count++].mask = interface->netmask.netmask4.sin_addr.s_addr;
    }
    uv_free_interface_addresses(interfaces, count);
    return networks;
}

bool address_is_loopback(uint32_t address) {
    return ntohl(address) >> 24 == 127;
}

bool address_is_local(const LocalNetworks *networks, uint32_t address) {
    /* The three private ranges, link-local, and the shared range that VPNs often use. */
    static const struct {
        uint32_t first, second, bits;
    } ranges[] = {{10, 0, 8}, {172, 16, 12}, {192, 168, 16}, {169, 254, 16}, {100, 64, 10}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        uint32_t start = ranges[i].first << 24 | ranges[i].second << 16;
        if ((ntohl(address) ^ start) >> (32 - ranges[i].bits) == 0) return true;
    }
    for (size_t i = 0; i < networks->count; i++)
        if (((address ^ networks->items[i].address) & networks->items[i].mask) == 0) return true;
    return address_is_loopback(address);
}

AddressText address_text(uint32_t address, uint16_t port) {
    char host[16] = "";
    uv_inet_ntop(AF_INET, &address, host, sizeof host);
    AddressText text;
    if (port == DEFAULT_PORT)
        snprintf(text.text, sizeof text.text, "%s", host);
    else
        snprintf(text.text, sizeof text.text, "%s:%u", host, port);
    return text;
}

LocalAddresses local_addresses(uint32_t bound, uint16_t port) {
    LocalAddresses own = {0};
    LocalNetworks networks = bound == INADDR_ANY ? local_networks() : (LocalNetworks){0};
    for (; own.count < networks.count && own.count < MAX_LOCAL_ADDRESSES; own.count++)
        own.items[own.count] = address_text(networks.items[own.count].address, port);
    if (own.count > 0) return own;
    uint32_t only = bound == INADDR_ANY ? htonl(INADDR_LOOPBACK) : bound;
    return (LocalAddresses){{address_text(only, port)}, 1, address_is_loopback(only)};
}
