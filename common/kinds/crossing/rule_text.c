#include "common/kinds/crossing/rule_text.h"

#include "common/kinds/crossing/model/state.h"
#include "common/kinds/crossing/sum_text.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/scene/score_text.h"
#include "common/text/i18n.h"

#include <ctype.h>
#include <string.h>

enum { MIN_TO_SUMMARISE = 3, MAX_SEPARATE_PAIRS = 6, MAX_MEASURED_ROLES = 4 };

/* Rules of the same pattern, which are described together. */
typedef struct {
    const Rule *rules[MAX_RULES];
    uint32_t count;
} RuleGroup;

static void add_roles(const CrossingSpec *puzzle, RoleSet set, RuleItem *item) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(set, role)) rule_item_add_role(item, role);
}

static RoleSet first_of(RoleSet set) {
    return set & (~set + 1);
}

/* The goal. */

/* Returns text such as "the king and the children", or "everyone but the ferryman". */
static Phrase name_party(const CrossingSpec *puzzle, RoleSet set) {
    uint32_t count = roles_in(puzzle, set), others = puzzle->role_count - count;
    if (others > 0 && (count <= MIN_TO_SUMMARISE || count <= others))
        return phrase_roles(puzzle, set, phrase_the, JOINED_BY_AND);
    Buffer words = {0};
    if (others == 0)
        buffer_append_text(&words, _("everyone"));
    else
        buffer_printf(&words, _("everyone but %s"),
                      phrase_roles(puzzle, ~set, phrase_the, JOINED_BY_AND).text);
    return phrase_from(&words);
}

static void capitalise(RuleItem *item) {
    phrase_capitalise(&item->text, 0);
}

static void list_goal(const CrossingSpec *puzzle, uint32_t goal, RuleList *list) {
    RoleSet roles = roles_ending_at(puzzle, goal);
    if (!roles) return;
    Phrase who = name_party(puzzle, roles);
    if (goal == ANY_LANDING)
        capitalise(rule_list_add(list, TOPIC_GOAL, _("%s may end anywhere."), who.text));
    else if (roles & roles_starting_at(puzzle, goal))
        capitalise(
            rule_list_add(list, TOPIC_GOAL, _("%s must end on %s."), who.text, landing_text(goal)));
    else
        rule_list_add(list, TOPIC_GOAL, _("Take %s to %s."), who.text, landing_text(goal));
}

/* The scene shows the starts, so they are only details. */
static void list_starts(const CrossingSpec *puzzle, RuleList *list) {
    for (Landing landing = LANDING_ISLAND; landing < LANDING_COUNT; landing++) {
        RoleSet roles = roles_starting_at(puzzle, landing);
        if (roles)
            rule_list_add(list, TOPIC_DETAIL, _("You start with %s on %s."),
                          name_party(puzzle, roles).text, landing_text(landing));
    }
    if (puzzle->boat_start != LANDING_NEAR)
        capitalise(rule_list_add(list, TOPIC_DETAIL, _("%s starts at %s."), carrier_text(puzzle),
                                 landing_text(puzzle->boat_start)));
}

static void list_goals(const CrossingSpec *puzzle, RuleList *list) {
    static const uint32_t goals[] = {LANDING_FAR, LANDING_ISLAND, LANDING_NEAR, ANY_LANDING};
    for (size_t i = 0; i < COUNT_OF(goals); i++) list_goal(puzzle, goals[i], list);
    if (puzzle->boat_goal != ANY_LANDING)
        capitalise(rule_list_add(list, TOPIC_GOAL, _("%s must end at %s."), carrier_text(puzzle),
                                 landing_text(puzzle->boat_goal)));
    list_starts(puzzle, list);
}

static void list_goal_and_seats(const CrossingSpec *puzzle, RuleList *list) {
    bool is_bridge = crossing_is_bridge(puzzle);
    if (crossing_has_usual_goal(puzzle)) {
        rule_list_add(list, TOPIC_GOAL,
                      is_bridge ? _("Take everyone over a bridge that holds %u at a time.")
                      : list->is_for_paragraph
                          ? "Take everyone to the far bank in a boat that seats %u."
                          : _("Take all across. The boat holds %u."),
                      puzzle->seats);
        return;
    }
    list_goals(puzzle, list);
    rule_list_add(list, TOPIC_PEOPLE,
                  is_bridge ? _("The bridge holds %u at a time.") : _("The boat holds %u."),
                  puzzle->seats);
}

/* The boat, and the river. */

static void list_rowers(const CrossingSpec *puzzle, RuleList *list) {
    const char *ability = crossing_is_bridge(puzzle) ? _("carry the torch") : _("row");
    RoleSet rowers = roles_that_row(puzzle);
    uint32_t able = roles_in(puzzle, rowers), unable = puzzle->role_count - able;
    if (unable == 0) return;
    if (able == 0) {
        rule_list_add(list, TOPIC_PEOPLE, _("Nobody can %s."), ability);
        return;
    }
    bool names_others = able > MIN_TO_SUMMARISE && unable < able;
    RoleSet named = names_others ? ~rowers : rowers;
    add_roles(puzzle, named,
              rule_list_add(list, TOPIC_FIGURES,
                            names_others ? _("Everyone but %s can %s.") : _("Only %s can %s."),
                            phrase_all_of(puzzle, named).text, ability));
}

static void describe_measure(const char *who, uint32_t value, bool is_pace, bool is_first,
                             bool are_several, Buffer *out) {
    /* A name that ends in a digit needs a verb, because "walker 2 2" would be hard to read. */
    bool has_verb = is_first || (who[0] && strchr("0123456789", who[strlen(who) - 1]));
    if (!has_verb)
        buffer_printf(
            out, are_several ? _("%s %u each") : C_("a figure and its weight or pace", "%s %u"),
            who, value);
    else if (is_pace)
        buffer_printf(out, are_several ? _("%s take %s each") : _("%s takes %s"), who,
                      cost_text(UNIT_MINUTES, value).text);
    else
        buffer_printf(out, are_several ? _("%s weigh %u each") : _("%s weighs %u"), who, value);
}

/* Returns text such as "the father and the mother weigh 80 each, and a child 40". */
static Phrase list_measures(const CrossingSpec *puzzle, bool is_pace) {
    Buffer words = {0};
    RoleSet alike[MAX_ROLES] = {0};
    uint32_t values[MAX_ROLES], count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        uint32_t value = is_pace ? puzzle->roles[role].pace : puzzle->roles[role].weight, i = 0;
        while (i < count && values[i] != value) i++;
        if (i == count) values[count++] = value;
        alike[i] |= role_bit(role);
    }
    for (uint32_t i = 0; i < count; i++) {
        phrase_separator(i, count, count < puzzle->role_count ? _(", and ") : _(" and "), &words);
        Phrase who = phrase_roles(puzzle, alike[i], phrase_one, JOINED_BY_AND);
        describe_measure(count == 1 ? _("everyone") : who.text, values[i], is_pace, i == 0,
                         count > 1 && roles_in(puzzle, alike[i]) > 1, &words);
    }
    return phrase_from(&words);
}

/* The figures wear their numbers, so a summary can do without a long list of them. */
static void add_measures(const CrossingSpec *puzzle, bool is_pace, RuleList *list) {
    RuleTopic topic = puzzle->role_count > MAX_MEASURED_ROLES ? TOPIC_DETAIL : TOPIC_FIGURES;
    RuleItem *item =
        rule_list_add(list, topic, "%s%s", list_measures(puzzle, is_pace).text, _("."));
    phrase_capitalise(&item->text, 0);
    add_roles(puzzle, EVERY_ROLE, item);
}

static void list_weights(const CrossingSpec *puzzle, RuleList *list) {
    if (list->is_for_paragraph) {
        rule_list_add(list, TOPIC_WEIGHT, "It bears a weight of %u: %s.", puzzle->max_weight,
                      list_measures(puzzle, false).text);
        return;
    }
    rule_list_add(list, TOPIC_WEIGHT, _("It can carry a weight of %u at most."),
                  puzzle->max_weight);
    add_measures(puzzle, false, list);
}

static void list_boat_rules(const CrossingSpec *puzzle, RuleList *list) {
    if (puzzle->min_crew > 1)
        rule_list_add(list, TOPIC_PEOPLE,
                      crossing_is_bridge(puzzle) ? _("At least %u must go together.")
                                                 : _("It needs a crew of %u."),
                      puzzle->min_crew);
    if (puzzle->max_weight > 0) list_weights(puzzle, list);
    if (crossing_is_bridge(puzzle))
        rule_list_add(list, TOPIC_LIGHT, _("Nobody crosses without the torch."));
    list_rowers(puzzle, list);
    if (crossing_has_paces(puzzle)) {
        rule_list_add(list, TOPIC_TIME, _("Those who cross together go as slowly as the slowest."));
        add_measures(puzzle, true, list);
    }
    if (puzzle->island)
        rule_list_add(list, TOPIC_PLACE,
                      puzzle->direct ? _("You can stop at the island, or go past it.")
                                     : _("Every trip stops at the island."));
}

/* The rules that lose the game. */

/* Shows one figure of each side. A sum shows one that makes it apply, and those that it adds. */
static void add_sides(const CrossingSpec *puzzle, const Rule *rule, RuleItem *item) {
    if (rule->form == RULE_SUM) {
        RoleSet watched = rule->sum.when == EVERY_ROLE ? 0 : rule->sum.when;
        RoleSet others = rule->sum.roles & ~watched;
        add_roles(puzzle, first_of(watched), item);
        add_roles(puzzle, others ? others : watched ? watched : EVERY_ROLE, item);
    }
    add_roles(puzzle, first_of(rule->threats), item);
    add_roles(puzzle, first_of(rule->victims), item);
}

/* Ends the sentence, says where the rule holds, and shows its figures. */
static void finish_rule(const CrossingSpec *puzzle, const Rule *rule, RuleItem *item) {
    buffer_append_text(&item->text,
                       rule->places == EVERY_LANDING ? _(", except while crossing.") : _("."));
    if ((rule->places & EVERY_LANDING) != EVERY_LANDING)
        add_sentence(&item->text, _("This applies only %s."),
                     phrase_places(puzzle, rule->places, JOINED_BY_AND).text);
    add_sides(puzzle, rule, item);
}

static bool group_has(const RuleGroup *group, const Rule *rule) {
    for (uint32_t i = 0; i < group->count; i++)
        if (group->rules[i] == rule) return true;
    return false;
}

/* For example, a "rowing devil" is one of the "devils". */
static bool is_subtype_of(const Role *subtype, const Role *role) {
    size_t whole = strlen(subtype->looks.label), noun = strlen(role->looks.label);
    return role->count > 1 && whole > noun &&
           strchr(" -", subtype->looks.label[whole - noun - 1]) &&
           strcmp(subtype->looks.label + whole - noun, role->looks.label) == 0;
}

static RoleSet without_subtypes(const CrossingSpec *puzzle, RoleSet side) {
    RoleSet named = side;
    for (uint32_t subtype = 0; subtype < puzzle->role_count; subtype++)
        for (uint32_t role = 0; role < puzzle->role_count; role++)
            if (role_in(side, role) && is_subtype_of(&puzzle->roles[subtype], &puzzle->roles[role]))
                named &= ~role_bit(subtype);
    return named;
}

/* Whether the side is named by one plural, such as "devils". */
static bool is_one_plural(const CrossingSpec *puzzle, RoleSet side) {
    RoleSet named = without_subtypes(puzzle, side);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(named, role))
            return roles_in(puzzle, named) == 1 && puzzle->roles[role].count > 1;
    return false;
}

static Phrase describe_side(const CrossingSpec *puzzle, RoleSet side) {
    RoleSet named = without_subtypes(puzzle, side);
    if (roles_in(puzzle, named) <= 1) return phrase_all_of(puzzle, named);
    Buffer words = {0};
    buffer_printf(&words, _("%s together"), phrase_all_of(puzzle, named).text);
    return phrase_from(&words);
}

static void describe_forbidden_pair(const CrossingSpec *puzzle, const Rule *rule, Buffer *out) {
    bool is_everyone =
        roles_in(puzzle, rule->victims) >= MIN_TO_SUMMARISE &&
        roles_in(puzzle, rule->victims | rule->threats | rule->guards) == puzzle->role_count;
    Phrase victims = phrase_any_of(puzzle, rule->victims);
    buffer_printf(out, _("%s with %s"), phrase_any_of(puzzle, rule->threats).text,
                  is_everyone ? _("anyone else") : victims.text);
}

static void add_forbidden_pairs(const CrossingSpec *puzzle, const RuleGroup *group,
                                const Rule *broken, RuleList *list) {
    Buffer pairs = {0};
    for (uint32_t i = 0; i < group->count; i++) {
        phrase_separator(i, group->count, _(", or "), &pairs);
        describe_forbidden_pair(puzzle, group->rules[i], &pairs);
    }
    const Rule *shown = group_has(group, broken) ? broken : group->rules[0];
    Phrase guards = phrase_any_of(puzzle, shown->guards);
    RuleItem *item;
    if (!shown->guards)
        item = rule_list_add(list, TOPIC_FIGURES, _("Never leave %s"), buffer_text(&pairs));
    else if (group->count > 1)
        item = rule_list_add(list, TOPIC_FIGURES, _("Unless %s is there, never leave %s"),
                             guards.text, buffer_text(&pairs));
    else
        item = rule_list_add(list, TOPIC_FIGURES, _("Never leave %s unless %s is there"),
                             buffer_text(&pairs), guards.text);
    buffer_free(&pairs);
    finish_rule(puzzle, shown, item);
    add_roles(puzzle, first_of(shown->guards), item);
    item->is_broken = shown == broken;
}

/* Gives each pair its own item. Their guards are named once, at the end, unless the puzzle has
 * other rules, from which the guards would then seem to protect. */
static void add_separate_pairs(const CrossingSpec *puzzle, const RuleGroup *group,
                               const Rule *broken, RuleList *list) {
    if (group->count < puzzle->rule_count) {
        for (uint32_t i = 0; i < group->count; i++)
            add_forbidden_pairs(puzzle, &(RuleGroup){{group->rules[i]}, 1}, broken, list);
        return;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        Buffer pair = {0};
        describe_forbidden_pair(puzzle, group->rules[i], &pair);
        RuleItem *item =
            rule_list_add(list, TOPIC_FIGURES, _("Never leave %s"), phrase_from(&pair).text);
        finish_rule(puzzle, group->rules[i], item);
        item->is_broken = group->rules[i] == broken;
    }
    RoleSet guards = group->rules[0]->guards;
    if (!guards) return;
    add_roles(puzzle, guards,
              rule_list_add(list, TOPIC_FIGURES, _("With %s there, all is well."),
                            phrase_any_of(puzzle, guards).text));
}

/* One couple is spelt out, which is the one that broke its rule if any did. */
static void add_couples(const CrossingSpec *puzzle, const RuleGroup *group, const Rule *broken,
                        RuleList *list) {
    const Rule *example = group_has(group, broken) ? broken : group->rules[0];
    RuleItem *item = rule_list_add(
        list, TOPIC_FIGURES, _("Never leave %s with %s unless %s is there"),
        phrase_any_of(puzzle, example->victims).text, phrase_any_of(puzzle, example->threats).text,
        phrase_any_of(puzzle, example->guards).text);
    add_roles(puzzle, first_of(example->victims), item);
    finish_rule(puzzle, example, item);
    add_roles(puzzle, example->guards, item);
    item->is_broken = example == broken;

    item = rule_list_add(list, TOPIC_FIGURES, "%s", _("In the same way, "));
    for (uint32_t i = 0, listed = 0; i < group->count; i++) {
        const Rule *rule = group->rules[i];
        if (rule == example) continue;
        phrase_separator(listed++, group->count - 1, C_("between clauses", " and "), &item->text);
        buffer_printf(&item->text, _("%s needs %s"), phrase_any_of(puzzle, rule->victims).text,
                      phrase_any_of(puzzle, rule->guards).text);
        add_roles(puzzle, first_of(rule->victims), item);
    }
    buffer_append_text(&item->text, _("."));
}

static bool have_same_guards(const Rule *a, const Rule *b) {
    return a->guards == b->guards;
}

static bool have_same_guards_and_threats(const Rule *a, const Rule *b) {
    return (a->guards | a->threats) == (b->guards | b->threats);
}

/* Rules share a sentence only if they have the same form, places and `says`. */
static RuleGroup similar_rules(const CrossingSpec *puzzle, uint32_t first, const bool *described,
                               bool (*are_alike)(const Rule *, const Rule *)) {
    const Rule *head = &puzzle->rules[first];
    RuleGroup group = {{head}, 1};
    for (uint32_t i = first + 1; i < puzzle->rule_count; i++) {
        const Rule *rule = &puzzle->rules[i];
        if (!described[i] && rule->form == head->form && rule->places == head->places &&
            strcmp(rule->says, head->says) == 0 && (!are_alike || are_alike(head, rule)))
            group.rules[group.count++] = rule;
    }
    return group;
}

/* Returns true if each victim has its own guard, and is threatened by exactly the other guards. */
static bool are_couples(const CrossingSpec *puzzle, const RuleGroup *group) {
    RoleSet guards = 0, victims = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const Rule *rule = group->rules[i];
        if (roles_in(puzzle, rule->guards) != 1 || rule->guards & guards || rule->victims & victims)
            return false;
        guards |= rule->guards;
        victims |= rule->victims;
    }
    return group->count >= MIN_TO_SUMMARISE &&
           guards == (group->rules[0]->guards | group->rules[0]->threats);
}

/* Returns the rules that it has described. */
static RuleGroup add_threats(const CrossingSpec *puzzle, uint32_t first, const Rule *broken,
                             const bool *described, RuleList *list) {
    RuleGroup group = similar_rules(puzzle, first, described, have_same_guards_and_threats);
    if (are_couples(puzzle, &group)) {
        add_couples(puzzle, &group, broken, list);
        return group;
    }
    group = similar_rules(puzzle, first, described, have_same_guards);
    if (list->is_for_paragraph || group.count == 1 || group.count > MAX_SEPARATE_PAIRS)
        add_forbidden_pairs(puzzle, &group, broken, list);
    else
        add_separate_pairs(puzzle, &group, broken, list);
    return group;
}

static RuleItem *add_outnumbering(const CrossingSpec *puzzle, const Rule *rule, RuleList *list) {
    Phrase threats = describe_side(puzzle, rule->threats),
           victims = describe_side(puzzle, rule->victims);
    bool has_plurals = is_one_plural(puzzle, rule->threats) && is_one_plural(puzzle, rule->victims);
    RuleItem *item =
        list->is_for_paragraph || !has_plurals
            ? rule_list_add(list, TOPIC_FIGURES, _("Never let %s outnumber %s"), threats.text,
                            victims.text)
            : rule_list_add(list, TOPIC_FIGURES, _("Never leave %s with more %s than %s"),
                            victims.text, threats.text, victims.text);
    finish_rule(puzzle, rule, item);
    return item;
}

static RuleItem *add_sum(const CrossingSpec *puzzle, const Rule *rule, RuleList *list) {
    RuleItem *item = rule_list_add(list, TOPIC_FIGURES, "%s", "");
    sum_describe_rule(puzzle, rule, &item->text);
    add_sides(puzzle, rule, item);
    return item;
}

/* The author's sentence is given once for all the rules that have it. */
static void add_saying(const CrossingSpec *puzzle, const RuleGroup *group, const Rule *broken,
                       RuleList *list) {
    const Rule *shown = group_has(group, broken) ? broken : group->rules[0];
    const char *says = translate_scene_text(shown->says);
    /* Without a full stop, it would run into the next sentence of a paragraph. */
    bool is_unfinished = isalnum((unsigned char)says[strlen(says) - 1]);
    RuleItem *item = rule_list_add(list, TOPIC_FIGURES, "%s%s", says, is_unfinished ? "." : "");
    add_sides(puzzle, shown, item);
    item->is_broken = shown == broken;
}

static void list_rule(const CrossingSpec *puzzle, uint32_t first, const Rule *broken,
                      bool *described, RuleList *list) {
    const Rule *rule = &puzzle->rules[first];
    RuleGroup group = {{rule}, 1};
    if (rule->says[0]) {
        group = similar_rules(puzzle, first, described, NULL);
        add_saying(puzzle, &group, broken, list);
    } else if (rule->form == RULE_THREAT) {
        group = add_threats(puzzle, first, broken, described, list);
    } else {
        RuleItem *item = rule->form == RULE_SUM ? add_sum(puzzle, rule, list)
                                                : add_outnumbering(puzzle, rule, list);
        item->is_broken = rule == broken;
    }
    for (uint32_t i = 0; i < group.count; i++) described[group.rules[i] - puzzle->rules] = true;
}

/* When the rules are checked, and the limit on the cost. */

static const char *passenger_rule(const CrossingSpec *puzzle, const RuleList *list) {
    if (crossing_is_bridge(puzzle))
        return _("Those who wait with the torch count as being on its bank.");
    return list->is_for_paragraph
               ? "A docked boat's passengers count with its bank."
               : _("When the boat is at a bank, whoever is in it counts as being on that bank.");
}

static void list_checks(const CrossingSpec *puzzle, RuleList *list) {
    PlaceSet places = 0;
    for (uint32_t i = 0; i < puzzle->rule_count; i++) places |= puzzle->rules[i].places;
    if (!(places & EVERY_LANDING)) return;
    if (puzzle->judge_passing && place_in(places, LANDING_ISLAND))
        rule_list_add(list, TOPIC_PLACE,
                      _("Those who go past the island count as being on it for a moment."));
    if (puzzle->judge == JUDGE_BOTH) {
        rule_list_add(list, TOPIC_DETAIL, "%s", passenger_rule(puzzle, list));
        return;
    }
    rule_list_add(list, TOPIC_PLACE,
                  _("On land, the rules apply only to those who stay behind as %s leaves."),
                  carrier_text(puzzle));
    if (place_in(places, ABOARD))
        rule_list_add(list, TOPIC_DETAIL, _("Those %s are checked on every crossing."),
                      phrase_places(puzzle, 1 << ABOARD, JOINED_BY_AND).text);
}

static RuleItem *add_cost_limit(const CrossingSpec *puzzle, RuleList *list) {
    return rule_list_add(list, TOPIC_TIME,
                         crossing_is_bridge(puzzle) ? _("The torch lasts for only %s.")
                         : crossing_has_paces(puzzle)
                             ? _("The crossings may take %s in all, and no more.")
                             : _("You may make %s, and no more."),
                         cost_text(crossing_cost_unit(puzzle), puzzle->max_cost).text);
}

void crossing_list_rules(const void *spec, const void *state, RuleList *list) {
    const CrossingSpec *puzzle = spec;
    const CrossingState *crossing = state;
    const Rule *broken =
        crossing && crossing->broken_rule ? &puzzle->rules[crossing->broken_rule - 1] : NULL;
    list_goal_and_seats(puzzle, list);
    list_boat_rules(puzzle, list);
    if (puzzle->max_cost > 0)
        add_cost_limit(puzzle, list)->is_broken =
            crossing && !broken && crossing_is_lost(puzzle, crossing);
    bool described[MAX_RULES] = {0};
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        if (!described[i]) list_rule(puzzle, i, broken, described, list);
    list_checks(puzzle, list);
}
