#include "common/net/reassembly.h"

/* Control messages wait only behind chunks that are still on their way. */
enum { HELD_BACK_LIMIT = 256 * 1024, KEPT_CAPACITY = 2048 };

static Bytes unread(const Inbox *inbox, Channel channel) {
    return bytes_after(buffer_bytes(&inbox->waiting[channel]), inbox->taken[channel]);
}

/* Never moves more bytes than it drops, or taking a long backlog bit by bit would be quadratic. */
static void drop_taken(Inbox *inbox) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Buffer *waiting = &inbox->waiting[channel];
        if (inbox->taken[channel] < unread(inbox, channel).size) continue;
        if (inbox->taken[channel] > 0) buffer_drop_front(waiting, inbox->taken[channel]);
        if (waiting->size == 0 && waiting->capacity > KEPT_CAPACITY) buffer_free(waiting);
        inbox->taken[channel] = 0;
    }
}

bool inbox_add(Inbox *inbox, Channel channel, Bytes plain) {
    drop_taken(inbox);
    Buffer *waiting = &inbox->waiting[channel];
    for (Bytes frames = plain; frames.size > 0;) {
        Message message;
        if (!message_read(&frames, &message)) return false;
        inbox->frames_added++;
        if (channel != CHANNEL_BULK || message.type == MSG_UNKNOWN) continue;
        if (message.type != MSG_CHUNK) return false;
        buffer_append(waiting, message.chunk.data);
    }
    if (channel != CHANNEL_BULK) buffer_append(waiting, plain);
    size_t limit = channel == CHANNEL_BULK ? inbox->bulk_limit : HELD_BACK_LIMIT;
    bool fits = unread(inbox, channel).size <= limit;
    inbox->is_too_large = channel == CHANNEL_BULK && !fits;
    return !waiting->failed && fits;
}

/* Takes the next message of the control channel, or the bulk one that it stands for. */
static InboxResult take_in_order(Inbox *inbox, Message *message, Channel *came_by) {
    Bytes frames = unread(inbox, CHANNEL_CONTROL);
    size_t before = frames.size;
    if (before == 0) return INBOX_EMPTY;
    if (!message_read(&frames, message)) return INBOX_MALFORMED;
    *came_by = message->type == MSG_BULK ? CHANNEL_BULK : CHANNEL_CONTROL;
    if (message->type == MSG_BULK) {
        Bytes frame = unread(inbox, CHANNEL_BULK);
        inbox->is_too_large = message->bulk.size > inbox->bulk_limit;
        if (inbox->is_too_large) return INBOX_MALFORMED;
        if (message->bulk.size > frame.size) return INBOX_EMPTY;
        frame.size = message->bulk.size;
        inbox->taken[CHANNEL_BULK] += frame.size;
        if (!message_read(&frame, message) || frame.size > 0) return INBOX_MALFORMED;
    }
    inbox->taken[CHANNEL_CONTROL] += before - frames.size;
    return INBOX_MESSAGE;
}

static InboxResult take_any(Inbox *inbox, Message *message, Channel *came_by) {
    Bytes frames = unread(inbox, CHANNEL_FAST);
    size_t before = frames.size;
    if (before == 0) return take_in_order(inbox, message, came_by);
    *came_by = CHANNEL_FAST;
    bool read = message_read(&frames, message);
    inbox->taken[CHANNEL_FAST] += before - frames.size;
    return read ? INBOX_MESSAGE : INBOX_MALFORMED;
}

InboxResult inbox_next(Inbox *inbox, Message *message) {
    for (;;) {
        Channel came_by = CHANNEL_CONTROL;
        InboxResult result = take_any(inbox, message, &came_by);
        if (result == INBOX_EMPTY) drop_taken(inbox);
        if (result != INBOX_MESSAGE) return result;
        if (message->type == MSG_UNKNOWN) continue;
        MessageInfo info = message_info(message->type);
        return info.route == inbox->route && info.channel == came_by ? result : INBOX_MALFORMED;
    }
}

void inbox_free(Inbox *inbox) {
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++)
        buffer_free(&inbox->waiting[channel]);
}
