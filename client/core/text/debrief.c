#include "client/core/text/debrief.h"

#include "client/core/state/hints.h"
#include "common/kinds/crossing/state_map.h"
#include "common/text/i18n.h"

static const DebriefState *state_before(const Debrief *debrief, const DebriefMistake *mistake) {
    return &debrief->states.items[debrief->moves.items[mistake->move].from];
}

static const DebriefState *state_after(const Debrief *debrief, const DebriefMistake *mistake) {
    return &debrief->states.items[debrief->moves.items[mistake->move].to];
}

void describe_mistake_position(const Scene *scene, const Debrief *debrief,
                               const DebriefMistake *mistake, Buffer *out) {
    Position position = position_of(scene->spec, &state_before(debrief, mistake)->crossing);
    state_map_describe_position(scene->spec, &position, out);
}

void describe_mistake_move(const Scene *scene, const Debrief *debrief,
                           const DebriefMistake *mistake, Buffer *out) {
    Message move;
    if (!client_hints_read_move(scene, &debrief->moves.items[mistake->move].action, &move)) return;
    Buffer text = {0};
    scene->kind->text->describe_action(scene->spec, &move, &text);
    add_sentence(out, _("On move %u they %s."), mistake->turn, buffer_text(&text));
    buffer_free(&text);
}

void describe_mistake_effect(const Scene *scene, const Debrief *debrief,
                             const DebriefMistake *mistake, Buffer *out) {
    const DebriefState *after = state_after(debrief, mistake);
    if (crossing_is_lost(scene->spec, &after->crossing)) {
        Buffer text = {0};
        scene->kind->text->describe_ending(scene->spec, &after->crossing, &text);
        add_sentence(out, "%s", buffer_text(&text));
        buffer_free(&text);
    } else if (after->can_win) {
        add_sentence(out, _("That added %s."),
                     cost_text(scene_cost_unit(scene), mistake->extra_cost).text);
    } else {
        add_sentence(out, _("There is no way to win."));
    }
}

void describe_better_move(const Scene *scene, const Debrief *debrief, const DebriefMistake *mistake,
                          Buffer *out) {
    Message move;
    if (client_hints_read_move(scene, &mistake->better, &move)) {
        Buffer text = {0};
        scene->kind->text->describe_hint(scene->spec, &move, &text);
        add_sentence(out, _("This was better: %s."), buffer_text(&text));
        buffer_free(&text);
    } else if (state_before(debrief, mistake)->can_win) {
        add_sentence(out, _("Everyone had arrived, and only had to go ashore."));
    }
}

void describe_mistake(const Scene *scene, const Debrief *debrief, const DebriefMistake *mistake,
                      Buffer *out) {
    describe_mistake_position(scene, debrief, mistake, out);
    describe_mistake_move(scene, debrief, mistake, out);
    describe_mistake_effect(scene, debrief, mistake, out);
    describe_better_move(scene, debrief, mistake, out);
}
