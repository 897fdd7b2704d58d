#include "server/session/ip_limits.h"

#include "common/math/hash.h"
#include "server/base/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A token of the login bucket is one millisecond of refill time for a connection's rate limit. */
enum { LOGIN_COST = 1000 };

static const Rate guess_rate = {.per_second = WRONG_PASSWORDS_PER_SECOND,
                                .burst = WRONG_PASSWORDS_BURST};

static const Rate code_rate = {.per_second = WRONG_CODES_PER_SECOND, .burst = WRONG_CODES_BURST};

static Rate login_rate(const Settings *settings) {
    uint32_t per_second = share_of(settings->max_per_address) * LOGIN_COST;
    return (Rate){.per_second = per_second, .burst = per_second * LOGINS_PER_SHARE};
}

size_t ip_limits_prefix_size(NetAddress address) {
    return address.is_ipv6 ? sizeof address.ipv6 / 2 : sizeof address.ipv4;
}

bool ip_limits_are_shared(NetAddress a, NetAddress b) {
    return a.is_ipv6 == b.is_ipv6 && memcmp(a.ipv6, b.ipv6, ip_limits_prefix_size(a)) == 0;
}

AddressText ip_limits_key(NetAddress address) {
    if (!address.is_ipv6) return address_host(address);
    size_t kept = ip_limits_prefix_size(address);
    memset(address.ipv6 + kept, 0, sizeof address.ipv6 - kept);
    AddressText key;
    snprintf(key.text, sizeof key.text, "%.45s/64", address_host(address).text);
    return key;
}

uint64_t ip_limits_hash(const char *key) {
    return hash_bytes(bytes_of_text(key)) | 1;
}

IpState *ip_limits_get(IpTable *table, NetAddress address) {
    AddressText host = ip_limits_key(address);
    IpState **link = &table->buckets[hash_bytes(bytes_of_text(host.text)) % IP_TABLE_BUCKETS];
    while (*link && strcmp((*link)->address, host.text) != 0) link = &(*link)->next;
    if (*link) return *link;
    *link = calloc(1, sizeof **link);
    if (*link) memcpy((*link)->address, host.text, sizeof host.text);
    return *link;
}

static bool is_unused(const IpState *ip, const Settings *settings, uint64_t rate_clock_ms) {
    return ip->refcount == 0 &&
           token_bucket_is_full(&ip->logins, login_rate(settings), rate_clock_ms) &&
           token_bucket_is_full(&ip->server_guesses, guess_rate, rate_clock_ms) &&
           token_bucket_is_full(&ip->room_guesses, guess_rate, rate_clock_ms) &&
           token_bucket_is_full(&ip->code_guesses, code_rate, rate_clock_ms);
}

static void remove_entry(IpState **link) {
    IpState *ip = *link;
    *link = ip->next;
    free(ip);
}

void ip_limits_sweep(IpTable *table, const Settings *settings, uint64_t rate_clock_ms) {
    for (size_t i = 0; i < IP_TABLE_BUCKETS; i++) {
        for (IpState **link = &table->buckets[i]; *link;) {
            (*link)->away = 0;
            if (is_unused(*link, settings, rate_clock_ms))
                remove_entry(link);
            else
                link = &(*link)->next;
        }
    }
}

void ip_limits_free(IpTable *table) {
    for (size_t i = 0; i < IP_TABLE_BUCKETS; i++)
        while (table->buckets[i]) remove_entry(&table->buckets[i]);
}

bool ip_limits_take_login(IpState *ip, const Settings *settings, uint64_t rate_clock_ms,
                          Error *err) {
    return token_bucket_take(&ip->logins, login_rate(settings), LOGIN_COST, rate_clock_ms) ||
           error_set(err, REASON_RATE_LIMITED,
                     "There have been too many logins from your address. Try again in a moment.");
}

void ip_limits_charge_debt(IpState *ip, const Settings *settings, uint64_t debt_ms,
                           uint64_t rate_clock_ms) {
    token_bucket_charge(&ip->logins, login_rate(settings),
                        debt_ms < UINT32_MAX ? (uint32_t)debt_ms : UINT32_MAX, rate_clock_ms);
}

PasswordResult ip_limits_check_password(TokenBucket *guesses, const PasswordDigest *password,
                                        Bytes offered, uint64_t rate_clock_ms, Error *err) {
    /* An empty password is free, because clients first try that to learn whether one is needed. */
    if (offered.size == 0) return PASSWORD_WRONG;
    if (token_bucket_wait_ms(guesses, guess_rate, 1, rate_clock_ms) > 0) {
        error_set(err, REASON_RATE_LIMITED,
                  "Too many wrong passwords have come from your address, so this one was not "
                  "checked. Try again in a few seconds.");
        return PASSWORD_RATE_LIMITED;
    }
    if (password_matches(password, offered)) return PASSWORD_RIGHT;
    token_bucket_charge(guesses, guess_rate, 1, rate_clock_ms);
    return PASSWORD_WRONG;
}

bool ip_limits_has_guessed_too_often(const IpState *ip, uint64_t rate_clock_ms) {
    return token_bucket_wait_ms(&ip->code_guesses, code_rate, 1, rate_clock_ms) > 0;
}

void ip_limits_count_wrong_code(IpState *ip, uint64_t rate_clock_ms) {
    token_bucket_charge(&ip->code_guesses, code_rate, 1, rate_clock_ms);
}
