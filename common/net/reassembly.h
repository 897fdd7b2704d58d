/* Turns the decrypted packets of three channels back into one run of messages. A large message
 * comes in chunks on the bulk channel, and a `bulk` marker keeps its turn on the control channel.
 * An Inbox starts as all zeroes and owns its buffers. */
#pragma once

#include "common/codec/message.h"

typedef enum { REASSEMBLY_EMPTY, REASSEMBLY_MESSAGE, REASSEMBLY_MALFORMED } ReassemblyResult;

typedef struct {
    Route route;       /* the only one that may arrive */
    size_t bulk_limit; /* how many bytes of chunks may wait; 0 allows none */
    Buffer buffers[CHANNEL_COUNT];
    size_t read_offset[CHANNEL_COUNT];
    bool is_too_large;     /* what was malformed was a message over the bulk limit */
    uint32_t frames_added; /* in all; it wraps */
} Reassembly;

/* Gives false if the packet is malformed, or too much is waiting. */
bool reassembly_add(Reassembly *incoming, Channel channel, Bytes plain);

/* The message points into the inbox, until the next call of either function. */
ReassemblyResult reassembly_next(Reassembly *incoming, Message *message);
void reassembly_free(Reassembly *incoming);
