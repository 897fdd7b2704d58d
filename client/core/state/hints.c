#include "client/core/state/hints.h"

#include "common/game/undo.h"

/* The window draws the whole path in every frame. This limit is twice what a server sends. */
enum { MAX_PATH_LENGTH = 2 * MAX_UNDO_TURNS };

static Buffer copy_of(Bytes bytes) {
    Buffer copy = {0};
    buffer_append(&copy, bytes);
    return copy;
}

static void free_review(Review *review) {
    buffer_free(&review->played);
    buffer_free(&review->better);
}

static bool is_too_long(Bytes path) {
    Stream all = stream_reader(path);
    for (size_t count = 0; count < MAX_PATH_LENGTH && all.input.size > 0; count++)
        stream_bytes(&all, &(Bytes){0}, MAX_VIEW);
    return all.input.size > 0;
}

bool client_hints_apply(ClientHints *hints, const Message *message) {
    if (message->type == MSG_HINT_REPLY) {
        buffer_free(&hints->hint.move);
        hints->hint = (Hint){true, message->advice.undos, message->advice.cost_left,
                             copy_of(message->advice.move)};
    } else if (message->type == MSG_REVIEW_REPLY) {
        free_review(&hints->review);
        hints->review = (Review){
            .is_known = true,
            .is_solvable = message->appraisal.solvable,
            .cost = message->appraisal.cost,
            .best_cost = message->appraisal.best_cost,
            .first_mistake = message->appraisal.astray,
            .played = copy_of(message->appraisal.played),
            .better = copy_of(message->appraisal.better),
        };
    } else {
        if (is_too_long(message->trail.views)) return false;
        buffer_free(&hints->path);
        hints->path = copy_of(message->trail.views);
    }
    return true;
}

void client_hints_clear(ClientHints *hints) {
    buffer_free(&hints->hint.move);
    free_review(&hints->review);
    buffer_free(&hints->path);
    *hints = (ClientHints){0};
}

bool client_hints_read_move(const Scene *scene, const Buffer *move, Message *action) {
    Bytes frame = buffer_bytes(move);
    Error err;
    return frame.size > 0 && message_read(&frame, action) &&
           scene->kind->check_action(scene->spec, action, &err);
}
