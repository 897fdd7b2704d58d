#include "server/net/enet/connect_limiter.h"

#include "common/codec/message_cost.h"

#include <stdlib.h>

enum {
    HALF_OPEN_LIMIT_MS = 3000,
    /* Slots beyond the clients: to say "full", and for a class that all dials again at once. */
    SPARE_SLOTS = 160,
    SPARE_HANDSHAKES = 64, /* of one address, beyond the clients that it may have */
    SPARE_TO_REFUSE = 16,  /* slots beyond those, in which it can be told so */
    CONNECTS_PER_SECOND = 5000,
};

size_t connect_limiter_slot_count(const Settings *settings) {
    size_t slots = settings->max_clients + SPARE_SLOTS;
    return slots < ENET_PROTOCOL_MAXIMUM_PEER_ID ? slots : ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool connect_limiter_init(ConnectLimiter *limiter, ENetHost *host, const Settings *settings) {
    *limiter = (ConnectLimiter){host, settings, .slots = calloc(host->peerCount, sizeof(PeerSlot))};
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

static uint32_t max_handshakes(const ConnectLimiter *limiter) {
    return limiter->settings->max_per_address + SPARE_HANDSHAKES;
}

static bool take_request(ConnectLimiter *limiter, size_t group, uint64_t now_ms) {
    uint32_t speed = rate_limit_speedup(limiter->settings->tick_rate);
    Rate of_one = {max_handshakes(limiter) * speed, 2 * max_handshakes(limiter)};
    Rate of_all = {CONNECTS_PER_SECOND, (uint32_t)limiter->host->peerCount};
    return token_bucket_take(&limiter->group_requests[group], of_one, 1, now_ms) &&
           token_bucket_take(&limiter->all_requests, of_all, 1, now_ms);
}

static bool is_before_login(const ENetPeer *peer) {
    const Connection *connection = connection_of(peer);
    return peer->state != ENET_PEER_STATE_DISCONNECTED && !(connection && connection->session);
}

/* The oldest that waits in a group. One that has never answered goes before one that has. */
static ENetPeer *eviction_candidate(const ConnectLimiter *limiter, size_t group) {
    ENetPeer *weakest = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < limiter->host->peerCount; i++) {
        ENetPeer *peer = &limiter->host->peers[i];
        if (limiter->slots[i].group != group || !is_before_login(peer)) continue;
        uint64_t claim = limiter->slots[i].taken_ms + (peer->data ? UINT32_MAX : 0);
        if (claim >= least) continue;
        least = claim;
        weakest = peer;
    }
    return weakest;
}

bool connect_limiter_reserve_slot(ConnectLimiter *limiter, ENetAddress from, uint64_t now_ms,
                                  ENetPeer **victim) {
    size_t group = group_of(limiter, from.host), heaviest = group;
    /* A send to port 0 fails, and ENet then skips the peers after it. */
    if (from.port == 0 || !take_request(limiter, group, now_ms)) return false;
    uint16_t waiting[ADDRESS_GROUPS] = {0};
    ENetPeer *first_free = NULL;
    for (size_t i = 0; i < limiter->host->peerCount; i++) {
        ENetPeer *peer = &limiter->host->peers[i];
        if (!first_free && peer->state == ENET_PEER_STATE_DISCONNECTED) first_free = peer;
        if (is_before_login(peer) && ++waiting[limiter->slots[i].group] > waiting[heaviest])
            heaviest = limiter->slots[i].group;
    }
    if (waiting[group] >= max_handshakes(limiter) + SPARE_TO_REFUSE)
        *victim = eviction_candidate(limiter, group);
    else
        *victim = first_free ? NULL : eviction_candidate(limiter, heaviest);
    /* ENet takes the first slot that is free. */
    ENetPeer *taken = *victim && (!first_free || *victim < first_free) ? *victim : first_free;
    if (taken) limiter->slots[taken - limiter->host->peers] = (PeerSlot){now_ms, group};
    return taken != NULL;
}

bool connect_limiter_allows_handshake(const ConnectLimiter *limiter, const ENetPeer *peer) {
    uint32_t under_way = 0;
    for (const ENetPeer *other = limiter->host->peers;
         other < limiter->host->peers + limiter->host->peerCount; other++)
        under_way +=
            other->data && other->address.host == peer->address.host && is_before_login(other);
    return under_way < max_handshakes(limiter);
}

void connect_limiter_sweep(ConnectLimiter *limiter, uint64_t now_ms) {
    for (size_t i = 0; i < limiter->host->peerCount; i++)
        if (limiter->host->peers[i].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
            now_ms - limiter->slots[i].taken_ms > HALF_OPEN_LIMIT_MS)
            enet_peer_reset(&limiter->host->peers[i]);
}
