#include "server/net/enet/connect_limiter.h"

#include "server/session/ip_limits.h"

enum {
    SWEEP_EVERY_MS = 250,
    HALF_OPEN_LIMIT_MS = 3000,
    SPARE_TO_REJECT = 16, /* slots in which an address is told that it has too many handshakes */
};

size_t connect_limiter_slot_count(const Settings *settings) {
    size_t slots = connect_slot_count(settings);
    return slots < ENET_PROTOCOL_MAXIMUM_PEER_ID ? slots : ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

void connect_limiter_init(ConnectLimiter *limiter, UdpTransport *udp, const Settings *settings) {
    *limiter = (ConnectLimiter){.udp = udp, .settings = settings};
    connect_rate_init(&limiter->rate, settings);
}

static bool is_taken(const UdpPeer *peer) {
    return peer->enet->state != ENET_PEER_STATE_DISCONNECTED;
}

static bool is_evictable(const UdpPeer *peer) {
    return !peer->base.is_logged_in && is_taken(peer);
}

/* The oldest evictable peer of a group. Half-open peers are chosen before connected ones. */
static UdpPeer *eviction_candidate(const UdpTransport *udp, size_t group) {
    UdpPeer *candidate = NULL;
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < udp->hosts.count; i++) {
        UdpHost *host = udp->hosts.items[i];
        for (UdpPeer *peer = host->peers; peer < host->peers + host->peer_count; peer++) {
            if (peer->address_group != group || !is_evictable(peer)) continue;
            uint64_t priority = peer->taken_ms + (peer->base.owner ? UINT32_MAX : 0);
            if (priority >= lowest) continue;
            lowest = priority;
            candidate = peer;
        }
    }
    return candidate;
}

static bool evict_from_group(const UdpTransport *udp, size_t group) {
    UdpPeer *victim = eviction_candidate(udp, group);
    if (!victim) return false;
    if (victim->base.owner) udp->listener->on_evict(udp->listener->context, &victim->base);
    enet_peer_reset(victim->enet);
    return true;
}

/* Returns whether `group` may have one more peer, after evicting another if that is needed. */
static bool make_space(const ConnectLimiter *limiter, size_t group) {
    const UdpTransport *udp = limiter->udp;
    uint16_t counts[ADDRESS_GROUPS] = {0};
    size_t taken = 0, largest = group;
    for (size_t i = 0; i < udp->hosts.count; i++) {
        const UdpHost *host = udp->hosts.items[i];
        for (const UdpPeer *peer = host->peers; peer < host->peers + host->peer_count; peer++) {
            taken += is_taken(peer);
            if (is_evictable(peer) && ++counts[peer->address_group] > counts[largest])
                largest = peer->address_group;
        }
    }
    if (counts[group] >= ip_limits_max_handshakes(limiter->settings) + SPARE_TO_REJECT)
        return evict_from_group(udp, group);
    return taken < connect_limiter_slot_count(limiter->settings) || evict_from_group(udp, largest);
}

bool connect_limiter_reserve_slot(ConnectLimiter *limiter, UdpHost *host, ENetAddress from,
                                  uint64_t now_ms) {
    size_t group = connect_rate_group(&limiter->rate, address_from_enet(from));
    /* A send to port 0 fails, and ENet then skips the peers after it. */
    if (from.port == 0 || !connect_rate_take(&limiter->rate, group, now_ms) ||
        !make_space(limiter, group))
        return false;
    /* ENet takes the first slot that is free. */
    for (UdpPeer *peer = host->peers; peer < host->peers + host->peer_count; peer++) {
        if (is_taken(peer)) continue;
        peer->taken_ms = now_ms;
        peer->address_group = group;
        return true;
    }
    return false;
}

void connect_limiter_sweep(ConnectLimiter *limiter, uint64_t now_ms) {
    if (now_ms - limiter->swept_ms < SWEEP_EVERY_MS) return;
    limiter->swept_ms = now_ms;
    for (size_t i = 0; i < limiter->udp->hosts.count; i++) {
        const UdpHost *host = limiter->udp->hosts.items[i];
        for (const UdpPeer *peer = host->peers; peer < host->peers + host->peer_count; peer++)
            if (peer->enet->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
                now_ms - peer->taken_ms > HALF_OPEN_LIMIT_MS)
                enet_peer_reset(peer->enet);
    }
}
