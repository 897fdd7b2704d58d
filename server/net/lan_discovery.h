/* Answers programs that look for servers on the local network. It never speaks unasked, and never
 * to the internet. A Beacon is a plain value. */
#pragma once

#include "common/net/address.h"
#include "server/net/connection.h"

typedef struct {
    char name[MAX_NAME + 1];
    uint32_t instance;
    Networks networks;
    uint64_t networks_read_ms;
    Allowance answers;
} Beacon;

Beacon beacon_make(const Settings *settings);

/* For the datagram that the host has just received. Does nothing unless that is a search. */
void beacon_answer(Beacon *beacon, const ENetHost *host, Bytes datagram, const Lobby *lobby);
