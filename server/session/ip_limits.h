/* What the server remembers of each address, since keys cost nothing and addresses do. The lobby
 * owns the Origins, which start as all zeroes. Times are those of rate_limit_time_ms. */
#pragma once

#include "common/base/token_bucket.h"
#include "common/net/address.h"
#include "common/net/keys.h"
#include "server/base/settings.h"

enum { IP_TABLE_BUCKETS = 512, SPARE_HANDSHAKES = 64 };

typedef struct IpState {
    char address[MAX_ADDRESS_TEXT];
    uint32_t refcount;     /* that point here, and so keep it from being forgotten */
    uint32_t connected;    /* of those */
    uint32_t away;         /* counted afresh by each sweep of the sessions */
    size_t buffered_bytes; /* likewise, when uploads fill the memory */
    TokenBucket logins, server_guesses, room_guesses;
    struct IpState *next;
} IpState;

typedef struct {
    IpState *buckets[IP_TABLE_BUCKETS];
} IpTable;

/* Makes it if there is none, and gives NULL when memory has run out. It lasts until a sweep. */
IpState *ip_limits_get(IpTable *table, NetAddress address);

/* Forgets those that have nothing to remember, and sets the others' `away` to 0. */
void ip_limits_sweep(IpTable *table, const Settings *settings, uint64_t now_ms);
void ip_limits_free(IpTable *table);

/* How many connections from one address may be waiting to log in. */
static inline uint32_t ip_limits_max_handshakes(const Settings *settings) {
    return settings->max_per_address + SPARE_HANDSHAKES;
}

bool ip_limits_take_login(IpState *ip, const Settings *settings, uint64_t now_ms, Error *err);

/* A connection has ended that needed so long to fill its allowances again. Its address pays for
 * that, so nothing is gained by logging in afresh. */
void ip_limits_charge_debt(IpState *ip, const Settings *settings, uint64_t debt_ms,
                           uint64_t now_ms);

typedef enum { PASSWORD_RIGHT, PASSWORD_WRONG, PASSWORD_RATE_LIMITED } PasswordResult;

/* Only a wrong guess costs anything. After too many, none is looked at, and `err` is filled in. */
PasswordResult ip_limits_check_password(TokenBucket *guesses, const PasswordDigest *password,
                                        Bytes offered, uint64_t now_ms, Error *err);
