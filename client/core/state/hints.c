#include "client/core/state/hints.h"

#include "common/game/undo.h"
#include "common/text/i18n.h"

/* Each position is looked up and drawn in every frame. A game keeps only half as many. */
enum { LONGEST_TRAIL = 2 * MOST_TURNS_KEPT };

static Buffer copy_of(Bytes bytes) {
    Buffer copy = {0};
    buffer_append(&copy, bytes);
    return copy;
}

static void forget_review(Review *review) {
    buffer_free(&review->played);
    buffer_free(&review->better);
}

static bool is_too_long(Bytes trail) {
    Stream all = stream_reader(trail);
    for (size_t count = 0; count < LONGEST_TRAIL && all.input.size > 0; count++)
        stream_bytes(&all, &(Bytes){0}, MAX_VIEW);
    return all.input.size > 0;
}

bool counsel_take(Counsel *counsel, const Message *message) {
    if (message->type == MSG_ADVICE) {
        buffer_free(&counsel->hint.move);
        counsel->hint = (Hint){true, message->advice.undos, message->advice.cost_left,
                               copy_of(message->advice.move)};
    } else if (message->type == MSG_APPRAISAL) {
        forget_review(&counsel->review);
        counsel->review = (Review){
            .is_known = true,
            .is_solvable = message->appraisal.solvable,
            .cost = message->appraisal.cost,
            .best_cost = message->appraisal.best_cost,
            .astray = message->appraisal.astray,
            .played = copy_of(message->appraisal.played),
            .better = copy_of(message->appraisal.better),
        };
    } else {
        if (is_too_long(message->trail.views)) return false;
        buffer_free(&counsel->trail);
        counsel->trail = copy_of(message->trail.views);
    }
    return true;
}

void counsel_forget(Counsel *counsel) {
    buffer_free(&counsel->hint.move);
    forget_review(&counsel->review);
    buffer_free(&counsel->trail);
    *counsel = (Counsel){0};
}

bool counsel_read_move(const Scene *scene, const Buffer *move, Message *action) {
    Bytes frame = buffer_bytes(move);
    Refusal why;
    return frame.size > 0 && message_read(&frame, action) &&
           scene->kind->understands(scene->spec, action, &why);
}

bool counsel_walk_trail(const Scene *scene, Bytes *trail, void *state) {
    Stream all = stream_reader(*trail);
    Bytes bytes = {0};
    stream_bytes(&all, &bytes, MAX_VIEW);
    if (!stream_ok(&all)) return false;
    *trail = all.input;
    Stream view = stream_reader(bytes);
    scene_view(scene, state, &view);
    return stream_ok(&view);
}

void describe_hint(const Scene *scene, const Hint *hint, Buffer *out) {
    Message move;
    if (hint->undos > 0) {
        buffer_printf(out,
                      ngettext("Undo %u move. From there, a win costs %u more.",
                               "Undo %u moves. From there, a win costs %u more.", hint->undos),
                      hint->undos, hint->cost_left);
    } else if (counsel_read_move(scene, &hint->move, &move)) {
        scene->kind->voice->suggestion(scene->spec, &move, out);
        buffer_append_text(out, _("."));
        if (hint->cost_left > 0) say(out, _("A win costs %u more."), hint->cost_left);
    }
}

static void describe_misstep(const Scene *scene, const Review *review, Buffer *out) {
    Message played, better;
    if (!counsel_read_move(scene, &review->played, &played) ||
        !counsel_read_move(scene, &review->better, &better)) {
        say(out, _("It had gone astray by move %u."), review->astray);
        return;
    }
    Buffer made = {0}, best = {0};
    scene->kind->voice->action(scene->spec, &played, &made);
    scene->kind->voice->action(scene->spec, &better, &best);
    say(out, _("Move %u was the first to go astray: it %s, where a best solution %s."),
        review->astray, buffer_text(&made), buffer_text(&best));
    buffer_free(&made);
    buffer_free(&best);
}

void describe_review(const Scene *scene, const Review *review, Status status, Buffer *out) {
    if (!review->is_solvable)
        buffer_append_text(out, _("This puzzle has no solution."));
    else if (status != STATUS_WON)
        buffer_printf(out,
                      review->astray ? _("The best possible cost is %u.")
                                     : _("The best possible cost is %u. No move went astray."),
                      review->best_cost);
    else if (review->cost == review->best_cost)
        buffer_printf(out, _("That cost %u, which is the best possible."), review->cost);
    else
        buffer_printf(out, _("That cost %u, and the best possible is %u."), review->cost,
                      review->best_cost);
    if (review->astray) describe_misstep(scene, review, out);
}
