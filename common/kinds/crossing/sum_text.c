#include "common/kinds/crossing/sum_text.h"

#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <stdlib.h>

/* Whether the total is a number of figures that a plural can name, such as "knights". */
static bool is_head_count(const CrossingSpec *puzzle, const Sum *sum) {
    bool is_everyone = roles_in(puzzle, sum->roles) == puzzle->role_count;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(sum->roles, role) &&
            (sum->amounts[role] != 1 || (puzzle->roles[role].count == 1 && !is_everyone)))
            return false;
    return sum->roles != 0;
}

static Phrase name_total(const CrossingSpec *puzzle, const Sum *sum) {
    Buffer words = {0};
    if (!is_head_count(puzzle, sum))
        buffer_append_text(&words, _("the total"));
    else if (roles_in(puzzle, sum->roles) == puzzle->role_count)
        buffer_append_text(&words, _("the number of figures"));
    else
        buffer_printf(&words, _("the number of %s"), phrase_all_of(puzzle, sum->roles).text);
    return phrase_from(&words);
}

/* Appends what one figure of each role adds, or with a group, what all its figures of that role
 * add. */
static void list_amounts(const CrossingSpec *puzzle, const Sum *sum, const Group *group,
                         Buffer *out) {
    RoleSet roles = group ? sum->roles & roles_present(puzzle, group) : sum->roles;
    for (uint32_t i = 0, listed = 0; i < puzzle->role_count; i++) {
        if (!role_in(roles, i)) continue;
        const Role *role = &puzzle->roles[i];
        Buffer who = {0};
        if (group)
            buffer_append_text(&who, phrase_group(puzzle, group, role_bit(i)).text);
        else if (role->count > 1)
            buffer_printf(&who, _("each %s"), role_label(role).text);
        else
            phrase_one(role, &who);
        phrase_separator(listed++, roles_in(puzzle, roles), _(" and "), out);
        buffer_printf(out, _("%lld for %s"),
                      (long long)sum->amounts[i] * (group ? group->of[i] : 1),
                      phrase_from(&who).text);
    }
}

void sum_describe_rule(const CrossingSpec *puzzle, const Rule *rule, Buffer *out) {
    const Sum *sum = &rule->sum;
    Buffer text = {0};
    if (!is_head_count(puzzle, sum)) {
        list_amounts(puzzle, sum, NULL, &text);
        add_sentence(out, _("Count %s."), sum->roles ? buffer_text(&text) : _("0 for everyone"));
        buffer_clear(&text);
    }
    buffer_printf(&text, _("%s %s must never be %s"), name_total(puzzle, sum).text,
                  phrase_places(puzzle, rule->places, JOINED_BY_OR).text, phrase_bounds(sum).text);
    phrase_capitalise(&text, 0);
    if (sum->when != EVERY_ROLE)
        buffer_printf(&text, _(" while %s is there"), phrase_any_of(puzzle, sum->when).text);
    else if (sum_broken_bound(sum, 0) != BOUND_COUNT) /* an empty place is exempt */
        buffer_printf(&text, _(" while %s is there"), _("anyone"));
    if (rule->guards)
        buffer_printf(&text, _(", unless %s is there"), phrase_any_of(puzzle, rule->guards).text);
    add_sentence(out, "%s%s", buffer_text(&text), _("."));
    buffer_free(&text);
}

/* With a bound of 0, a sum compares the figures that add to it with those that take from it.
 * Returns false, and appends nothing, unless both are there. */
static bool compare_sides(const CrossingSpec *puzzle, const Sum *sum, const Group *group,
                          Buffer *out) {
    RoleSet sides[2] = {0};
    long long totals[2] = {0};
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        long long amount = (long long)sum->amounts[role] * group->of[role];
        if (amount != 0) sides[amount < 0] |= role_bit(role);
        totals[amount < 0] += llabs(amount);
    }
    if (!sides[0] || !sides[1]) return false;
    bool larger = totals[1] > totals[0];
    buffer_printf(out, _("%s came to %lld, against only %lld for %s"),
                  phrase_group(puzzle, group, sides[larger]).text, totals[larger], totals[!larger],
                  phrase_group(puzzle, group, sides[!larger]).text);
    return true;
}

void sum_describe_breach(const CrossingSpec *puzzle, const Rule *rule, const Group *group,
                         Buffer *out) {
    const Sum *sum = &rule->sum;
    RoleSet present = roles_present(puzzle, group);
    /* Those who add to the total are named with their amounts. */
    RoleSet witnesses = sum->when == EVERY_ROLE ? 0 : sum->when & present & ~sum->roles;
    if (witnesses)
        buffer_printf(out, _("with %s there, "), phrase_group(puzzle, group, witnesses).text);
    if (rule->guards)
        buffer_printf(out, _("without %s, "), phrase_any_of(puzzle, rule->guards).text);
    long long total = sum_total(sum, group);
    BoundKind bound = sum_broken_bound(sum, total);
    bool is_inequality = bound == BOUND_AT_MOST || bound == BOUND_AT_LEAST;
    if (is_inequality && sum->bounds[bound] == 0 && compare_sides(puzzle, sum, group, out)) return;
    Phrase name = name_total(puzzle, sum);
    if (is_inequality)
        buffer_printf(out,
                      bound == BOUND_AT_MOST ? _("%s was %lld, which is more than %d")
                                             : _("%s was %lld, which is less than %d"),
                      name.text, total, sum->bounds[bound]);
    else
        buffer_printf(out, _("%s was %lld, which is not allowed"), name.text, total);
    if (is_head_count(puzzle, sum) || !(sum->roles & present)) return;
    buffer_append_text(out, C_("before a list", ": "));
    list_amounts(puzzle, sum, group, out);
}
