/* One attempt to reach a server, on a socket of its own, so that it works whatever has become of
 * the last one's address. Whoever starts a dial ends it. */
#pragma once

#include "common/net/enet/transport.h"

typedef struct {
    ENetHost *host;
    const KeyPair *keys;
    Wire wire;
    bool was_crowded_out; /* the server had too many handshakes under way */
    bool connected;       /* the wire is attached */
    bool ended;           /* ENet has given up, or the server hung up */
    bool heard;           /* something authentic has arrived; the owner clears this */
    uint64_t progressed_ms;
} Dial;

/* Gives NULL if no socket can be had. */
Dial *dial_start(ENetAddress server, const KeyPair *keys);
void dial_end(Dial *dial);

/* Neither waits. Messages are then taken from `wire.link`. */
void dial_receive(Dial *dial);
void dial_send(Dial *dial);

bool dial_has_failed(const Dial *dial);
