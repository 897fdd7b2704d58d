/* Turns the decrypted packets of three channels back into one run of messages. A large message
 * comes in chunks on the bulk channel, and a `bulk` marker keeps its turn on the control channel.
 * An Inbox starts as all zeroes and owns its buffers. */
#pragma once

#include "common/codec/message.h"

typedef enum { INBOX_EMPTY, INBOX_MESSAGE, INBOX_MALFORMED } InboxResult;

typedef struct {
    Route route;       /* the only one that may arrive */
    size_t bulk_limit; /* how many bytes of chunks may wait; 0 allows none */
    Buffer waiting[CHANNEL_COUNT];
    size_t taken[CHANNEL_COUNT];
    bool is_too_large;     /* what was malformed was a message over the bulk limit */
    uint32_t frames_added; /* in all; it wraps */
} Inbox;

/* Gives false if the packet is malformed, or too much is waiting. */
bool inbox_add(Inbox *inbox, Channel channel, Bytes plain);

/* The message points into the inbox, until the next call of either function. */
InboxResult inbox_next(Inbox *inbox, Message *message);
void inbox_free(Inbox *inbox);
