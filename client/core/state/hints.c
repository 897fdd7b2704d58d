#include "client/core/state/hints.h"

#include "common/game/undo.h"
#include "common/text/i18n.h"

/* The window looks up and draws each position in every frame. A real game keeps half as many. */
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

bool client_hints_next_position(const Scene *scene, Bytes *path, void *state) {
    Stream all = stream_reader(*path);
    Bytes bytes = {0};
    stream_bytes(&all, &bytes, MAX_VIEW);
    if (!stream_ok(&all)) return false;
    *path = all.input;
    Stream view = stream_reader(bytes);
    scene_stream_view(scene, state, &view);
    return stream_ok(&view);
}

void describe_hint(const Scene *scene, const Hint *hint, Buffer *out) {
    Message move;
    if (hint->undos > 0) {
        buffer_printf(out,
                      ngettext("Undo %u move. From there, a win costs %u more.",
                               "Undo %u moves. From there, a win costs %u more.", hint->undos),
                      hint->undos, hint->cost_left);
    } else if (client_hints_read_move(scene, &hint->move, &move)) {
        scene->kind->text->describe_hint(scene->spec, &move, out);
        buffer_append_text(out, _("."));
        if (hint->cost_left > 0) add_sentence(out, _("A win costs %u more."), hint->cost_left);
    }
}

static void describe_first_mistake(const Scene *scene, const Review *review, Buffer *out) {
    Message played, better;
    if (!client_hints_read_move(scene, &review->played, &played) ||
        !client_hints_read_move(scene, &review->better, &better)) {
        add_sentence(out, _("It had gone astray by move %u."), review->first_mistake);
        return;
    }
    Buffer made = {0}, best = {0};
    scene->kind->text->describe_action(scene->spec, &played, &made);
    scene->kind->text->describe_action(scene->spec, &better, &best);
    add_sentence(out, _("Move %u was the first to go astray: it %s, where a best solution %s."),
                 review->first_mistake, buffer_text(&made), buffer_text(&best));
    buffer_free(&made);
    buffer_free(&best);
}

void describe_review(const Scene *scene, const Review *review, Status status, Buffer *out) {
    if (!review->is_solvable)
        buffer_append_text(out, _("This puzzle has no solution."));
    else if (status != STATUS_WON)
        buffer_printf(out,
                      review->first_mistake
                          ? _("The best possible cost is %u.")
                          : _("The best possible cost is %u. No move went astray."),
                      review->best_cost);
    else if (review->cost == review->best_cost)
        buffer_printf(out, _("That cost %u, which is the best possible."), review->cost);
    else
        buffer_printf(out, _("That cost %u, and the best possible is %u."), review->cost,
                      review->best_cost);
    if (review->first_mistake) describe_first_mistake(scene, review, out);
}
