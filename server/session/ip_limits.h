/* Limits and counters for each IP address, which are needed because anyone can make new keys.
 * One subscriber has a whole /64 of IPv6, so such a network counts as one address.
 * The Server owns the table, which starts as all zeroes. Times come from to_rate_clock_ms. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/address.h"
#include "common/net/keys.h"
#include "server/base/settings.h"

enum { IP_TABLE_BUCKETS = 512, SPARE_HANDSHAKES = 64 };

typedef struct IpState {
    char address[MAX_ADDRESS_TEXT]; /* from ip_limits_key */
    uint32_t refcount;              /* how many sessions point here */
    uint32_t connected;             /* how many of those sessions are connected */
    uint32_t away;                  /* how many have a place held; each sweep counts them again */
    size_t buffered_bytes;          /* counted by overload.c when uploads fill the memory */
    TokenBucket logins, server_guesses, room_guesses, code_guesses;
    struct IpState *next;
} IpState;

typedef struct {
    IpState *buckets[IP_TABLE_BUCKETS];
} IpTable;

/* What an address is limited and banned as: "10.0.0.1", or "2001:db8:1:2::/64". */
AddressText ip_limits_key(NetAddress address);

/* The hash of such a key, by which what an address has stored is counted. It is never 0. */
uint64_t ip_limits_hash(const char *key);

/* How many of an address's first bytes that takes in, and whether two addresses have one key. */
size_t ip_limits_prefix_size(NetAddress address);
bool ip_limits_are_shared(NetAddress a, NetAddress b);

/* Finds or creates an entry, which lasts until a sweep. Returns NULL when memory has run out. */
IpState *ip_limits_get(IpTable *table, NetAddress address);

/* Removes the entries that have no sessions and full buckets, and sets the others' `away` to 0. */
void ip_limits_sweep(IpTable *table, const Settings *settings, uint64_t rate_clock_ms);
void ip_limits_free(IpTable *table);

/* How many connections from one address may be waiting to log in. */
static inline uint32_t ip_limits_max_handshakes(const Settings *settings) {
    return settings->max_per_address + SPARE_HANDSHAKES;
}

bool ip_limits_take_login(IpState *ip, const Settings *settings, uint64_t rate_clock_ms,
                          Error *err);

/* A new login gets a full rate limit. So that this gains nothing, `debt_ms`, the time that a closed
 * connection's limit still needed to refill, is taken from the address's login tokens. */
void ip_limits_charge_debt(IpState *ip, const Settings *settings, uint64_t debt_ms,
                           uint64_t rate_clock_ms);

typedef enum { PASSWORD_RIGHT, PASSWORD_WRONG, PASSWORD_RATE_LIMITED } PasswordResult;

/* Only a wrong password takes a token. With none left, this sets `err` and checks nothing. */
PasswordResult ip_limits_check_password(TokenBucket *guesses, const PasswordDigest *password,
                                        Bytes offered, uint64_t rate_clock_ms, Error *err);

/* Whether the address has given so many wrong class codes that it may not try just any other. */
bool ip_limits_has_guessed_too_often(const IpState *ip, uint64_t rate_clock_ms);
void ip_limits_count_wrong_code(IpState *ip, uint64_t rate_clock_ms);
