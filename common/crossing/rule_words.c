/* The part of words.h that tells the rules. Rules of one pattern share a sentence. */
#include "common/crossing/phrases.h"
#include "common/crossing/words.h"

#include <string.h>

enum { FEWEST_FOLDED = 3 };

/* Some of a puzzle's rules, in their order. */
typedef struct {
    const Rule *rules[MAX_RULES];
    uint32_t count;
} Kin;

static RoleSet only(uint32_t role) {
    return (RoleSet)1 << role;
}

static void describe_rowers(const Puzzle *puzzle, Buffer *out) {
    const char *deed = puzzle->setting == SETTING_BRIDGE ? "carry the torch" : "row";
    RoleSet rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].rows) rowers |= only(role);
    uint32_t able = roles_in(puzzle, rowers), unable = puzzle->role_count - able;
    if (unable == 0) return;
    bool names_the_unable = able > FEWEST_FOLDED && unable < able;
    buffer_append_text(out, able == 0 ? " Nobody" : names_the_unable ? " Everyone but " : " Only ");
    phrase_roles(puzzle, names_the_unable ? ~rowers : rowers, phrase_all, " and ", out);
    buffer_printf(out, " can %s.", deed);
}

static uint32_t measure_of(const Puzzle *puzzle, uint32_t role, bool is_pace) {
    return is_pace ? puzzle->roles[role].pace : puzzle->roles[role].weight;
}

/* "the father and the mother weigh 80 each, and a child 40" */
static void list_measures(const Puzzle *puzzle, bool is_pace, Buffer *out) {
    RoleSet alike[MAX_ROLES] = {0};
    uint32_t values[MAX_ROLES], count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        uint32_t value = measure_of(puzzle, role, is_pace), i = 0;
        while (i < count && values[i] != value) i++;
        if (i == count) values[count++] = value;
        alike[i] |= only(role);
    }
    for (uint32_t i = 0; i < count; i++) {
        bool are_several = count > 1 && roles_in(puzzle, alike[i]) > 1;
        phrase_separator(i, count, count < puzzle->role_count ? ", and " : " and ", out);
        if (count == 1)
            buffer_append_text(out, "everyone");
        else
            phrase_roles(puzzle, alike[i], phrase_one, " and ", out);
        /* "walker 2 2" would be hard to read. */
        bool follows_a_digit = out->size > 0 && strchr("0123456789", out->data[out->size - 1]);
        if (i == 0 || follows_a_digit)
            buffer_printf(out, " %s%s", is_pace ? "take" : "weigh", are_several ? "" : "s");
        buffer_printf(out, " %u%s", values[i], are_several ? " each" : "");
    }
    buffer_append_text(out, ".");
}

static void describe_the_way(const Puzzle *puzzle, Buffer *out) {
    bool walks = puzzle->setting == SETTING_BRIDGE;
    if (walks)
        buffer_printf(out, "Take everyone over a bridge that holds %u at a time.", puzzle->seats);
    else
        buffer_printf(out, "Take everyone to the far bank in a boat that seats %u.", puzzle->seats);
    if (puzzle->min_crew > 1)
        buffer_printf(out, walks ? " At least %u must go together." : " It needs a crew of %u.",
                      puzzle->min_crew);
    if (puzzle->max_weight > 0) {
        buffer_printf(out, " It bears a weight of %u: ", puzzle->max_weight);
        list_measures(puzzle, false, out);
    }
    if (walks) buffer_append_text(out, " Nobody crosses without the torch.");
    describe_rowers(puzzle, out);
    if (puzzle_has_paces(puzzle)) {
        buffer_printf(out,
                      " A trip costs the time of the slowest %s: ", walks ? "walker" : "aboard");
        list_measures(puzzle, true, out);
    }
    if (puzzle->island)
        buffer_append_text(out, puzzle->direct ? " A trip may end at the island, or pass it by."
                                               : " Every trip stops at the island.");
}

/* A "rowing devil" is one of the "devils". */
static bool is_a_sort_of(const Role *sort, const Role *role) {
    size_t whole = strlen(sort->looks.label), noun = strlen(role->looks.label);
    return role->count > 1 && whole > noun && strchr(" -", sort->looks.label[whole - noun - 1]) &&
           strcmp(sort->looks.label + whole - noun, role->looks.label) == 0;
}

static void name_a_side(const Puzzle *puzzle, RoleSet side, Buffer *out) {
    RoleSet named = side;
    for (uint32_t sort = 0; sort < puzzle->role_count; sort++)
        for (uint32_t role = 0; role < puzzle->role_count; role++)
            if (role_in(side, role) && is_a_sort_of(&puzzle->roles[sort], &puzzle->roles[role]))
                named &= ~only(sort);
    phrase_roles(puzzle, named, phrase_all, " and ", out);
    if (roles_in(puzzle, named) > 1) buffer_append_text(out, " together");
}

static void describe_numbers(const Puzzle *puzzle, const Rule *rule, Buffer *out) {
    buffer_append_text(out, " Never let ");
    name_a_side(puzzle, rule->threats, out);
    buffer_append_text(out, " outnumber ");
    name_a_side(puzzle, rule->victims, out);
}

static void name_a_meeting(const Puzzle *puzzle, const Rule *rule, Buffer *out) {
    phrase_roles(puzzle, rule->threats, phrase_one, " or ", out);
    buffer_append_text(out, " with ");
    if (roles_in(puzzle, rule->victims) >= FEWEST_FOLDED &&
        roles_in(puzzle, rule->victims | rule->threats | rule->guards) == puzzle->role_count)
        buffer_append_text(out, "anyone else");
    else
        phrase_roles(puzzle, rule->victims, phrase_one, " or ", out);
}

static void describe_meetings(const Puzzle *puzzle, const Kin *kin, Buffer *out) {
    RoleSet guards = kin->rules[0]->guards;
    bool guards_lead = guards && kin->count > 1;
    if (guards_lead) {
        buffer_append_text(out, " Unless ");
        phrase_roles(puzzle, guards, phrase_one, " or ", out);
    }
    buffer_append_text(out, guards_lead ? " is there, never leave " : " Never leave ");
    for (uint32_t i = 0; i < kin->count; i++) {
        phrase_separator(i, kin->count, ", or ", out);
        name_a_meeting(puzzle, kin->rules[i], out);
    }
    if (!guards || guards_lead) return;
    buffer_append_text(out, " unless ");
    phrase_roles(puzzle, guards, phrase_one, " or ", out);
    buffer_append_text(out, " is there");
}

static void describe_couples(const Puzzle *puzzle, const Kin *kin, Buffer *out) {
    buffer_append_text(out, " ");
    size_t start = out->size;
    for (uint32_t i = 0; i < kin->count; i++) {
        phrase_separator(i, kin->count, " and ", out);
        phrase_roles(puzzle, kin->rules[i]->guards, phrase_one, " or ", out);
        buffer_append_text(out, " guards ");
        phrase_roles(puzzle, kin->rules[i]->victims, phrase_all, " and ", out);
    }
    phrase_capitalise(out, start);
    buffer_append_text(
        out, ". Nobody who has a guard may be with another guard unless their own is there");
}

static bool have_one_guard(const Rule *a, const Rule *b) {
    return a->guards == b->guards;
}

static bool have_one_circle(const Rule *a, const Rule *b) {
    return (a->guards | a->threats) == (b->guards | b->threats);
}

static Kin kin_of(const Puzzle *puzzle, uint32_t first, const bool *told,
                  bool (*are_alike)(const Rule *, const Rule *)) {
    const Rule *head = &puzzle->rules[first];
    Kin kin = {{head}, 1};
    for (uint32_t i = first + 1; i < puzzle->rule_count && !head->by_numbers; i++) {
        const Rule *rule = &puzzle->rules[i];
        if (!told[i] && !rule->by_numbers && rule->in_boat == head->in_boat &&
            are_alike(head, rule))
            kin.rules[kin.count++] = rule;
    }
    return kin;
}

/* Each has a guard of their own, and is threatened by just the guards of all the others. */
static bool are_couples(const Puzzle *puzzle, const Kin *kin) {
    RoleSet guards = 0, victims = 0;
    for (uint32_t i = 0; i < kin->count; i++) {
        const Rule *rule = kin->rules[i];
        if (roles_in(puzzle, rule->guards) != 1 || rule->guards & guards || rule->victims & victims)
            return false;
        guards |= rule->guards;
        victims |= rule->victims;
    }
    return kin->count >= FEWEST_FOLDED &&
           guards == (kin->rules[0]->guards | kin->rules[0]->threats);
}

static void describe_rule(const Puzzle *puzzle, uint32_t first, bool *told, Buffer *out) {
    const Rule *rule = &puzzle->rules[first];
    Kin kin = kin_of(puzzle, first, told, have_one_circle);
    if (rule->by_numbers) {
        describe_numbers(puzzle, rule, out);
    } else if (are_couples(puzzle, &kin)) {
        describe_couples(puzzle, &kin, out);
    } else {
        kin = kin_of(puzzle, first, told, have_one_guard);
        describe_meetings(puzzle, &kin, out);
    }
    buffer_append_text(out, rule->in_boat ? "." : ", except in mid-river.");
    for (uint32_t i = 0; i < kin.count; i++) told[kin.rules[i] - puzzle->rules] = true;
}

void words_for_rules(const Puzzle *puzzle, Buffer *out) {
    describe_the_way(puzzle, out);
    bool told[MAX_RULES] = {0};
    for (uint32_t i = 0; i < puzzle->rule_count; i++)
        if (!told[i]) describe_rule(puzzle, i, told, out);
    if (puzzle->rule_count == 0) return;
    buffer_append_text(out, puzzle->setting == SETTING_BRIDGE
                                ? " Those who wait with the torch count with its bank."
                                : " A docked boat's passengers count with its bank.");
}
