#include "common/crossing/words.h"

#include "common/crossing/phrases.h"
#include "common/crossing/play.h"

#include <string.h>

const char *landing_words(uint32_t landing) {
    static const char *const words[] = {"the near bank", "the island", "the far bank"};
    return words[landing];
}

const char *carrier_words(const Puzzle *puzzle) {
    return puzzle->setting == SETTING_BRIDGE ? "the torch" : "the boat";
}

const char *aboard_words(const Puzzle *puzzle) {
    return puzzle->setting == SETTING_BRIDGE ? "on the bridge" : "in the boat";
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
        phrase_capitalise(out, start);
        phrase_group(puzzle, &group, EVERY_ROLE, out);
        buffer_append_text(out, ". ");
    }
    Group load = crossing_group(puzzle, crossing, ABOARD);
    buffer_printf(out, "The %s is %s %s, with ", carrier_words(puzzle) + strlen("the "),
                  crossing_is_docked(crossing) ? "at" : "on its way to",
                  landing_words(crossing->heading));
    phrase_group(puzzle, &load, EVERY_ROLE, out);
    buffer_append_text(out, puzzle->setting == SETTING_BRIDGE ? " on the bridge. " : " aboard. ");
    words_for_score(puzzle, crossing, out);
    buffer_append_text(out, " so far.");
}

static void describe_loss(const Puzzle *puzzle, const Crossing *crossing, Buffer *out) {
    const Rule *rule = &puzzle->rules[crossing->broken_rule - 1];
    Group company = crossing_company(puzzle, crossing, crossing->broken_at);
    Group load = crossing_group(puzzle, crossing, ABOARD);
    bool counted_the_boat = crossing_is_docked(crossing) &&
                            group_count(puzzle, &load, rule->victims | rule->threats) > 0;
    size_t start = out->size;
    if (crossing->broken_at == ABOARD)
        buffer_printf(out, "%s, ", aboard_words(puzzle));
    else
        buffer_printf(out, "on %s, ", landing_words(crossing->broken_at));
    phrase_capitalise(out, start);
    if (counted_the_boat && crossing->broken_at != ABOARD)
        buffer_printf(out, "counting %s, ",
                      puzzle->setting == SETTING_BRIDGE ? "those with the torch" : "the boat");
    phrase_group(puzzle, &company, rule->threats, out);
    if (rule->by_numbers)
        buffer_append_text(out, " outnumbered ");
    else
        buffer_append_text(out, group_count(puzzle, &company, rule->threats) == 1 ? " was with "
                                                                                  : " were with ");
    phrase_group(puzzle, &company, rule->victims, out);
    if (rule->guards) buffer_append_text(out, " without ");
    phrase_roles(puzzle, rule->guards, phrase_one, " or ", out);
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

void words_for_absence(const Puzzle *puzzle, const Crossing *crossing, const Message *hop,
                       Buffer *out) {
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
        buffer_printf(out, "on %s, where %s is.", landing_words(crossing->boat),
                      carrier_words(puzzle));
    else
        buffer_printf(out, "%s.", aboard_words(puzzle));
}

static void describe_action(const Puzzle *puzzle, const Message *action, bool is_past,
                            Buffer *out) {
    if (action->type == MSG_BOARD || action->type == MSG_LAND) {
        bool boards = action->type == MSG_BOARD;
        buffer_append_text(out, is_past ? "put " : "Put ");
        phrase_one(&puzzle->roles[boards ? action->board.role : action->land.role], out);
        buffer_printf(out, " %s", boards ? aboard_words(puzzle) : "ashore");
        return;
    }
    uint32_t to = action->type == MSG_SAIL ? action->sail.to : action->cross.to;
    buffer_append_text(out, is_past ? "sent " : "Send ");
    if (action->type == MSG_SAIL) {
        buffer_append_text(out, carrier_words(puzzle));
    } else {
        Group load = crossing_load_of(action);
        phrase_group(puzzle, &load, EVERY_ROLE, out);
    }
    buffer_printf(out, " to %s", to ? landing_words(to - 1) : "the other side");
}

void words_for_action(const Puzzle *puzzle, const Message *action, Buffer *out) {
    describe_action(puzzle, action, true, out);
}

void words_for_suggestion(const Puzzle *puzzle, const Message *action, Buffer *out) {
    describe_action(puzzle, action, false, out);
}
