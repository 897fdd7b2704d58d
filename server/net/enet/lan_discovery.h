/* Replies to clients that search the local network for servers. It never broadcasts, and never
 * replies to an internet address. A LanDiscovery is a plain value. */
#pragma once

#include "common/net/enet/udp_transport.h"
#include "server/lobby/server.h"

typedef struct {
    char name[MAX_NAME + 1];
    uint32_t instance; /* random; tells a client that two addresses are the same server */
    LocalNetworks networks;
    uint64_t networks_read_ms;
    TokenBucket replies;
} LanDiscovery;

LanDiscovery lan_discovery_init(const Settings *settings);

/* Takes the datagram that the host has just received, and ignores it unless it is a request. */
void lan_discovery_reply(LanDiscovery *discovery, const ENetHost *host, Bytes datagram,
                         const Server *server);
