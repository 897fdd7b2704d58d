#include "client/core/net/send_queue.h"

#include "common/codec/message_cost.h"

static const Rate rate = {.per_second = PACED_POINTS_PER_SECOND, .burst = PACED_POINTS_BURST};

static bool may_send(SendQueue *queue, const Message *message, uint64_t rate_clock_ms) {
    if (message->type == MSG_UPLOAD && queue->upload_command) return false;
    if (!token_bucket_take(&queue->points, rate, message_cost(message), rate_clock_ms))
        return false;
    if (message->type == MSG_COMMAND && queue->has_just_uploaded)
        queue->upload_command = message->command.number;
    queue->has_just_uploaded = message->type == MSG_UPLOAD;
    return true;
}

void send_queue_flush(SendQueue *queue, SecureLink *link, uint64_t rate_clock_ms) {
    Bytes all = buffer_bytes(&queue->frames), rest = all;
    size_t due = 0;
    Message message;
    while (rest.size > 0 && message_read(&rest, &message) &&
           may_send(queue, &message, rate_clock_ms))
        due = all.size - rest.size;
    if (due == 0) return;
    secure_link_send_frames(link, (Bytes){all.data, due});
    if (due == all.size)
        buffer_free(&queue->frames);
    else
        buffer_drop_front(&queue->frames, due);
}

void send_queue_reset(SendQueue *queue) {
    buffer_free(&queue->frames);
    *queue = (SendQueue){0};
}
