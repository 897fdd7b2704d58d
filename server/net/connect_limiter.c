#include "server/net/connect_limiter.h"

#include "common/codec/message_cost.h"

#include <stdlib.h>

enum {
    HALF_OPEN_LIMIT_MS = 3000,
    /* Slots beyond the clients: to say "full", and for a class that all dials again at once. */
    SPARE_SLOTS = 160,
    SPARE_HANDSHAKES = 64, /* of one address, beyond the clients that it may have */
    SPARE_TO_REFUSE = 16,  /* slots beyond those, in which it can be told so */
    REQUESTS_A_SECOND = 5000,
};

size_t porter_slots(const Settings *settings) {
    size_t slots = settings->max_clients + SPARE_SLOTS;
    return slots < ENET_PROTOCOL_MAXIMUM_PEER_ID ? slots : ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool porter_open(Porter *porter, ENetHost *host, const Settings *settings) {
    *porter = (Porter){host, settings, .slots = calloc(host->peerCount, sizeof(Slot))};
    crypto_shorthash_keygen(porter->secret);
    return porter->slots != NULL;
}

void porter_close(Porter *porter) {
    free(porter->slots);
}

static size_t group_of(const Porter *porter, uint32_t address) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&address, sizeof address, porter->secret);
    return (size_t)(hash[0] | hash[1] << 8) % PORTER_GROUPS;
}

static uint32_t most_handshakes(const Porter *porter) {
    return porter->settings->max_per_address + SPARE_HANDSHAKES;
}

static bool may_ask(Porter *porter, size_t group, uint64_t now_ms) {
    uint32_t speed = pace_speed(porter->settings->tick_rate);
    Rate of_one = {most_handshakes(porter) * speed, 2 * most_handshakes(porter)};
    Rate of_all = {REQUESTS_A_SECOND, (uint32_t)porter->host->peerCount};
    return allowance_take(&porter->asked_by_group[group], of_one, 1, now_ms) &&
           allowance_take(&porter->asked_by_all, of_all, 1, now_ms);
}

static bool is_waiting(const ENetPeer *peer) {
    const Connection *connection = connection_of(peer);
    return peer->state != ENET_PEER_STATE_DISCONNECTED && !(connection && connection->session);
}

/* The oldest that waits in a group. One that has never answered goes before one that has. */
static ENetPeer *weakest_in(const Porter *porter, size_t group) {
    ENetPeer *weakest = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < porter->host->peerCount; i++) {
        ENetPeer *peer = &porter->host->peers[i];
        if (porter->slots[i].group != group || !is_waiting(peer)) continue;
        uint64_t claim = porter->slots[i].taken_ms + (peer->data ? UINT32_MAX : 0);
        if (claim >= least) continue;
        least = claim;
        weakest = peer;
    }
    return weakest;
}

bool porter_hears(Porter *porter, ENetAddress from, uint64_t now_ms, ENetPeer **victim) {
    size_t group = group_of(porter, from.host), heaviest = group;
    /* A send to port 0 fails, and ENet then skips the peers after it. */
    if (from.port == 0 || !may_ask(porter, group, now_ms)) return false;
    uint16_t waiting[PORTER_GROUPS] = {0};
    ENetPeer *first_free = NULL;
    for (size_t i = 0; i < porter->host->peerCount; i++) {
        ENetPeer *peer = &porter->host->peers[i];
        if (!first_free && peer->state == ENET_PEER_STATE_DISCONNECTED) first_free = peer;
        if (is_waiting(peer) && ++waiting[porter->slots[i].group] > waiting[heaviest])
            heaviest = porter->slots[i].group;
    }
    if (waiting[group] >= most_handshakes(porter) + SPARE_TO_REFUSE)
        *victim = weakest_in(porter, group);
    else
        *victim = first_free ? NULL : weakest_in(porter, heaviest);
    /* ENet takes the first slot that is free. */
    ENetPeer *taken = *victim && (!first_free || *victim < first_free) ? *victim : first_free;
    if (taken) porter->slots[taken - porter->host->peers] = (Slot){now_ms, group};
    return taken != NULL;
}

bool porter_allows_handshake(const Porter *porter, const ENetPeer *peer) {
    uint32_t under_way = 0;
    for (const ENetPeer *other = porter->host->peers;
         other < porter->host->peers + porter->host->peerCount; other++)
        under_way += other->data && other->address.host == peer->address.host && is_waiting(other);
    return under_way < most_handshakes(porter);
}

void porter_sweep(Porter *porter, uint64_t now_ms) {
    for (size_t i = 0; i < porter->host->peerCount; i++)
        if (porter->host->peers[i].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
            now_ms - porter->slots[i].taken_ms > HALF_OPEN_LIMIT_MS)
            enet_peer_reset(&porter->host->peers[i]);
}
