#include "server/session/connect_rate.h"

#include "common/codec/message_cost.h"
#include "server/session/ip_limits.h"

enum {
    /* Slots beyond max_clients, to answer "full" and for clients that all reconnect at once. */
    SPARE_SLOTS = 160,
    CONNECTS_PER_SECOND = 5000,
};

uint32_t connect_slot_count(const Settings *settings) {
    return settings->max_clients + SPARE_SLOTS;
}

void connect_rate_init(ConnectRate *rate, const Settings *settings) {
    *rate = (ConnectRate){.settings = settings};
    crypto_shorthash_keygen(rate->secret);
}

size_t connect_rate_group(const ConnectRate *rate, NetAddress address) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, address.ipv6, ip_limits_prefix_size(address), rate->secret);
    return (size_t)(hash[0] | hash[1] << 8) % ADDRESS_GROUPS;
}

bool connect_rate_take(ConnectRate *rate, size_t group, uint64_t now_ms) {
    uint32_t handshakes = ip_limits_max_handshakes(rate->settings);
    Rate of_group = {handshakes * rate_limit_speedup(rate->settings->tick_rate), 2 * handshakes};
    Rate of_all = {CONNECTS_PER_SECOND, connect_slot_count(rate->settings)};
    return token_bucket_take(&rate->group_requests[group], of_group, 1, now_ms) &&
           token_bucket_take(&rate->all_requests, of_all, 1, now_ms);
}
