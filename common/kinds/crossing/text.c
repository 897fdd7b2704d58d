#include "common/kinds/crossing/text.h"

#include "common/kinds/crossing/sum_text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

const char *landing_text(uint32_t landing) {
    static const char *const words[] = {N_("the near bank"), N_("the island"), N_("the far bank")};
    return _(words[landing]);
}

const char *carrier_text(const CrossingSpec *puzzle) {
    return crossing_is_bridge(puzzle) ? _("the torch") : _("the boat");
}

const char *aboard_text(const CrossingSpec *puzzle) {
    return crossing_is_bridge(puzzle) ? _("on the bridge") : _("in the boat");
}

CostUnit crossing_cost_unit(const void *spec) {
    return crossing_has_paces(spec) ? UNIT_MINUTES : UNIT_CROSSINGS;
}

void crossing_describe_score(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out) {
    buffer_append_text(out, cost_text(UNIT_CROSSINGS, crossing->crossings).text);
    if (crossing_has_paces(puzzle)) buffer_printf(out, ", costing %u", crossing->cost);
}

static void describe_landing(const CrossingSpec *puzzle, const CrossingState *crossing,
                             uint32_t landing, Buffer *out) {
    Group group = crossing_group(puzzle, crossing, landing);
    add_sentence(out,
                 landing == LANDING_NEAR     ? _("Near bank: %s.")
                 : landing == LANDING_ISLAND ? _("Island: %s.")
                                             : _("Far bank: %s."),
                 phrase_group(puzzle, &group, EVERY_ROLE).text);
}

void crossing_describe_state(const void *spec, const void *state, Buffer *out) {
    const CrossingSpec *puzzle = spec;
    const CrossingState *crossing = state;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++)
        if (landing != LANDING_ISLAND || puzzle->island)
            describe_landing(puzzle, crossing, landing, out);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    bool is_bridge = crossing_is_bridge(puzzle);
    add_sentence(out,
                 crossing_is_docked(crossing)
                     ? is_bridge ? _("The torch is at %s, with %s on the bridge.")
                                 : _("The boat is at %s, with %s aboard.")
                 : is_bridge ? _("The torch is on its way to %s, with %s on the bridge.")
                             : _("The boat is on its way to %s, with %s aboard."),
                 landing_text(crossing->heading), phrase_group(puzzle, &load, EVERY_ROLE).text);
    ScoreText crossings = cost_text(UNIT_CROSSINGS, crossing->crossings);
    if (crossing_has_paces(puzzle))
        add_sentence(out, _("%s and %s so far."), crossings.text,
                     cost_text(UNIT_MINUTES, crossing->cost).text);
    else
        add_sentence(out, _("%s so far."), crossings.text);
    if (puzzle->max_cost > 0 && !cost_is_over_limit(puzzle, crossing->cost))
        add_sentence(out, is_bridge ? _("The torch has %s left.") : _("You have %s left."),
                     cost_text(crossing_cost_unit(puzzle), puzzle->max_cost - crossing->cost).text);
}

static void describe_place_of_loss(const CrossingSpec *puzzle, uint32_t place,
                                   Passengers passengers, Buffer *out) {
    bool is_bridge = crossing_is_bridge(puzzle);
    if (place == ABOARD)
        buffer_append_text(out, is_bridge ? _("On the bridge, ") : _("In the boat, "));
    else if (passengers == PASSENGERS_PASSING)
        buffer_append_text(out, _("On the island, counting those who were going past, "));
    else
        buffer_printf(out,
                      passengers == PASSENGERS_NONE ? _("On %s, ")
                      : is_bridge                   ? _("On %s, counting those with the torch, ")
                                                    : _("On %s, counting the boat, "),
                      landing_text(place));
}

static void describe_danger(const CrossingSpec *puzzle, const Rule *rule, const Group *counted,
                            Buffer *out) {
    uint32_t threats = group_count(puzzle, counted, rule->threats);
    buffer_printf(out,
                  rule->form == RULE_OUTNUMBERED
                      ? _("%s outnumbered %s")
                      : ngettext("%s was with %s", "%s were with %s", threats),
                  phrase_group(puzzle, counted, rule->threats).text,
                  phrase_group(puzzle, counted, rule->victims).text);
    if (rule->guards)
        buffer_printf(out, _(" without %s"), phrase_any_of(puzzle, rule->guards).text);
}

void crossing_describe_breach(const CrossingSpec *puzzle, const Rule *rule, uint32_t place,
                              const Group *group, Passengers passengers, Buffer *out) {
    describe_place_of_loss(puzzle, place, passengers, out);
    if (rule->form == RULE_SUM)
        sum_describe_breach(puzzle, rule, group, out);
    else
        describe_danger(puzzle, rule, group, out);
    buffer_append_text(out, _("."));
    if (rule->outcome[0]) add_sentence(out, "%s", translate_scene_text(rule->outcome));
}

static void describe_broken_rule(const CrossingSpec *puzzle, const CrossingState *crossing,
                                 Buffer *out) {
    const Rule *rule = &puzzle->rules[crossing->broken_rule - 1];
    Group counted = crossing_counted_group(puzzle, crossing, crossing->broken_at);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    RoleSet involved = rule->victims | rule->threats | rule->sum.roles | rule->sum.when;
    bool counted_the_boat =
        crossing_is_docked(crossing) && group_count(puzzle, &load, involved) > 0;
    Passengers passengers = crossing_was_lost_in_passing(crossing) ? PASSENGERS_PASSING
                            : counted_the_boat                     ? PASSENGERS_DOCKED
                                                                   : PASSENGERS_NONE;
    crossing_describe_breach(puzzle, rule, crossing->broken_at, &counted, passengers, out);
}

void crossing_describe_overrun(const CrossingSpec *puzzle, uint32_t cost, Buffer *out) {
    CostUnit unit = crossing_cost_unit(puzzle);
    buffer_printf(out,
                  crossing_is_bridge(puzzle)
                      ? _("The torch burnt out. That makes %s in all, and the torch "
                          "lasts for only %s.")
                      : _("That makes %s in all, and the limit is %s."),
                  cost_text(unit, cost).text, cost_text(unit, puzzle->max_cost).text);
}

static void describe_win(const CrossingSpec *puzzle, const CrossingState *crossing, Buffer *out) {
    Buffer score = {0};
    if (wording_is_for_window())
        buffer_append_text(&score, cost_text(crossing_cost_unit(puzzle), crossing->cost).text);
    else
        crossing_describe_score(puzzle, crossing, &score);
    buffer_printf(out,
                  crossing_has_usual_goal(puzzle) ? _("Everyone reached the far bank in %s.")
                                                  : _("Everyone was in the right place after %s."),
                  phrase_from(&score).text);
}

void crossing_describe_ending(const void *spec, const void *state, Buffer *out) {
    const CrossingState *crossing = state;
    if (crossing->broken_rule)
        describe_broken_rule(spec, crossing, out);
    else if (crossing_is_lost(spec, crossing))
        crossing_describe_overrun(spec, crossing->cost, out);
    else
        describe_win(spec, crossing, out);
}

void crossing_describe_absence(const CrossingSpec *puzzle, const CrossingState *crossing,
                               const Message *hop, Buffer *out) {
    bool boards = hop->type == MSG_BOARD, is_chosen = boards ? hop->board.figure : hop->land.figure;
    const Role *role = &puzzle->roles[boards ? hop->board.role : hop->land.role];
    size_t start = out->size;
    if (role->count == 1)
        phrase_one(role, out);
    else
        buffer_printf(out, "%s %s", is_chosen ? "that" : "no", role->looks.label);
    phrase_capitalise(out, start);
    buffer_append_text(out, role->count == 1 || is_chosen ? " is not " : " is ");
    if (boards)
        buffer_printf(out, "on %s, where %s is.", landing_text(crossing->boat),
                      carrier_text(puzzle));
    else
        buffer_printf(out, "%s.", aboard_text(puzzle));
}

static void describe_action(const CrossingSpec *puzzle, const Message *action, bool is_past,
                            Buffer *out) {
    if (action->type == MSG_BOARD || action->type == MSG_LAND) {
        bool boards = action->type == MSG_BOARD;
        Buffer who = {0};
        phrase_one(&puzzle->roles[boards ? action->board.role : action->land.role], &who);
        buffer_printf(out, is_past ? _("put %s %s") : _("Put %s %s"), phrase_from(&who).text,
                      boards ? aboard_text(puzzle) : _("ashore"));
        return;
    }
    bool sails = action->type == MSG_SAIL;
    uint32_t to = sails ? action->sail.to : action->cross.to;
    Group load = sails ? (Group){0} : crossing_load_of(action);
    Phrase crew = phrase_group(puzzle, &load, EVERY_ROLE);
    buffer_printf(out, is_past ? _("sent %s to %s") : _("Send %s to %s"),
                  sails ? carrier_text(puzzle) : crew.text,
                  to ? landing_text(to - 1) : _("the other side"));
}

void crossing_describe_action(const void *spec, const Message *action, Buffer *out) {
    describe_action(spec, action, true, out);
}

void crossing_describe_hint(const void *spec, const Message *action, Buffer *out) {
    describe_action(spec, action, false, out);
}
