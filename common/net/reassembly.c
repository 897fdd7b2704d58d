#include "common/net/reassembly.h"

/* Control messages are buffered only while the chunks of an earlier message are arriving. */
enum { MAX_BUFFERED_BYTES = 256 * 1024, KEPT_CAPACITY = 2048 };

static Bytes unread(const Reassembly *incoming, Channel channel) {
    return bytes_after(buffer_bytes(&incoming->buffers[channel]), incoming->read_offset[channel]);
}

/* This never moves more bytes than it drops, so reading a long backlog takes linear time. */
static void compact(Reassembly *incoming) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Buffer *buffer = &incoming->buffers[channel];
        if (incoming->read_offset[channel] < unread(incoming, channel).size) continue;
        if (incoming->read_offset[channel] > 0)
            buffer_drop_front(buffer, incoming->read_offset[channel]);
        if (buffer->size == 0 && buffer->capacity > KEPT_CAPACITY) buffer_free(buffer);
        incoming->read_offset[channel] = 0;
    }
}

bool reassembly_add(Reassembly *incoming, Channel channel, Bytes plain) {
    compact(incoming);
    Buffer *buffer = &incoming->buffers[channel];
    for (Bytes frames = plain; frames.size > 0;) {
        Message message;
        if (!message_read(&frames, &message)) return false;
        incoming->frames_added++;
        if (channel != CHANNEL_BULK || message.type == MSG_UNKNOWN) continue;
        if (message.type != MSG_CHUNK) return false;
        buffer_append(buffer, message.chunk.data);
    }
    if (channel != CHANNEL_BULK) buffer_append(buffer, plain);
    size_t limit = channel == CHANNEL_BULK ? incoming->max_bulk_bytes : MAX_BUFFERED_BYTES;
    bool fits = unread(incoming, channel).size <= limit;
    incoming->is_too_large = channel == CHANNEL_BULK && !fits;
    return !buffer->failed && fits;
}

/* Takes the next control message, or the large message that a `bulk` marker refers to. */
static ReassemblyResult take_in_order(Reassembly *incoming, Message *message, Channel *source) {
    Bytes frames = unread(incoming, CHANNEL_CONTROL);
    size_t before = frames.size;
    if (before == 0) return REASSEMBLY_EMPTY;
    if (!message_read(&frames, message)) return REASSEMBLY_MALFORMED;
    *source = message->type == MSG_BULK ? CHANNEL_BULK : CHANNEL_CONTROL;
    if (message->type == MSG_BULK) {
        Bytes frame = unread(incoming, CHANNEL_BULK);
        incoming->is_too_large = message->bulk.size > incoming->max_bulk_bytes;
        if (incoming->is_too_large) return REASSEMBLY_MALFORMED;
        if (message->bulk.size > frame.size) return REASSEMBLY_EMPTY;
        frame.size = message->bulk.size;
        incoming->read_offset[CHANNEL_BULK] += frame.size;
        if (!message_read(&frame, message) || frame.size > 0) return REASSEMBLY_MALFORMED;
    }
    incoming->read_offset[CHANNEL_CONTROL] += before - frames.size;
    return REASSEMBLY_MESSAGE;
}

static ReassemblyResult take_any(Reassembly *incoming, Message *message, Channel *source) {
    Bytes frames = unread(incoming, CHANNEL_FAST);
    size_t before = frames.size;
    if (before == 0) return take_in_order(incoming, message, source);
    *source = CHANNEL_FAST;
    bool read = message_read(&frames, message);
    incoming->read_offset[CHANNEL_FAST] += before - frames.size;
    return read ? REASSEMBLY_MESSAGE : REASSEMBLY_MALFORMED;
}

ReassemblyResult reassembly_next(Reassembly *incoming, Message *message) {
    for (;;) {
        Channel source = CHANNEL_CONTROL;
        ReassemblyResult result = take_any(incoming, message, &source);
        if (result == REASSEMBLY_EMPTY) compact(incoming);
        if (result != REASSEMBLY_MESSAGE) return result;
        if (message->type == MSG_UNKNOWN) continue;
        MessageInfo info = message_info(message->type);
        return info.route == incoming->route && info.channel == source ? result
                                                                       : REASSEMBLY_MALFORMED;
    }
}

void reassembly_free(Reassembly *incoming) {
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++)
        buffer_free(&incoming->buffers[channel]);
}
