#include "common/kinds/crossing/text.h"

#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <string.h>

const char *landing_text(uint32_t landing) {
    static const char *const words[] = {N_("the near bank"), N_("the island"), N_("the far bank")};
    return _(words[landing]);
}

const char *carrier_text(const CrossingSpec *puzzle) {
    return puzzle->setting == SETTING_BRIDGE ? _("the torch") : _("the boat");
}

const char *aboard_text(const CrossingSpec *puzzle) {
    return puzzle->setting == SETTING_BRIDGE ? _("on the bridge") : _("in the boat");
}

void crossing_describe_score(const CrossingSpec *puzzle, const CrossingState *crossing,
                             Buffer *out) {
    buffer_printf(out, ngettext("%u crossing", "%u crossings", crossing->crossings),
                  crossing->crossings);
    if (crossing_has_paces(puzzle)) buffer_printf(out, _(", costing %u"), crossing->cost);
}

/* Only the terminal client prints this, so it is always in English. */
void crossing_describe_state(const void *spec, const void *state, Buffer *out) {
    const CrossingSpec *puzzle = spec;
    const CrossingState *crossing = state;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (landing == LANDING_ISLAND && !puzzle->island) continue;
        Group group = crossing_group(puzzle, crossing, landing);
        size_t start = out->size;
        buffer_printf(out, "%s: ", landing_text(landing) + strlen("the "));
        phrase_capitalise(out, start);
        buffer_printf(out, "%s. ", phrase_group(puzzle, &group, EVERY_ROLE).text);
    }
    Group load = crossing_group(puzzle, crossing, ABOARD);
    buffer_printf(out, "The %s is %s %s, with ", carrier_text(puzzle) + strlen("the "),
                  crossing_is_docked(crossing) ? "at" : "on its way to",
                  landing_text(crossing->heading));
    buffer_append_text(out, phrase_group(puzzle, &load, EVERY_ROLE).text);
    buffer_append_text(out, puzzle->setting == SETTING_BRIDGE ? " on the bridge. " : " aboard. ");
    crossing_describe_score(puzzle, crossing, out);
    buffer_append_text(out, " so far.");
}

static void describe_loss(const CrossingSpec *puzzle, const CrossingState *crossing, Buffer *out) {
    const Rule *rule = &puzzle->rules[crossing->broken_rule - 1];
    Group counted = crossing_counted_group(puzzle, crossing, crossing->broken_at);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    bool counted_the_boat = crossing_is_docked(crossing) &&
                            group_count(puzzle, &load, rule->victims | rule->threats) > 0;
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    if (crossing->broken_at == ABOARD)
        buffer_append_text(out, is_bridge ? _("On the bridge, ") : _("In the boat, "));
    else
        buffer_printf(out,
                      !counted_the_boat ? _("On %s, ")
                      : is_bridge       ? _("On %s, counting those with the torch, ")
                                        : _("On %s, counting the boat, "),
                      landing_text(crossing->broken_at));
    uint32_t threats = group_count(puzzle, &counted, rule->threats);
    buffer_printf(out,
                  rule->by_numbers ? _("%s outnumbered %s")
                                   : ngettext("%s was with %s", "%s were with %s", threats),
                  phrase_group(puzzle, &counted, rule->threats).text,
                  phrase_group(puzzle, &counted, rule->victims).text);
    if (rule->guards)
        buffer_printf(out, _(" without %s"),
                      phrase_roles(puzzle, rule->guards, phrase_one, JOINED_BY_OR).text);
    buffer_append_text(out, _("."));
    if (rule->outcome[0]) add_sentence(out, "%s", translate_scene_text(rule->outcome));
}

void crossing_describe_ending(const void *spec, const void *state, Buffer *out) {
    const CrossingSpec *puzzle = spec;
    const CrossingState *crossing = state;
    if (crossing->broken_rule) {
        describe_loss(puzzle, crossing, out);
        return;
    }
    Buffer score = {0};
    crossing_describe_score(puzzle, crossing, &score);
    buffer_printf(out, _("Everyone reached the far bank in %s."), phrase_from(&score).text);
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

enum { MIN_TO_SUMMARISE = 3 };

/* Rules of the same pattern, which are described in one sentence. */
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

static void describe_rowers(const CrossingSpec *puzzle, Buffer *out) {
    const char *ability = puzzle->setting == SETTING_BRIDGE ? _("carry the torch") : _("row");
    RoleSet rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].rows) rowers |= role_bit(role);
    uint32_t able = roles_in(puzzle, rowers), unable = puzzle->role_count - able;
    if (unable == 0) return;
    if (able == 0)
        add_sentence(out, _("Nobody can %s."), ability);
    else if (able > MIN_TO_SUMMARISE && unable < able)
        add_sentence(out, _("Everyone but %s can %s."), all_of(puzzle, ~rowers).text, ability);
    else
        add_sentence(out, _("Only %s can %s."), all_of(puzzle, rowers).text, ability);
}

static void describe_measure(const char *who, uint32_t value, bool is_pace, bool is_first,
                             bool are_several, Buffer *out) {
    /* A name that ends in a digit needs a verb, because "walker 2 2" would be hard to read. */
    bool has_verb = is_first || (who[0] && strchr("0123456789", who[strlen(who) - 1]));
    if (are_several)
        buffer_printf(out,
                      !has_verb ? _("%s %u each")
                      : is_pace ? _("%s take %u each")
                                : _("%s weigh %u each"),
                      who, value);
    else
        buffer_printf(out,
                      !has_verb ? C_("a figure and its weight or pace", "%s %u")
                      : is_pace ? _("%s takes %u")
                                : _("%s weighs %u"),
                      who, value);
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

static void describe_boat(const CrossingSpec *puzzle, Buffer *out) {
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    add_sentence(out,
                 is_bridge ? _("Take everyone over a bridge that holds %u at a time.")
                           : _("Take everyone to the far bank in a boat that seats %u."),
                 puzzle->seats);
    if (puzzle->min_crew > 1)
        add_sentence(out,
                     is_bridge ? _("At least %u must go together.") : _("It needs a crew of %u."),
                     puzzle->min_crew);
    if (puzzle->max_weight > 0)
        add_sentence(out, _("It bears a weight of %u: %s."), puzzle->max_weight,
                     list_measures(puzzle, false).text);
    if (is_bridge) add_sentence(out, _("Nobody crosses without the torch."));
    describe_rowers(puzzle, out);
    if (crossing_has_paces(puzzle))
        add_sentence(out,
                     is_bridge ? _("A trip costs the time of the slowest walker: %s.")
                               : _("A trip costs the time of the slowest aboard: %s."),
                     list_measures(puzzle, true).text);
    if (puzzle->island)
        add_sentence(out, puzzle->direct ? _("A trip may end at the island, or pass it by.")
                                         : _("Every trip stops at the island."));
}

/* For example, a "rowing devil" is one of the "devils". */
static bool is_subtype_of(const Role *subtype, const Role *role) {
    size_t whole = strlen(subtype->looks.label), noun = strlen(role->looks.label);
    return role->count > 1 && whole > noun &&
           strchr(" -", subtype->looks.label[whole - noun - 1]) &&
           strcmp(subtype->looks.label + whole - noun, role->looks.label) == 0;
}

static Phrase describe_side(const CrossingSpec *puzzle, RoleSet side) {
    RoleSet named = side;
    for (uint32_t subtype = 0; subtype < puzzle->role_count; subtype++)
        for (uint32_t role = 0; role < puzzle->role_count; role++)
            if (role_in(side, role) && is_subtype_of(&puzzle->roles[subtype], &puzzle->roles[role]))
                named &= ~role_bit(subtype);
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

static void describe_forbidden_pairs(const CrossingSpec *puzzle, const RuleGroup *group,
                                     Buffer *out) {
    Buffer pairs = {0};
    for (uint32_t i = 0; i < group->count; i++) {
        phrase_separator(i, group->count, _(", or "), &pairs);
        describe_forbidden_pair(puzzle, group->rules[i], &pairs);
    }
    Phrase guards = any_of(puzzle, group->rules[0]->guards);
    if (!group->rules[0]->guards)
        add_sentence(out, _("Never leave %s"), buffer_text(&pairs));
    else if (group->count > 1)
        add_sentence(out, _("Unless %s is there, never leave %s"), guards.text,
                     buffer_text(&pairs));
    else
        add_sentence(out, _("Never leave %s unless %s is there"), buffer_text(&pairs), guards.text);
    buffer_free(&pairs);
}

static void describe_couples(const CrossingSpec *puzzle, const RuleGroup *group, Buffer *out) {
    Buffer couples = {0};
    for (uint32_t i = 0; i < group->count; i++) {
        phrase_separator(i, group->count, C_("between clauses", " and "), &couples);
        buffer_printf(&couples, _("%s guards %s"), any_of(puzzle, group->rules[i]->guards).text,
                      all_of(puzzle, group->rules[i]->victims).text);
    }
    phrase_capitalise(&couples, 0);
    add_sentence(
        out, _("%s. Nobody who has a guard may be with another guard unless their own is there"),
        buffer_text(&couples));
    buffer_free(&couples);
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
    for (uint32_t i = first + 1; i < puzzle->rule_count && !head->by_numbers; i++) {
        const Rule *rule = &puzzle->rules[i];
        if (!described[i] && !rule->by_numbers && rule->in_boat == head->in_boat &&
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

static void describe_rule(const CrossingSpec *puzzle, uint32_t first, bool *described,
                          Buffer *out) {
    const Rule *rule = &puzzle->rules[first];
    RuleGroup group = similar_rules(puzzle, first, described, have_same_guards_and_threats);
    if (rule->by_numbers) {
        add_sentence(out, _("Never let %s outnumber %s"), describe_side(puzzle, rule->threats).text,
                     describe_side(puzzle, rule->victims).text);
    } else if (are_couples(puzzle, &group)) {
        describe_couples(puzzle, &group, out);
    } else {
        group = similar_rules(puzzle, first, described, have_same_guards);
        describe_forbidden_pairs(puzzle, &group, out);
    }
    buffer_append_text(out, rule->in_boat ? _(".") : _(", except in mid-river."));
    for (uint32_t i = 0; i < group.count; i++) described[group.rules[i] - puzzle->rules] = true;
}

void crossing_describe_rules(const void *spec, Buffer *out) {
    const CrossingSpec *puzzle = spec;
    describe_boat(puzzle, out);
    bool described[MAX_RULES] = {0};
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        if (!described[i]) describe_rule(puzzle, i, described, out);
    if (puzzle->rule_count == 0) return;
    add_sentence(out, puzzle->setting == SETTING_BRIDGE
                          ? _("Those who wait with the torch count with its bank.")
                          : _("A docked boat's passengers count with its bank."));
}
