#include "client/core/net/send_queue.h"

#include "common/codec/message_cost.h"

static const Rate rate = {.per_second = PACED_POINTS_PER_SECOND, .burst = MOST_PACED_POINTS};

static bool take_turn(Pacer *pacer, const Message *message, uint64_t now_ms) {
    if (message->type == MSG_UPLOAD && pacer->uploading) return false;
    if (!allowance_take(&pacer->points, rate, pace_cost(message), now_ms)) return false;
    if (message->type == MSG_COMMAND && pacer->has_just_uploaded)
        pacer->uploading = message->command.number;
    pacer->has_just_uploaded = message->type == MSG_UPLOAD;
    return true;
}

void pacer_send(Pacer *pacer, Link *link, uint64_t now_ms) {
    Bytes all = buffer_bytes(&pacer->queue), rest = all;
    size_t due = 0;
    Message message;
    while (rest.size > 0 && message_read(&rest, &message) && take_turn(pacer, &message, now_ms))
        due = all.size - rest.size;
    if (due == 0) return;
    link_send_frames(link, (Bytes){all.data, due});
    if (due == all.size)
        buffer_free(&pacer->queue);
    else
        buffer_drop_front(&pacer->queue, due);
}

void pacer_reset(Pacer *pacer) {
    buffer_free(&pacer->queue);
    *pacer = (Pacer){0};
}
