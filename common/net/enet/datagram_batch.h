/* Sends and receives many datagrams in one system call, where ENet would make a call for each. The
 * fast channel's packets are written in ENet's own format, so the other end cannot tell the
 * difference. Both kinds of batch own their memory, and borrow the socket. */
#pragma once

#include "common/base/buffer.h"
#include "common/net/transport.h"

#include <enet/enet.h>

enum { DATAGRAMS_PER_BATCH = 64 };

typedef struct {
    ENetAddress to;
    uint16_t size, packet_count;
} QueuedDatagram;

/* It starts as all zeroes, and keeps its memory from one flush to the next. */
typedef struct {
    Buffer bytes; /* the datagrams, one after the other */
    LIST_OF(QueuedDatagram) datagrams;
    const ENetPeer *last_peer;
} SendBatch;

/* Queues an unreliable packet, of at most MAX_PACKET bytes, for a connected peer that has Ferry's
 * channels and MTU. Returns false if ENet must send it instead: memory has run out, or the sequence
 * number is used up, and only a reliable packet can reset it. */
bool send_batch_add(SendBatch *batch, ENetPeer *peer, Bytes packet);

/* Sends and empties the batch, and adds what was sent to `sent`. A datagram that the system refuses
 * is lost, and does not affect the others. */
void send_batch_flush(SendBatch *batch, ENetSocket socket, Traffic *sent);
void send_batch_free(SendBatch *batch);

typedef struct {
    uint8_t *data;
    size_t size; /* 0 if the datagram was too large for ENet */
    ENetAddress from;
} ReceivedDatagram;

typedef struct ReceiveBatch ReceiveBatch;

/* Returns NULL when memory has run out. Release it with free(). */
ReceiveBatch *receive_batch_create(void);

/* Reads the waiting datagrams, and returns how many there are. Their bytes are valid until the next
 * call. */
size_t receive_batch_read(ReceiveBatch *batch, ENetSocket socket,
                          ReceivedDatagram datagrams[DATAGRAMS_PER_BATCH]);
