#include "common/crossing/words.h"

#include "common/crossing/play.h"

#include <string.h>

static const RoleSet EVERYONE = ~(RoleSet)0;

const char *landing_words(uint32_t landing) {
    static const char *const words[] = {"the near bank", "the island", "the far bank"};
    return words[landing];
}

static void capitalise_at(Buffer *out, size_t start) {
    if (start < out->size && out->data[start] >= 'a' && out->data[start] <= 'z')
        out->data[start] -= 'a' - 'A';
}

/* What goes before item `index` of `count` in "a, b and c". */
static void separate(Buffer *out, uint32_t index, uint32_t count, const char *last) {
    if (index > 0) buffer_append_text(out, index + 1 < count ? ", " : last);
}

static void name_one(const Role *role, Buffer *out) {
    const char *article = role->count == 1                             ? "the"
                          : strchr("aeiouAEIOU", role->looks.label[0]) ? "an"
                                                                       : "a";
    buffer_printf(out, "%s %s", article, role->looks.label);
}

static void name_all(const Role *role, Buffer *out) {
    if (role->count == 1)
        name_one(role, out);
    else
        buffer_append_text(out, role->looks.plural);
}

static uint32_t roles_in(const Puzzle *puzzle, RoleSet set) {
    uint32_t count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) count += role_in(set, role);
    return count;
}

static void list_roles(const Puzzle *puzzle, RoleSet set, void (*name)(const Role *, Buffer *),
                       const char *last, Buffer *out) {
    for (uint32_t role = 0, index = 0; role < puzzle->role_count; role++) {
        if (!role_in(set, role)) continue;
        separate(out, index++, roles_in(puzzle, set), last);
        name(&puzzle->roles[role], out);
    }
}

/* "2 priests and the goat", counting only the roles in the set. */
static void list_group(const Puzzle *puzzle, const Group *group, RoleSet set, Buffer *out) {
    RoleSet present = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(set, role) && group->of[role] > 0) present |= (RoleSet)1 << role;
    if (!present) buffer_append_text(out, "nobody");
    for (uint32_t i = 0, index = 0; i < puzzle->role_count; i++) {
        if (!role_in(present, i)) continue;
        const Role *role = &puzzle->roles[i];
        separate(out, index++, roles_in(puzzle, present), " and ");
        if (role->count == 1)
            name_one(role, out);
        else
            buffer_printf(out, "%u %s", group->of[i],
                          group->of[i] == 1 ? role->looks.label : role->looks.plural);
    }
}

static void list_measures(const Puzzle *puzzle, bool paces, Buffer *out) {
    for (uint32_t i = 0; i < puzzle->role_count; i++) {
        const Role *role = &puzzle->roles[i];
        buffer_printf(out, "%s%s %u", i ? ", " : " (", role->looks.label,
                      paces ? role->pace : role->weight);
    }
    buffer_append_text(out, ").");
}

static void describe_boat(const Puzzle *puzzle, Buffer *out) {
    RoleSet rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].rows) rowers |= (RoleSet)1 << role;
    if (puzzle->min_crew > 1) buffer_printf(out, " It needs a crew of %u.", puzzle->min_crew);
    if (!rowers) {
        buffer_append_text(out, " Nobody can row.");
    } else if (roles_in(puzzle, rowers) < puzzle->role_count) {
        buffer_append_text(out, " Only ");
        list_roles(puzzle, rowers, name_all, " and ", out);
        buffer_append_text(out, " can row.");
    }
    if (puzzle->max_weight > 0) {
        buffer_printf(out, " It bears a weight of %u", puzzle->max_weight);
        list_measures(puzzle, false, out);
    }
    if (puzzle_has_paces(puzzle)) {
        buffer_append_text(out, " A trip costs the slowest pace aboard");
        list_measures(puzzle, true, out);
    }
    if (puzzle->island)
        buffer_append_text(out, puzzle->direct ? " The boat may stop at the island."
                                               : " Every trip stops at the island.");
}

static void describe_rule(const Puzzle *puzzle, const Rule *rule, Buffer *out) {
    buffer_append_text(out, " Never let ");
    if (rule->by_numbers) {
        list_roles(puzzle, rule->threats, name_all, " and ", out);
        buffer_append_text(out, " outnumber ");
        list_roles(puzzle, rule->victims, name_all, " and ", out);
    } else {
        list_roles(puzzle, rule->threats, name_one, " or ", out);
        buffer_append_text(out, " be with ");
        list_roles(puzzle, rule->victims, name_one, " or ", out);
        if (rule->guards) buffer_append_text(out, " without ");
        list_roles(puzzle, rule->guards, name_one, " or ", out);
    }
    buffer_append_text(out, rule->in_boat ? "." : ", except in mid-river.");
}

void words_for_rules(const Puzzle *puzzle, Buffer *out) {
    buffer_printf(out, "Take everyone to the far bank in a boat that seats %u.", puzzle->seats);
    describe_boat(puzzle, out);
    for (uint32_t i = 0; i < puzzle->rule_count; i++) describe_rule(puzzle, &puzzle->rules[i], out);
    if (puzzle->rule_count > 0)
        buffer_append_text(out, " A docked boat's passengers count with its bank.");
}

void words_for_score(const Puzzle *puzzle, const Crossing *crossing, Buffer *out) {
    buffer_printf(out, "%u crossing%s", crossing->crossings, crossing->crossings == 1 ? "" : "s");
    if (puzzle_has_paces(puzzle)) buffer_printf(out, ", costing %u", crossing->cost);
}

void words_for_state(const Puzzle *puzzle, const Crossing *crossing, Buffer *out) {
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (landing == LANDING_ISLAND && !puzzle->island) continue;
        Group group = crossing_group(puzzle, crossing, landing);
        size_t start = out->size;
        buffer_printf(out, "%s: ", landing_words(landing) + strlen("the "));
        capitalise_at(out, start);
        list_group(puzzle, &group, EVERYONE, out);
        buffer_append_text(out, ". ");
    }
    Group load = crossing_group(puzzle, crossing, ABOARD);
    buffer_printf(out, "The boat is %s %s, with ",
                  crossing_is_docked(crossing) ? "at" : "on its way to",
                  landing_words(crossing->heading));
    list_group(puzzle, &load, EVERYONE, out);
    buffer_append_text(out, " aboard. ");
    words_for_score(puzzle, crossing, out);
    buffer_append_text(out, " so far.");
}

static void describe_loss(const Puzzle *puzzle, const Crossing *crossing, Buffer *out) {
    const Rule *rule = &puzzle->rules[crossing->broken_rule - 1];
    Group company = crossing_company(puzzle, crossing, crossing->broken_at);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    bool counted_the_boat = crossing_is_docked(crossing) &&
                            group_count(puzzle, &load, rule->victims | rule->threats) > 0;
    if (crossing->broken_at == ABOARD)
        buffer_append_text(out, "In the boat, ");
    else
        buffer_printf(out, "On %s, %s", landing_words(crossing->broken_at),
                      counted_the_boat ? "counting the boat, " : "");
    list_group(puzzle, &company, rule->threats, out);
    if (rule->by_numbers)
        buffer_append_text(out, " outnumbered ");
    else
        buffer_append_text(out, group_count(puzzle, &company, rule->threats) == 1 ? " was with "
                                                                                  : " were with ");
    list_group(puzzle, &company, rule->victims, out);
    if (rule->guards) buffer_append_text(out, " without ");
    list_roles(puzzle, rule->guards, name_one, " or ", out);
    buffer_printf(out, ".%s%s", rule->outcome[0] ? " " : "", rule->outcome);
}

void words_for_ending(const Puzzle *puzzle, const Crossing *crossing, Buffer *out) {
    if (crossing->broken_rule) {
        describe_loss(puzzle, crossing, out);
        return;
    }
    buffer_append_text(out, "Everyone reached the far bank in ");
    words_for_score(puzzle, crossing, out);
    buffer_append_text(out, ".");
}

void words_for_action(const Puzzle *puzzle, const Message *action, Buffer *out) {
    if (action->type == MSG_BOARD || action->type == MSG_LAND) {
        bool boards = action->type == MSG_BOARD;
        buffer_append_text(out, "put ");
        name_one(&puzzle->roles[boards ? action->board.role : action->land.role], out);
        buffer_append_text(out, boards ? " in the boat" : " ashore");
        return;
    }
    uint32_t to = action->type == MSG_SAIL ? action->sail.to : action->cross.to;
    buffer_append_text(out, "sent ");
    if (action->type == MSG_SAIL) {
        buffer_append_text(out, "the boat");
    } else {
        Group load = crossing_load_of(action);
        list_group(puzzle, &load, EVERYONE, out);
    }
    buffer_printf(out, " to %s", to ? landing_words(to - 1) : "the other side");
}
