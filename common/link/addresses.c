#include "common/link/addresses.h"

#include "protocol/protocol.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static void add(OwnAddresses *own, const char *host, uint16_t port) {
    if (own->count == MOST_OWN_ADDRESSES) return;
    char *text = own->texts[own->count++];
    if (port == DEFAULT_PORT)
        snprintf(text, sizeof own->texts[0], "%s", host);
    else
        snprintf(text, sizeof own->texts[0], "%s:%u", host, port);
}

OwnAddresses own_addresses(const char *bound, uint16_t port) {
    OwnAddresses own = {0};
    bool is_everywhere = strcmp(bound, "0.0.0.0") == 0;
    uv_interface_address_t *interfaces;
    int count;
    if (is_everywhere && uv_interface_addresses(&interfaces, &count) == 0) {
        for (int i = 0; i < count; i++) {
            const struct sockaddr_in *address = &interfaces[i].address.address4;
            char host[16];
            if (!interfaces[i].is_internal && address->sin_family == AF_INET &&
                uv_ip4_name(address, host, sizeof host) == 0)
                add(&own, host, port);
        }
        uv_free_interface_addresses(interfaces, count);
    }
    if (own.count == 0) add(&own, is_everywhere ? "127.0.0.1" : bound, port);
    own.only_loopback = strncmp(own.texts[0], "127.", 4) == 0;
    return own;
}
