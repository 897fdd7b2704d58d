#include "client/core/net/server_addresses.h"

#include <string.h>

enum { ROUND_MS = 1000 };

/* A server prints 0.0.0.0 or :: as its address, which means this computer. No reply comes from it.
 */
static void set_known(ServerAddresses *addresses, const AddressList *list) {
    addresses->known = *list;
    for (size_t i = 0; i < list->count; i++)
        if (address_is_any(list->items[i]))
            address_parse("127.0.0.1", addresses->port, &addresses->known.items[i]);
}

bool server_addresses_init(ServerAddresses *addresses, const ServerUrl *url) {
    *addresses = (ServerAddresses){.port = url->port};
    AddressList numeric = {.count = 1};
    if (address_parse(url->host, url->port, &numeric.items[0])) {
        set_known(addresses, &numeric);
        return true;
    }
    memcpy(addresses->name, url->host, sizeof addresses->name);
    addresses->lookup = dns_lookup_start(addresses->name, addresses->port);
    return addresses->lookup != NULL;
}

void server_addresses_free(ServerAddresses *addresses) {
    dns_lookup_release(addresses->lookup);
    addresses->lookup = NULL;
}

void server_addresses_update(ServerAddresses *addresses) {
    AddressList found;
    /* Name servers shuffle their answers, so a new list in mid-round could skip an address. */
    if (!addresses->lookup || addresses->next > 0 || !dns_lookup_poll(addresses->lookup, &found))
        return;
    dns_lookup_release(addresses->lookup);
    addresses->lookup = NULL;
    if (found.count > 0) set_known(addresses, &found);
}

/* Returns the count of the known addresses if none from `start` on is left to try. */
static size_t next_to_try(const ServerAddresses *addresses, size_t start) {
    const AddressList *known = &addresses->known;
    while (start < known->count && address_list_has(&addresses->rejected, known->items[start]))
        start++;
    return start;
}

bool server_addresses_take_due(ServerAddresses *addresses, uint64_t now_ms, bool is_reconnecting,
                               NetAddress *address) {
    bool starts_round = addresses->next == 0;
    if (addresses->tried_ms && (now_ms - addresses->tried_ms < NEXT_ADDRESS_MS ||
                                (starts_round && now_ms - addresses->round_ms < ROUND_MS)))
        return false;
    size_t index = next_to_try(addresses, addresses->next);
    addresses->next = index + 1 < addresses->known.count ? index + 1 : 0;
    if (index == addresses->known.count) return false;
    addresses->tried_ms = now_ms;
    if (starts_round) addresses->round_ms = now_ms;
    if (starts_round && is_reconnecting && addresses->name[0] && !addresses->lookup)
        addresses->lookup = dns_lookup_start(addresses->name, addresses->port);
    *address = addresses->known.items[index];
    return true;
}

void server_addresses_accept(ServerAddresses *addresses, NetAddress address) {
    addresses->rejected.count = addresses->next = 0;
    NetAddress *known = addresses->known.items;
    for (size_t i = 1; i < addresses->known.count; i++) {
        if (!address_same_host(known[i], address)) continue;
        known[i] = known[0];
        known[0] = address;
    }
}

void server_addresses_reject(ServerAddresses *addresses, NetAddress address) {
    AddressList *rejected = &addresses->rejected;
    if (rejected->count < MAX_NAME_ADDRESSES && !address_list_has(rejected, address))
        rejected->items[rejected->count++] = address;
}

bool server_addresses_all_rejected(const ServerAddresses *addresses) {
    return !addresses->lookup && next_to_try(addresses, 0) == addresses->known.count;
}
