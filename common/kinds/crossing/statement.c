#include "common/kinds/crossing/statement.h"

#include "common/json/writer.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/unicode.h"

#include <string.h>

/* ---- Naming the figures ---- */

typedef struct {
    const CrossingSpec *puzzle;
    RoleSet mislabelled; /* those that go by their role's name, because their label is unclear */
    Buffer *out;
    const Group *group; /* gives the counts; NULL for the whole cast */
} Writer;

/* How a role with several figures is named. A single figure is always "the goat" or "Anna". */
typedef enum { AS_COUNT, AS_PLURAL, AS_ANY, AS_EACH } NameForm;

/* Whether the text could be mistaken for a part of the sentence or the list around it. */
static bool needs_quotes(const char *text) {
    static const char *const reserved[] = {
        "a",    "an",     "and", "any", "bank", "boat",     "each",  "everyone", "far",   "island",
        "near", "nobody", "or",  "the", "to",   "together", "torch", "unless",   "while", "with"};
    if (strpbrk(text, ",.:;\"") || strchr("0123456789", text[0])) return true;
    char folded[2 * MAX_LABEL];
    text_copy_folded(folded, sizeof folded, bytes_of_text(text));
    for (const char *word = folded; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " ");
        /* The letter in "wife a" is not an article. */
        bool is_suffix = size == 1 && word > folded && !word[1];
        for (size_t i = 0; i < COUNT_OF(reserved) && !is_suffix; i++)
            if (strlen(reserved[i]) == size && strncmp(word, reserved[i], size) == 0) return true;
        word += size;
    }
    return false;
}

static bool names_another_role(const CrossingSpec *puzzle, const Role *role, const char *text) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(text));
    bool is_shared = false;
    for (const Role *other = puzzle->roles; other < puzzle->roles + puzzle->role_count; other++)
        is_shared |= other != role && (text_matches(other->name, buffer_text(&folded)) ||
                                       text_matches(other->looks.label, buffer_text(&folded)) ||
                                       text_matches(other->looks.plural, buffer_text(&folded)));
    buffer_free(&folded);
    return is_shared;
}

/* With a role called "Tom and Jerry", the words "Tom and Jerry" must not also mean two others. */
static bool is_part_of_quoted_name(const CrossingSpec *puzzle, const Role *role, const char *text) {
    char part[2 * MAX_LABEL], whole[2 * MAX_LABEL];
    text_copy_folded(part, sizeof part, bytes_of_text(text));
    for (const Role *other = puzzle->roles; other < puzzle->roles + puzzle->role_count; other++) {
        const char *names[] = {other->name, other->looks.label, other->looks.plural};
        for (size_t i = 0; i < COUNT_OF(names) && other != role; i++) {
            text_copy_folded(whole, sizeof whole, bytes_of_text(names[i]));
            if (strstr(whole, part) && needs_quotes(names[i])) return true;
        }
    }
    return false;
}

static RoleSet find_mislabelled(const CrossingSpec *puzzle) {
    RoleSet set = 0;
    for (uint32_t i = 0; i < puzzle->role_count; i++) {
        const Role *role = &puzzle->roles[i];
        if (names_another_role(puzzle, role, role->looks.label) ||
            (role->count > 1 && names_another_role(puzzle, role, role->looks.plural)))
            set |= role_bit(i);
    }
    return set;
}

static void write_name(const Writer *writer, uint32_t index, NameForm form) {
    const Role *role = &writer->puzzle->roles[index];
    bool by_role = role_in(writer->mislabelled, index);
    uint32_t count = writer->group ? writer->group->of[index] : role->count;
    bool is_plural = count > 1 && (form == AS_COUNT || form == AS_PLURAL);
    const char *name = by_role ? role->name : is_plural ? role->looks.plural : role->looks.label;
    bool is_quoted =
        needs_quotes(name) ||
        is_part_of_quoted_name(writer->puzzle, role, by_role ? role->name : role->looks.label) ||
        (!by_role && is_part_of_quoted_name(writer->puzzle, role, role->looks.plural));
    if (role->count == 1 && !by_role && !is_quoted) {
        phrase_one(role, writer->out);
        return;
    }
    if (role->count > 1 && form == AS_COUNT) buffer_printf(writer->out, "%u ", count);
    if (role->count > 1 && (form == AS_ANY || form == AS_EACH))
        buffer_append_text(writer->out, form == AS_ANY ? "any " : "each ");
    (is_quoted ? json_write_text : buffer_append_text)(writer->out, name);
}

/* Writes `before`, the names and `after`. Names in the form AS_ANY are joined by "or". */
static void write_names(const Writer *writer, const char *before, RoleSet set, NameForm form,
                        const char *after) {
    uint32_t count = roles_in(writer->puzzle, set);
    buffer_printf(writer->out, "%s%s", before, count == 0 ? "nobody" : "");
    for (uint32_t role = 0, listed = 0; role < writer->puzzle->role_count; role++) {
        if (!role_in(set, role)) continue;
        phrase_separator(listed++, count, form == AS_ANY ? " or " : " and ", writer->out);
        write_name(writer, role, form);
    }
    buffer_append_text(writer->out, after);
}

/* Writes text such as "80 for the father and 40 for each child". */
static void write_numbers(const Writer *writer, RoleSet set, const int32_t *numbers) {
    uint32_t count = roles_in(writer->puzzle, set);
    for (uint32_t role = 0, listed = 0; role < writer->puzzle->role_count; role++) {
        if (!role_in(set, role)) continue;
        phrase_separator(listed++, count, " and ", writer->out);
        buffer_printf(writer->out, "%d for ", numbers[role]);
        write_name(writer, role, AS_EACH);
    }
}

void crossing_write_load(const CrossingSpec *puzzle, const Group *load, Buffer *out) {
    Writer writer = {puzzle, find_mislabelled(puzzle), out, load};
    write_names(&writer, "", roles_present(puzzle, load), AS_COUNT, "");
}

/* ---- The start and the goal ---- */

static void write_start(const Writer *writer) {
    const CrossingSpec *puzzle = writer->puzzle;
    Buffer *out = writer->out;
    buffer_printf(out, "\nThe start:\n- There %s %u figure%s in all.",
                  puzzle->figure_count == 1 ? "is" : "are", puzzle->figure_count,
                  puzzle->figure_count == 1 ? "" : "s");
    if (puzzle->figure_count > puzzle->role_count)
        buffer_append_text(out, " Those with the same name are interchangeable.");
    buffer_append_byte(out, '\n');
    for (Landing landing = 0; landing < LANDING_COUNT; landing++) {
        if (landing == LANDING_ISLAND && !puzzle->island) continue;
        buffer_printf(out, "- On %s: ", landing_text(landing));
        write_names(writer, "", roles_starting_at(puzzle, landing), AS_COUNT, ".\n");
    }
    buffer_printf(out, "- The %s starts at %s.\n", crossing_is_bridge(puzzle) ? "torch" : "boat",
                  landing_text(puzzle->boat_start));
}

static void write_goal(const Writer *writer) {
    const CrossingSpec *puzzle = writer->puzzle;
    Buffer *out = writer->out;
    buffer_append_text(out, "\nThe goal:\n");
    for (uint32_t goal = 0; goal <= ANY_LANDING; goal++) {
        RoleSet roles = roles_ending_at(puzzle, goal);
        if (!roles) continue;
        if (goal == ANY_LANDING)
            buffer_append_text(out, "- Free to end on any landing: ");
        else
            buffer_printf(out, "- To end on %s: ", landing_text(goal));
        write_names(writer, "", roles, AS_COUNT, ".\n");
    }
    bool is_free = puzzle->boat_goal == ANY_LANDING;
    buffer_printf(out, "- The %s %s end at %s.\n", crossing_is_bridge(puzzle) ? "torch" : "boat",
                  is_free ? "may" : "must",
                  is_free ? "any landing" : landing_text(puzzle->boat_goal));
    buffer_append_text(out, "- The puzzle is solved, and play stops, as soon as all of that is "
                            "true.\n");
    buffer_append_text(out, crossing_has_paces(puzzle)
                                ? "- Minimise the total time of all the crossings.\n"
                                : "- Minimise the number of crossings.\n");
    if (puzzle->max_cost > 0)
        buffer_printf(out, "- You may use at most %s in all. Going beyond that loses.\n",
                      cost_text(crossing_cost_unit(puzzle), puzzle->max_cost).text);
}

/* ---- Crossings ---- */

static void write_routes(const CrossingSpec *puzzle, Buffer *out) {
    buffer_printf(out,
                  "- A crossing is one trip of %s from one landing to another. A trip back is "
                  "another crossing.\n",
                  carrier_text(puzzle));
    if (puzzle->island)
        buffer_append_text(
            out, puzzle->direct
                     ? "- A crossing may go between the island and either bank, or straight from "
                       "one bank to the other. Each of those is one crossing.\n"
                     : "- Every crossing must begin or end at the island, so going from one bank "
                       "to the other takes two crossings.\n");
    buffer_printf(out,
                  "- Figures move only with %s, so those who cross must be on the landing where "
                  "it is. They all get off where it arrives, and may cross again.\n",
                  carrier_text(puzzle));
}

static void write_crew(const Writer *writer) {
    const CrossingSpec *puzzle = writer->puzzle;
    Buffer *out = writer->out;
    buffer_printf(out, "- A crossing takes at least %u and at most %u of the figures, %s\n",
                  puzzle->min_crew, puzzle->seats,
                  crossing_is_bridge(puzzle)
                      ? "counting whoever carries the torch. The torch cannot cross by itself."
                      : "counting whoever rows. The boat cannot cross empty.");
    const char *ability = crossing_is_bridge(puzzle) ? "carry the torch" : "row";
    RoleSet rowers = roles_that_row(puzzle);
    if (roles_in(puzzle, rowers) == puzzle->role_count) {
        buffer_printf(out, "- Everyone can %s.\n", ability);
        return;
    }
    buffer_printf(out, "- Every crossing needs at least one figure who can %s. ", ability);
    write_names(writer, "Only these can: ", rowers, AS_PLURAL, ".\n");
}

static void write_weights_and_paces(const Writer *writer) {
    const CrossingSpec *puzzle = writer->puzzle;
    Buffer *out = writer->out;
    int32_t weights[MAX_ROLES] = {0}, paces[MAX_ROLES] = {0};
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        weights[role] = (int32_t)puzzle->roles[role].weight;
        paces[role] = (int32_t)puzzle->roles[role].pace;
    }
    if (puzzle->max_weight > 0) {
        buffer_printf(out, "- Those who cross together may weigh at most %u. The weights are ",
                      puzzle->max_weight);
        write_numbers(writer, EVERY_ROLE, weights);
        buffer_append_text(out, ".\n");
    }
    if (crossing_has_paces(puzzle)) {
        buffer_append_text(out, "- A crossing takes as long as the slowest figure who makes it. "
                                "The times in minutes, for any crossing, are ");
        write_numbers(writer, EVERY_ROLE, paces);
        buffer_append_text(out, ".\n");
    }
}

/* ---- The rules ---- */

static void write_side(const Writer *writer, const char *before, RoleSet side) {
    write_names(writer, before, side, AS_PLURAL,
                roles_in(writer->puzzle, side) > 1 ? " together" : "");
}

static void write_outnumbering(const Writer *writer, const Rule *rule) {
    const CrossingSpec *puzzle = writer->puzzle;
    bool is_one_figure = roles_in(puzzle, rule->threats) == 1 &&
                         puzzle->roles[__builtin_ctzll(rule->threats)].count == 1;
    write_side(writer, "It is broken if ", rule->threats);
    write_side(writer, is_one_figure ? " outnumbers " : " outnumber ", rule->victims);
    write_names(writer, " while ", rule->victims, AS_ANY, " is there. Equal numbers are allowed.");
}

static void write_sum(const Writer *writer, const Sum *sum) {
    Buffer *out = writer->out;
    buffer_append_text(out, "Add up the figures there, counting ");
    write_numbers(writer, sum->roles, sum->amounts);
    if (roles_in(writer->puzzle, sum->roles) < writer->puzzle->role_count)
        buffer_append_text(out, sum->roles ? ", and 0 for anyone else" : "0 for everyone");
    buffer_printf(out, ". It is broken if the total is %s", phrase_bounds(sum).text);
    if (sum->when != EVERY_ROLE)
        write_names(writer, " while ", sum->when, AS_ANY, " is there");
    else if (sum_broken_bound(sum, 0) != BOUND_COUNT) /* an empty place is exempt */
        buffer_append_text(out, " while anyone is there");
}

static void write_rule(const Writer *writer, uint32_t index) {
    const Rule *rule = &writer->puzzle->rules[index];
    buffer_printf(writer->out, "- Rule %u holds %s. ", index + 1,
                  phrase_places(writer->puzzle, rule->places, JOINED_BY_AND).text);
    if (rule->form == RULE_OUTNUMBERED) {
        write_outnumbering(writer, rule);
    } else {
        if (rule->form == RULE_SUM) {
            write_sum(writer, &rule->sum);
        } else {
            write_names(writer, "It is broken if ", rule->victims, AS_ANY, " is there with ");
            write_names(writer, "", rule->threats, AS_ANY, "");
        }
        if (rule->guards) write_names(writer, ", unless ", rule->guards, AS_ANY, " is there too");
        buffer_append_byte(writer->out, '.');
    }
    buffer_append_byte(writer->out, '\n');
}

static void write_checks(const CrossingSpec *puzzle, Buffer *out) {
    buffer_append_text(out, "\nWhen the rules are checked:\n"
                            "- Each place is checked by itself, against only the rules that hold "
                            "there. Breaking a rule loses, even on the last crossing.\n");
    buffer_printf(out,
                  "- As a crossing begins, those who stay behind on its landing are checked, and "
                  "so are those %s.\n",
                  aboard_text(puzzle));
    if (puzzle->judge_passing)
        buffer_append_text(out, "- A crossing from one bank straight to the other is also checked "
                                "as it passes the island. For that moment, those who cross count "
                                "as being on the island, with anyone who is there.\n");
    if (puzzle->judge == JUDGE_DEPARTURE)
        buffer_append_text(out, "- A landing is not checked at the start, when a crossing arrives "
                                "there, or when the goal is reached.\n");
    else
        buffer_append_text(out, "- As a crossing ends, the landing where it arrives is checked. "
                                "Those who arrive count as being on it, even if they leave again "
                                "at once.\n"
                                "- Every landing is also checked at the start.\n");
}

static void write_rules(const Writer *writer) {
    buffer_append_text(writer->out, "\nThe rules:\n");
    for (uint32_t i = 0; i < writer->puzzle->rule_count; i++) write_rule(writer, i);
    if (writer->puzzle->rule_count > 0)
        write_checks(writer->puzzle, writer->out);
    else
        buffer_append_text(writer->out, "- Anyone may be left with anyone.\n");
}

void crossing_write_statement(const Scene *scene, Buffer *out) {
    const CrossingSpec *puzzle = scene->spec;
    Writer writer = {puzzle, find_mislabelled(puzzle), out, NULL};
    buffer_printf(out, "Solve this puzzle about crossing a river %s. The landings are %s.\n",
                  crossing_is_bridge(puzzle) ? "by a bridge, with one torch" : "in one boat",
                  puzzle->island ? "the near bank, the far bank and an island between them"
                                 : "the near bank and the far bank");
    write_start(&writer);
    write_goal(&writer);
    buffer_append_text(out, "\nCrossings:\n");
    write_routes(puzzle, out);
    write_crew(&writer);
    write_weights_and_paces(&writer);
    write_rules(&writer);
    /* An example with the puzzle's own figures could be a part of the answer. */
    buffer_append_text(out, "\nYour answer:\n"
                            "- Write the crossings in order, one on each line, and nothing else.\n"
                            "- Name everyone who crosses, and the landing that they go to. Use "
                            "this form, with the names above: Send Zoe and 2 otters to the far "
                            "bank.\n");
}
