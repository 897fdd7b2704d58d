/* Merges the decrypted packets of the three channels into one sequence of messages. A large message
 * arrives in chunks on the bulk channel, and a `bulk` marker on the control channel gives its
 * position. A Reassembly starts as all zeroes and owns its buffers. */
#pragma once

#include "common/codec/message.h"

typedef enum { REASSEMBLY_EMPTY, REASSEMBLY_MESSAGE, REASSEMBLY_MALFORMED } ReassemblyResult;

typedef struct {
    Route route;           /* messages of any other route are malformed */
    size_t max_bulk_bytes; /* how much of large messages may be buffered; 0 allows none */
    Buffer buffers[CHANNEL_COUNT];
    size_t read_offset[CHANNEL_COUNT];
    bool is_too_large;     /* the error was a message over the bulk limit */
    uint32_t frames_added; /* a running total, which wraps */
} Reassembly;

/* Returns false if the packet is malformed, or too much is buffered. */
bool reassembly_add(Reassembly *incoming, Channel channel, Bytes plain);

/* The message points into the buffers, and is valid until the next call of either function. */
ReassemblyResult reassembly_next(Reassembly *incoming, Message *message);
void reassembly_free(Reassembly *incoming);
