#include "common/kinds/crossing/rule_text.h"

#include "common/kinds/crossing/model/state.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/scene/score_text.h"
#include "common/text/i18n.h"

#include <string.h>

enum { MIN_TO_SUMMARISE = 3, MAX_SEPARATE_PAIRS = 6, MAX_MEASURED_ROLES = 4 };

/* Rules of the same pattern, which are described together. */
typedef struct {
    const Rule *rules[MAX_RULES];
    uint32_t count;
} RuleGroup;

static Phrase any_of(const CrossingSpec *puzzle, RoleSet set) {
    return phrase_roles(puzzle, set, phrase_one, JOINED_BY_OR);
}

static Phrase all_of(const CrossingSpec *puzzle, RoleSet set) {
    return phrase_roles(puzzle, set, phrase_all, JOINED_BY_AND);
}

static bool is_bridge(const CrossingSpec *puzzle) {
    return puzzle->setting == SETTING_BRIDGE;
}

static void add_roles(const CrossingSpec *puzzle, RoleSet set, RuleItem *item) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(set, role)) rule_item_add_role(item, role);
}

static RoleSet first_of(RoleSet set) {
    return set & (~set + 1);
}

/* The boat, and the river. */

static void list_rowers(const CrossingSpec *puzzle, RuleList *list) {
    const char *ability = is_bridge(puzzle) ? _("carry the torch") : _("row");
    RoleSet rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].rows) rowers |= role_bit(role);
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
                            all_of(puzzle, named).text, ability));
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
    rule_list_add(list, TOPIC_GOAL,
                  is_bridge(puzzle) ? _("Take everyone over a bridge that holds %u at a time.")
                  : list->is_for_paragraph
                      ? "Take everyone to the far bank in a boat that seats %u."
                      : _("Take all across. The boat holds %u."),
                  puzzle->seats);
    if (puzzle->min_crew > 1)
        rule_list_add(list, TOPIC_PEOPLE,
                      is_bridge(puzzle) ? _("At least %u must go together.")
                                        : _("It needs a crew of %u."),
                      puzzle->min_crew);
    if (puzzle->max_weight > 0) list_weights(puzzle, list);
    if (is_bridge(puzzle)) rule_list_add(list, TOPIC_LIGHT, _("Nobody crosses without the torch."));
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

/* Ends the sentence, and shows one figure of each side. */
static void finish_rule(const CrossingSpec *puzzle, const Rule *rule, RuleItem *item) {
    buffer_append_text(&item->text,
                       place_in(rule->places, ABOARD) ? _(".") : _(", except while crossing."));
    add_roles(puzzle, first_of(rule->threats), item);
    add_roles(puzzle, first_of(rule->victims), item);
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
    if (roles_in(puzzle, named) <= 1) return all_of(puzzle, named);
    Buffer words = {0};
    buffer_printf(&words, _("%s together"), all_of(puzzle, named).text);
    return phrase_from(&words);
}

static void describe_forbidden_pair(const CrossingSpec *puzzle, const Rule *rule, Buffer *out) {
    bool is_everyone =
        roles_in(puzzle, rule->victims) >= MIN_TO_SUMMARISE &&
        roles_in(puzzle, rule->victims | rule->threats | rule->guards) == puzzle->role_count;
    Phrase victims = any_of(puzzle, rule->victims);
    buffer_printf(out, _("%s with %s"), any_of(puzzle, rule->threats).text,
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
    Phrase guards = any_of(puzzle, shown->guards);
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
                            any_of(puzzle, guards).text));
}

/* One couple is spelt out, which is the one that broke its rule if any did. */
static void add_couples(const CrossingSpec *puzzle, const RuleGroup *group, const Rule *broken,
                        RuleList *list) {
    const Rule *example = group_has(group, broken) ? broken : group->rules[0];
    RuleItem *item =
        rule_list_add(list, TOPIC_FIGURES, _("Never leave %s with %s unless %s is there"),
                      any_of(puzzle, example->victims).text, any_of(puzzle, example->threats).text,
                      any_of(puzzle, example->guards).text);
    add_roles(puzzle, first_of(example->victims), item);
    finish_rule(puzzle, example, item);
    add_roles(puzzle, example->guards, item);
    item->is_broken = example == broken;

    item = rule_list_add(list, TOPIC_FIGURES, "%s", _("In the same way, "));
    for (uint32_t i = 0, listed = 0; i < group->count; i++) {
        const Rule *rule = group->rules[i];
        if (rule == example) continue;
        phrase_separator(listed++, group->count - 1, C_("between clauses", " and "), &item->text);
        buffer_printf(&item->text, _("%s needs %s"), any_of(puzzle, rule->victims).text,
                      any_of(puzzle, rule->guards).text);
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

static RuleGroup similar_rules(const CrossingSpec *puzzle, uint32_t first, const bool *described,
                               bool (*are_alike)(const Rule *, const Rule *)) {
    const Rule *head = &puzzle->rules[first];
    RuleGroup group = {{head}, 1};
    for (uint32_t i = first + 1; i < puzzle->rule_count && head->form == RULE_THREAT; i++) {
        const Rule *rule = &puzzle->rules[i];
        if (!described[i] && rule->form == RULE_THREAT && rule->places == head->places &&
            are_alike(head, rule))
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

static void list_rule(const CrossingSpec *puzzle, uint32_t first, const Rule *broken,
                      bool *described, RuleList *list) {
    const Rule *rule = &puzzle->rules[first];
    RuleGroup group = similar_rules(puzzle, first, described, have_same_guards_and_threats);
    if (rule->form == RULE_OUTNUMBERED) {
        Phrase threats = describe_side(puzzle, rule->threats),
               victims = describe_side(puzzle, rule->victims);
        bool has_plurals =
            is_one_plural(puzzle, rule->threats) && is_one_plural(puzzle, rule->victims);
        RuleItem *item =
            list->is_for_paragraph || !has_plurals
                ? rule_list_add(list, TOPIC_FIGURES, _("Never let %s outnumber %s"), threats.text,
                                victims.text)
                : rule_list_add(list, TOPIC_FIGURES, _("Never leave %s with more %s than %s"),
                                victims.text, threats.text, victims.text);
        finish_rule(puzzle, rule, item);
        item->is_broken = rule == broken;
    } else if (are_couples(puzzle, &group)) {
        add_couples(puzzle, &group, broken, list);
    } else {
        group = similar_rules(puzzle, first, described, have_same_guards);
        if (list->is_for_paragraph || group.count == 1 || group.count > MAX_SEPARATE_PAIRS)
            add_forbidden_pairs(puzzle, &group, broken, list);
        else
            add_separate_pairs(puzzle, &group, broken, list);
    }
    for (uint32_t i = 0; i < group.count; i++) described[group.rules[i] - puzzle->rules] = true;
}

static const char *passenger_rule(const CrossingSpec *puzzle, const RuleList *list) {
    if (is_bridge(puzzle)) return _("Those who wait with the torch count as being on its bank.");
    return list->is_for_paragraph
               ? "A docked boat's passengers count with its bank."
               : _("When the boat is at a bank, whoever is in it counts as being on that bank.");
}

void crossing_list_rules(const void *spec, const void *state, RuleList *list) {
    const CrossingSpec *puzzle = spec;
    const CrossingState *crossing = state;
    const Rule *broken =
        crossing && crossing->broken_rule ? &puzzle->rules[crossing->broken_rule - 1] : NULL;
    list_boat_rules(puzzle, list);
    bool described[MAX_RULES] = {0};
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        if (!described[i]) list_rule(puzzle, i, broken, described, list);
    if (puzzle->rule_count > 0)
        rule_list_add(list, TOPIC_DETAIL, "%s", passenger_rule(puzzle, list));
}
