#include "client/core/text/hints.h"

#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/model/spec.h"
#include "common/text/i18n.h"

/* Whether a game can be beyond winning although it is not lost yet. In other puzzles, any safe trip
 * can be made in reverse. */
static bool has_dead_ends(const Scene *scene) {
    const CrossingSpec *puzzle = scene->kind == &crossing_kind ? scene->spec : NULL;
    return puzzle && (puzzle->max_cost > 0 || puzzle->judge == JUDGE_DEPARTURE);
}

void describe_hint(const Scene *scene, const Hint *hint, Buffer *out) {
    Message move;
    if (hint->undos > 0) {
        if (has_dead_ends(scene)) buffer_append_text(out, "You cannot win from here. ");
        buffer_printf(out, "Undo %u move%s. From there, a win costs %u more.", hint->undos,
                      hint->undos == 1 ? "" : "s", hint->cost_left);
    } else if (client_hints_read_move(scene, &hint->move, &move)) {
        scene->kind->text->describe_hint(scene->spec, &move, out);
        buffer_append_text(out, ".");
        if (hint->cost_left > 0) add_sentence(out, "A win costs %u more.", hint->cost_left);
    }
}

static void describe_first_mistake(const Scene *scene, const Review *review, Buffer *out) {
    Message played, better;
    if (!client_hints_read_move(scene, &review->played, &played) ||
        !client_hints_read_move(scene, &review->better, &better)) {
        add_sentence(out, "It had gone astray by move %u.", review->first_mistake);
        return;
    }
    Buffer made = {0}, best = {0};
    scene->kind->text->describe_action(scene->spec, &played, &made);
    scene->kind->text->describe_action(scene->spec, &better, &best);
    add_sentence(out, "Move %u was the first to go astray: it %s, where a best solution %s.",
                 review->first_mistake, buffer_text(&made), buffer_text(&best));
    buffer_free(&made);
    buffer_free(&best);
}

void describe_review(const Scene *scene, const Review *review, Status status, Buffer *out) {
    if (!review->is_solvable)
        buffer_append_text(out, reasons[REASON_UNSOLVABLE].text);
    else if (status != STATUS_WON)
        buffer_printf(out,
                      review->first_mistake ? "The best possible cost is %u."
                                            : "The best possible cost is %u. No move went astray.",
                      review->best_cost);
    else if (review->cost == review->best_cost)
        buffer_printf(out, "That cost %u, which is the best possible.", review->cost);
    else
        buffer_printf(out, "That cost %u, and the best possible is %u.", review->cost,
                      review->best_cost);
    if (review->first_mistake) describe_first_mistake(scene, review, out);
}
