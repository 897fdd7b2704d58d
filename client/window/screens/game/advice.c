#include "client/window/screens/game/advice.h"

#include "common/text/i18n.h"

static void add_cost_left(const Scene *scene, uint32_t cost, Buffer *out) {
    if (cost > 0) add_sentence(out, _("%s to go."), cost_text(scene_cost_unit(scene), cost).text);
}

void add_hint_text(const Scene *scene, const Hint *hint, Buffer *out) {
    Message move;
    if (hint->undos > 0) {
        add_sentence(out,
                     ngettext("You cannot win from here. Go back %u move.",
                              "You cannot win from here. Go back %u moves.", hint->undos),
                     hint->undos);
    } else if (client_hints_read_move(scene, &hint->move, &move)) {
        Buffer text = {0};
        scene->kind->text->describe_hint(scene->spec, &move, &text);
        add_sentence(out, "%s%s", buffer_text(&text), _("."));
        buffer_free(&text);
        add_cost_left(scene, hint->cost_left, out);
    }
}

static void add_first_mistake(const Scene *scene, const Review *review, Buffer *out) {
    Message played, better;
    if (!client_hints_read_move(scene, &review->played, &played) ||
        !client_hints_read_move(scene, &review->better, &better)) {
        add_sentence(out, _("There was a wrong turn by move %u."), review->first_mistake);
        return;
    }
    Buffer made = {0}, best = {0};
    scene->kind->text->describe_action(scene->spec, &played, &made);
    scene->kind->text->describe_hint(scene->spec, &better, &best);
    add_sentence(out, _("Move %u was the first wrong turn: you %s. This was better: %s."),
                 review->first_mistake, buffer_text(&made), buffer_text(&best));
    buffer_free(&made);
    buffer_free(&best);
}

void add_review_text(const Scene *scene, const Review *review, Buffer *out) {
    if (!review->is_solvable)
        add_sentence(out, "%s", _(reasons[REASON_UNSOLVABLE].text));
    else if (review->first_mistake)
        add_first_mistake(scene, review, out);
    else
        add_sentence(out, _("Every move was right. The best possible is %s."),
                     cost_text(scene_cost_unit(scene), review->best_cost).text);
}
