/* Answers programs that look for servers on the local network. It never speaks unasked, and never
 * to the internet. A Beacon is a plain value. */
#pragma once

#include "common/net/address.h"
#include "server/net/connection.h"

typedef struct {
    char name[MAX_NAME + 1];
    uint32_t instance;
    LocalNetworks networks;
    uint64_t networks_read_ms;
    TokenBucket answers;
} LanDiscovery;

LanDiscovery lan_discovery_init(const Settings *settings);

/* For the datagram that the host has just received. Does nothing unless that is a search. */
void lan_discovery_reply(LanDiscovery *discovery, const ENetHost *host, Bytes datagram,
                         const Server *server);
