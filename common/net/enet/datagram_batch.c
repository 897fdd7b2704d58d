#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "common/net/enet/datagram_batch.h"

#include "common/base/prefetch.h"
#include "common/net/cipher.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>

/* Only a datagram with a reliable command needs the rest of ENet's header, which is the time. */
enum { HEADER_SIZE = offsetof(ENetProtocolHeader, sentTime) };
_Static_assert(HEADER_SIZE + sizeof(ENetProtocolSendUnreliable) + MAX_PACKET <= WIRE_MTU,
               "every packet fits in a datagram");

/* The arguments of sendmmsg and recvmmsg. */
typedef struct {
    struct mmsghdr headers[DATAGRAMS_PER_BATCH];
    struct sockaddr_in addresses[DATAGRAMS_PER_BATCH];
    struct iovec contents[DATAGRAMS_PER_BATCH];
} SocketMessages;

static void set_message(SocketMessages *messages, size_t index, void *bytes, size_t size) {
    messages->contents[index] = (struct iovec){bytes, size};
    messages->headers[index].msg_hdr = (struct msghdr){.msg_name = &messages->addresses[index],
                                                       .msg_namelen = sizeof *messages->addresses,
                                                       .msg_iov = &messages->contents[index],
                                                       .msg_iovlen = 1};
}

/* ---- Sending ---- */

/* Returns the last datagram, if it is the peer's and has room for one more command. */
static QueuedDatagram *datagram_with_room(SendBatch *batch, const ENetPeer *peer, size_t size) {
    if (batch->last_peer != peer) return NULL;
    QueuedDatagram *last = &batch->datagrams.items[batch->datagrams.count - 1];
    bool has_room =
        last->size + size <= WIRE_MTU && last->packet_count < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS;
    return has_room ? last : NULL;
}

bool send_batch_add(SendBatch *batch, ENetPeer *peer, Bytes packet) {
    ENetChannel *channel = &peer->channels[CHANNEL_FAST];
    if (channel->outgoingUnreliableSequenceNumber == UINT16_MAX) return false;
    uint16_t sequence = (uint16_t)(channel->outgoingUnreliableSequenceNumber + 1);
    struct {
        uint16_t header;
        ENetProtocolSendUnreliable command;
    } start = {
        htons((uint16_t)(peer->outgoingPeerID | peer->outgoingSessionID
                                                    << ENET_PROTOCOL_HEADER_SESSION_SHIFT)),
        {{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, CHANNEL_FAST,
          htons(channel->outgoingReliableSequenceNumber)},
         htons(sequence),
         htons((uint16_t)packet.size)},
    };
    _Static_assert(sizeof start == HEADER_SIZE + sizeof start.command, "there is no padding");
    QueuedDatagram *shared = datagram_with_room(batch, peer, sizeof start.command + packet.size);
    size_t before = batch->bytes.size;
    buffer_append(&batch->bytes, bytes_after((Bytes){(const uint8_t *)&start, sizeof start},
                                             shared ? HEADER_SIZE : 0));
    buffer_append(&batch->bytes, packet);
    QueuedDatagram added = {peer->address, (uint16_t)(batch->bytes.size - before), 1};
    if (batch->bytes.failed || (!shared && !LIST_PUSH(batch->datagrams, added))) {
        buffer_truncate(&batch->bytes, before);
        return false;
    }
    if (shared) {
        shared->size += added.size;
        shared->packet_count++;
    }
    batch->last_peer = peer;
    channel->outgoingUnreliableSequenceNumber = sequence;
    return true;
}

/* sendmmsg stops at the first datagram that fails, and reports the error only if it was first. */
static void send_messages(SocketMessages *messages, size_t count, ENetSocket socket,
                          Traffic *sent) {
    for (size_t next = 0; next < count;) {
        int result = sendmmsg(socket, &messages->headers[next], (unsigned)(count - next), 0);
        if (result <= 0) next++;
        for (; result > 0; result--) {
            sent->datagrams++;
            sent->bytes += messages->headers[next++].msg_len;
        }
    }
}

void send_batch_flush(SendBatch *batch, ENetSocket socket, Traffic *sent) {
    SocketMessages messages;
    size_t count = 0, offset = 0;
    for (size_t i = 0; i < batch->datagrams.count; i++) {
        const QueuedDatagram *datagram = &batch->datagrams.items[i];
        messages.addresses[count] = (struct sockaddr_in){.sin_family = AF_INET,
                                                         .sin_port = htons(datagram->to.port),
                                                         .sin_addr = {datagram->to.host}};
        set_message(&messages, count++, batch->bytes.data + offset, datagram->size);
        offset += datagram->size;
        if (count < DATAGRAMS_PER_BATCH && i + 1 < batch->datagrams.count) continue;
        send_messages(&messages, count, socket, sent);
        count = 0;
    }
    buffer_clear(&batch->bytes);
    batch->datagrams.count = 0;
    batch->last_peer = NULL;
}

void send_batch_free(SendBatch *batch) {
    buffer_free(&batch->bytes);
    free(batch->datagrams.items);
}

/* ---- Receiving ---- */

struct ReceiveBatch {
    SocketMessages messages;
    /* The padding keeps the datagrams from competing for the same place in the CPU's cache. */
    uint8_t space[DATAGRAMS_PER_BATCH][ENET_PROTOCOL_MAXIMUM_MTU + CACHE_LINE];
};

ReceiveBatch *receive_batch_create(void) {
    ReceiveBatch *batch = malloc(sizeof *batch);
    for (size_t i = 0; batch && i < DATAGRAMS_PER_BATCH; i++)
        set_message(&batch->messages, i, batch->space[i], ENET_PROTOCOL_MAXIMUM_MTU);
    return batch;
}

size_t receive_batch_read(ReceiveBatch *batch, ENetSocket socket,
                          ReceivedDatagram datagrams[DATAGRAMS_PER_BATCH]) {
    SocketMessages *messages = &batch->messages;
    int count = recvmmsg(socket, messages->headers, DATAGRAMS_PER_BATCH, MSG_DONTWAIT, NULL);
    for (int i = 0; i < count; i++) {
        const struct mmsghdr *header = &messages->headers[i];
        const struct sockaddr_in *from = &messages->addresses[i];
        datagrams[i] = (ReceivedDatagram){
            .data = batch->space[i],
            .size = header->msg_hdr.msg_flags & MSG_TRUNC ? 0 : header->msg_len,
            .from = {from->sin_addr.s_addr, ntohs(from->sin_port)},
        };
    }
    return count > 0 ? (size_t)count : 0;
}
