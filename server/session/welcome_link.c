#include "server/session/welcome_link.h"

#include "common/net/link.h"

#include <string.h>

/* A session knows only the network of an IPv6 address. No other host is on that of ::1. */
static bool is_loopback(const char *client_address) {
    NetAddress address;
    return address_parse(client_address, 0, &address) ? address_is_loopback(address)
                                                      : strcmp(client_address, "::/64") == 0;
}

void welcome_link_write(const char *public_url, const char *client_address, LocalAddresses *local,
                        Buffer *link) {
    if (public_url[0]) {
        link_write_server(public_url, link);
    } else if (is_loopback(client_address)) {
        local_addresses_refresh(local);
        if (!local->only_loopback) link_write_server(local->items[0].text, link);
    }
}
