/* The addresses of one server, and when to try each. They are tried in rounds, about one round a
 * second. A name is looked up on a thread, at first and again in each round of reconnecting, so
 * nothing here blocks. A ServerAddresses owns its lookup. */
#pragma once

#include "client/core/net/url.h"
#include "client/core/os/os_posix.h"

enum { NEXT_ADDRESS_MS = 250 }; /* how long an address has before the next is tried as well */

typedef struct {
    char name[sizeof(ServerUrl){0}.host]; /* empty if the user gave a numeric address */
    uint16_t port;
    DnsLookup *lookup;    /* NULL unless one is running */
    AddressList known;    /* empty until a lookup has succeeded */
    AddressList rejected; /* where the wrong server answered */
    size_t next;          /* the index in `known` of this round's next address, or 0 */
    uint64_t round_ms, tried_ms;
} ServerAddresses;

/* Returns false when memory has run out. Freeing a second time does nothing. */
bool server_addresses_init(ServerAddresses *addresses, const ServerUrl *url);
void server_addresses_free(ServerAddresses *addresses);

/* Takes the result of a lookup that has finished. If it failed, the earlier addresses stay. */
void server_addresses_update(ServerAddresses *addresses);

/* Returns whether it is time to try an address, and if so sets `address`. */
bool server_addresses_take_due(ServerAddresses *addresses, uint64_t now_ms, bool is_reconnecting,
                               NetAddress *address);

/* The right server has answered here. The next round starts with it, and nothing is rejected. */
void server_addresses_accept(ServerAddresses *addresses, NetAddress address);

/* The wrong server has answered here, so it is not tried again. */
void server_addresses_reject(ServerAddresses *addresses, NetAddress address);

/* Whether no address is left to try, and no lookup is running that could bring one. */
bool server_addresses_all_rejected(const ServerAddresses *addresses);
