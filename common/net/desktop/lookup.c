/* Asks the system's resolver for the addresses of a name. common/net/address.h declares this. */
#include "common/net/address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <string.h>

static NetAddress read_entry(const struct addrinfo *entry, uint16_t port) {
    union {
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } found;
    bool is_ipv6 = entry->ai_family == AF_INET6;
    memcpy(&found, entry->ai_addr, is_ipv6 ? sizeof found.ipv6 : sizeof found.ipv4);
    return is_ipv6 ? address_from_ipv6(found.ipv6.sin6_addr.s6_addr, port)
                   : (NetAddress){.ipv4 = found.ipv4.sin_addr.s_addr, .port = port};
}

static void add_family(AddressList *list, const struct addrinfo *found, int family, uint16_t port) {
    for (; found && list->count < MAX_NAME_ADDRESSES; found = found->ai_next) {
        if (found->ai_family != family) continue;
        NetAddress address = read_entry(found, port);
        if (!address_list_has(list, address)) list->items[list->count++] = address;
    }
}

AddressList address_lookup(const char *host, uint16_t port) {
    AddressList list = {0};
    struct addrinfo hints = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM}, *found;
    if (getaddrinfo(host, NULL, &hints, &found) != 0) return list;
    add_family(&list, found, AF_INET, port);
    add_family(&list, found, AF_INET6, port);
    freeaddrinfo(found);
    return list;
}
