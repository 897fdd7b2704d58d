#include "common/kinds/crossing/abbreviations.h"

#include "common/base/utf8.h"
#include "common/kinds/crossing/text_phrases.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NUMBER = 2 };

/* What follows the initial. The first rule that makes every abbreviation unique is used. */
typedef enum { BY_SECOND, BY_LAST_WORD, BY_LAST, BY_NUMBER } SuffixRule;

static const char *after_first(const char *text) {
    Bytes rest = bytes_of_text(text);
    if (rest.size > 0) utf8_next(&rest);
    return text + strlen(text) - rest.size;
}

static const char *suffix_of(const char *label, SuffixRule rule) {
    const char *part = after_first(label);
    for (const char *at = part; rule != BY_SECOND && *at; at = after_first(at))
        if (rule == BY_LAST || at[-1] == ' ' || at[-1] == '-') part = at;
    return part;
}

static void abbreviate(const char *label, SuffixRule rule, char *abbreviation) {
    const char *part = suffix_of(label, rule);
    size_t digits = strspn(part, "0123456789");
    size_t size = digits > 0 && digits <= MAX_NUMBER ? digits : (size_t)(after_first(part) - part);
    snprintf(abbreviation, MAX_ABBREVIATION + 1, "%.*s%.*s", (int)(after_first(label) - label),
             label, (int)size, part);
    if (abbreviation[0] >= 'a' && abbreviation[0] <= 'z') abbreviation[0] -= 'a' - 'A';
}

static bool abbreviates_uniquely(const CrossingSpec *puzzle, SuffixRule rule,
                                 Abbreviations *abbreviations) {
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        abbreviate(puzzle->roles[role].looks.label, rule, abbreviations->of[role]);
        for (uint32_t other = 0; other < role; other++)
            if (strcmp(abbreviations->of[role], abbreviations->of[other]) == 0) return false;
    }
    return true;
}

/* Returns true if any rule could give this abbreviation to another role that needs one. */
static bool may_clash(const CrossingSpec *puzzle, uint32_t role, const char *abbreviation) {
    char theirs[MAX_ABBREVIATION + 1];
    for (uint32_t other = 0; other < puzzle->role_count; other++) {
        if (other == role || role_is_recognisable(puzzle, &puzzle->roles[other])) continue;
        for (SuffixRule rule = BY_SECOND; rule < BY_NUMBER; rule++) {
            abbreviate(puzzle->roles[other].looks.label, rule, theirs);
            if (strcmp(abbreviation, theirs) == 0) return true;
        }
    }
    return false;
}

/* Used when no single rule works for all roles. Roles that clash or need none get a number. */
static void abbreviate_one(const CrossingSpec *puzzle, uint32_t role, char *abbreviation) {
    static const SuffixRule rules[] = {BY_LAST_WORD, BY_SECOND, BY_LAST};
    bool needs_one = !role_is_recognisable(puzzle, &puzzle->roles[role]);
    for (size_t i = 0; needs_one && i < COUNT_OF(rules); i++) {
        abbreviate(puzzle->roles[role].looks.label, rules[i], abbreviation);
        if (abbreviation[0] != '#' && !may_clash(puzzle, role, abbreviation)) return;
    }
    snprintf(abbreviation, MAX_ABBREVIATION + 1, "#%u", role + 1);
}

Abbreviations abbreviations_for(const CrossingSpec *puzzle) {
    Abbreviations abbreviations = {0};
    for (SuffixRule rule = BY_SECOND; rule < BY_NUMBER; rule++)
        if (abbreviates_uniquely(puzzle, rule, &abbreviations)) return abbreviations;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        abbreviate_one(puzzle, role, abbreviations.of[role]);
    return abbreviations;
}

bool role_has_lookalike(const CrossingSpec *puzzle, const Role *role) {
    for (const Role *other = puzzle->roles; other < puzzle->roles + puzzle->role_count; other++)
        if (other != role && other->looks.shape == role->looks.shape &&
            memcmp(other->looks.features, role->looks.features, sizeof role->looks.features) == 0)
            return true;
    return false;
}

bool role_is_recognisable(const CrossingSpec *puzzle, const Role *role) {
    bool is_bare = role->looks.shape <= SHAPE_BEAST;
    for (size_t i = 0; i < FEATURE_COUNT; i++) is_bare &= !role->looks.features[i];
    return (!is_bare || puzzle->role_count == 1) && !role_has_proper_name(role) &&
           !role_has_lookalike(puzzle, role);
}

bool cast_needs_names(const CrossingSpec *puzzle) {
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        if (!role_is_recognisable(puzzle, role)) return true;
    return false;
}
