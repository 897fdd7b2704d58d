#include "server/net/enet/connect_limiter.h"

#include "common/codec/message_cost.h"
#include "server/session/ip_limits.h"

enum {
    SWEEP_EVERY_MS = 250,
    HALF_OPEN_LIMIT_MS = 3000,
    /* Slots beyond max_clients, to answer "full" and for clients that all reconnect at once. */
    SPARE_SLOTS = 160,
    SPARE_TO_REJECT = 16, /* slots in which an address is told that it has too many handshakes */
    CONNECTS_PER_SECOND = 5000,
};

typedef struct PeerSlot {
    uint64_t taken_ms;
    size_t group;
} PeerSlot;

size_t connect_limiter_slot_count(const Settings *settings) {
    size_t slots = settings->max_clients + SPARE_SLOTS;
    return slots < ENET_PROTOCOL_MAXIMUM_PEER_ID ? slots : ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool connect_limiter_init(ConnectLimiter *limiter, UdpTransport *udp, const Settings *settings) {
    *limiter =
        (ConnectLimiter){udp, settings, .slots = calloc(udp->host->peerCount, sizeof(PeerSlot))};
    crypto_shorthash_keygen(limiter->secret);
    return limiter->slots != NULL;
}

void connect_limiter_free(ConnectLimiter *limiter) {
    free(limiter->slots);
}

static size_t group_of(const ConnectLimiter *limiter, uint32_t address) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&address, sizeof address, limiter->secret);
    return (size_t)(hash[0] | hash[1] << 8) % ADDRESS_GROUPS;
}

static bool take_request(ConnectLimiter *limiter, size_t group, uint64_t now_ms) {
    uint32_t handshakes = ip_limits_max_handshakes(limiter->settings);
    Rate of_group = {handshakes * rate_limit_speedup(limiter->settings->tick_rate), 2 * handshakes};
    Rate of_all = {CONNECTS_PER_SECOND, (uint32_t)limiter->udp->host->peerCount};
    return token_bucket_take(&limiter->group_requests[group], of_group, 1, now_ms) &&
           token_bucket_take(&limiter->all_requests, of_all, 1, now_ms);
}

static bool is_evictable(const UdpPeer *peer) {
    return !peer->base.is_logged_in && peer->enet->state != ENET_PEER_STATE_DISCONNECTED;
}

/* The oldest evictable peer of a group. Half-open peers are chosen before connected ones. */
static UdpPeer *eviction_candidate(const ConnectLimiter *limiter, size_t group) {
    UdpPeer *candidate = NULL;
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < limiter->udp->host->peerCount; i++) {
        UdpPeer *peer = &limiter->udp->peers[i];
        if (limiter->slots[i].group != group || !is_evictable(peer)) continue;
        uint64_t priority = limiter->slots[i].taken_ms + (peer->base.owner ? UINT32_MAX : 0);
        if (priority >= lowest) continue;
        lowest = priority;
        candidate = peer;
    }
    return candidate;
}

bool connect_limiter_reserve_slot(ConnectLimiter *limiter, ENetAddress from, uint64_t now_ms) {
    UdpTransport *udp = limiter->udp;
    size_t group = group_of(limiter, from.host), largest = group;
    /* A send to port 0 fails, and ENet then skips the peers after it. */
    if (from.port == 0 || !take_request(limiter, group, now_ms)) return false;
    uint16_t counts[ADDRESS_GROUPS] = {0};
    UdpPeer *first_free = NULL, *victim = NULL;
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        UdpPeer *peer = &udp->peers[i];
        if (!first_free && peer->enet->state == ENET_PEER_STATE_DISCONNECTED) first_free = peer;
        if (is_evictable(peer) && ++counts[limiter->slots[i].group] > counts[largest])
            largest = limiter->slots[i].group;
    }
    if (counts[group] >= ip_limits_max_handshakes(limiter->settings) + SPARE_TO_REJECT)
        victim = eviction_candidate(limiter, group);
    else if (!first_free)
        victim = eviction_candidate(limiter, largest);
    if (victim && victim->base.owner)
        udp->listener->on_evict(udp->listener->context, &victim->base);
    if (victim) enet_peer_reset(victim->enet);
    /* ENet takes the first slot that is free. */
    UdpPeer *taken = victim && (!first_free || victim < first_free) ? victim : first_free;
    if (taken) limiter->slots[taken - udp->peers] = (PeerSlot){now_ms, group};
    return taken != NULL;
}

void connect_limiter_sweep(ConnectLimiter *limiter, uint64_t now_ms) {
    if (now_ms - limiter->swept_ms < SWEEP_EVERY_MS) return;
    limiter->swept_ms = now_ms;
    ENetHost *host = limiter->udp->host;
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
            now_ms - limiter->slots[i].taken_ms > HALF_OPEN_LIMIT_MS)
            enet_peer_reset(&host->peers[i]);
}
