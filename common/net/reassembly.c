#include "common/net/reassembly.h"

/* Control messages wait only behind chunks that are still on their way. */
enum { MAX_BUFFERED_BYTES = 256 * 1024, KEPT_CAPACITY = 2048 };

static Bytes unread(const Reassembly *reassembly, Channel channel) {
    return bytes_after(buffer_bytes(&reassembly->buffers[channel]),
                       reassembly->read_offset[channel]);
}

/* Never moves more bytes than it drops, or taking a long backlog bit by bit would be quadratic. */
static void compact(Reassembly *reassembly) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Buffer *waiting = &reassembly->buffers[channel];
        if (reassembly->read_offset[channel] < unread(reassembly, channel).size) continue;
        if (reassembly->read_offset[channel] > 0)
            buffer_drop_front(waiting, reassembly->read_offset[channel]);
        if (waiting->size == 0 && waiting->capacity > KEPT_CAPACITY) buffer_free(waiting);
        reassembly->read_offset[channel] = 0;
    }
}

bool reassembly_add(Reassembly *reassembly, Channel channel, Bytes plain) {
    compact(reassembly);
    Buffer *waiting = &reassembly->buffers[channel];
    for (Bytes frames = plain; frames.size > 0;) {
        Message message;
        if (!message_read(&frames, &message)) return false;
        reassembly->frames_added++;
        if (channel != CHANNEL_BULK || message.type == MSG_UNKNOWN) continue;
        if (message.type != MSG_CHUNK) return false;
        buffer_append(waiting, message.chunk.data);
    }
    if (channel != CHANNEL_BULK) buffer_append(waiting, plain);
    size_t limit = channel == CHANNEL_BULK ? reassembly->bulk_limit : MAX_BUFFERED_BYTES;
    bool fits = unread(reassembly, channel).size <= limit;
    reassembly->is_too_large = channel == CHANNEL_BULK && !fits;
    return !waiting->failed && fits;
}

/* Takes the next message of the control channel, or the bulk one that it stands for. */
static ReassemblyResult take_in_order(Reassembly *reassembly, Message *message, Channel *source) {
    Bytes frames = unread(reassembly, CHANNEL_CONTROL);
    size_t before = frames.size;
    if (before == 0) return REASSEMBLY_EMPTY;
    if (!message_read(&frames, message)) return REASSEMBLY_MALFORMED;
    *source = message->type == MSG_BULK ? CHANNEL_BULK : CHANNEL_CONTROL;
    if (message->type == MSG_BULK) {
        Bytes frame = unread(reassembly, CHANNEL_BULK);
        reassembly->is_too_large = message->bulk.size > reassembly->bulk_limit;
        if (reassembly->is_too_large) return REASSEMBLY_MALFORMED;
        if (message->bulk.size > frame.size) return REASSEMBLY_EMPTY;
        frame.size = message->bulk.size;
        reassembly->read_offset[CHANNEL_BULK] += frame.size;
        if (!message_read(&frame, message) || frame.size > 0) return REASSEMBLY_MALFORMED;
    }
    reassembly->read_offset[CHANNEL_CONTROL] += before - frames.size;
    return REASSEMBLY_MESSAGE;
}

static ReassemblyResult take_any(Reassembly *reassembly, Message *message, Channel *source) {
    Bytes frames = unread(reassembly, CHANNEL_FAST);
    size_t before = frames.size;
    if (before == 0) return take_in_order(reassembly, message, source);
    *source = CHANNEL_FAST;
    bool read = message_read(&frames, message);
    reassembly->read_offset[CHANNEL_FAST] += before - frames.size;
    return read ? REASSEMBLY_MESSAGE : REASSEMBLY_MALFORMED;
}

ReassemblyResult reassembly_next(Reassembly *reassembly, Message *message) {
    for (;;) {
        Channel source = CHANNEL_CONTROL;
        ReassemblyResult result = take_any(reassembly, message, &source);
        if (result == REASSEMBLY_EMPTY) compact(reassembly);
        if (result != REASSEMBLY_MESSAGE) return result;
        if (message->type == MSG_UNKNOWN) continue;
        MessageInfo info = message_info(message->type);
        return info.route == reassembly->route && info.channel == source ? result
                                                                         : REASSEMBLY_MALFORMED;
    }
}

void reassembly_free(Reassembly *reassembly) {
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++)
        buffer_free(&reassembly->buffers[channel]);
}
