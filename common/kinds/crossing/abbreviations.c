#include "common/kinds/crossing/abbreviations.h"

#include "common/kinds/crossing/text_phrases.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NUMBER = 2 };

/* What follows the initial. The first way that tells everyone apart is taken. */
typedef enum { BY_SECOND, BY_LAST_WORD, BY_LAST, BY_NUMBER } Way;

static const char *after_first(const char *text) {
    Bytes rest = bytes_of_text(text);
    if (rest.size > 0) text_take(&rest);
    return text + strlen(text) - rest.size;
}

static const char *telling_part(const char *label, Way way) {
    const char *part = after_first(label);
    for (const char *at = part; way != BY_SECOND && *at; at = after_first(at))
        if (way == BY_LAST || at[-1] == ' ' || at[-1] == '-') part = at;
    return part;
}

static void make_mark(const char *label, Way way, char *mark) {
    const char *part = telling_part(label, way);
    size_t digits = strspn(part, "0123456789");
    size_t size =
        digits > 0 && digits <= LONGEST_NUMBER ? digits : (size_t)(after_first(part) - part);
    snprintf(mark, MAX_MARK + 1, "%.*s%.*s", (int)(after_first(label) - label), label, (int)size,
             part);
    if (mark[0] >= 'a' && mark[0] <= 'z') mark[0] -= 'a' - 'A';
}

static bool tells_apart(const Puzzle *puzzle, Way way, Marks *marks) {
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        make_mark(puzzle->roles[role].looks.label, way, marks->of[role]);
        for (uint32_t other = 0; other < role; other++)
            if (strcmp(marks->of[role], marks->of[other]) == 0) return false;
    }
    return true;
}

/* Whether another role that needs a mark could get that one, in any way. */
static bool is_contested(const Puzzle *puzzle, uint32_t role, const char *mark) {
    char theirs[MAX_MARK + 1];
    for (uint32_t other = 0; other < puzzle->role_count; other++) {
        if (other == role || role_is_recognisable(puzzle, &puzzle->roles[other])) continue;
        for (Way way = BY_SECOND; way < BY_NUMBER; way++) {
            make_mark(puzzle->roles[other].looks.label, way, theirs);
            if (strcmp(mark, theirs) == 0) return true;
        }
    }
    return false;
}

/* Where no one way serves everybody, a number goes to those who clash, or who need no mark. */
static void mark_singly(const Puzzle *puzzle, uint32_t role, char *mark) {
    static const Way ways[] = {BY_LAST_WORD, BY_SECOND, BY_LAST};
    bool needs_one = !role_is_recognisable(puzzle, &puzzle->roles[role]);
    for (size_t i = 0; needs_one && i < COUNT_OF(ways); i++) {
        make_mark(puzzle->roles[role].looks.label, ways[i], mark);
        if (mark[0] != '#' && !is_contested(puzzle, role, mark)) return;
    }
    snprintf(mark, MAX_MARK + 1, "#%u", role + 1);
}

Marks marks_for(const Puzzle *puzzle) {
    Marks marks = {0};
    for (Way way = BY_SECOND; way < BY_NUMBER; way++)
        if (tells_apart(puzzle, way, &marks)) return marks;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        mark_singly(puzzle, role, marks.of[role]);
    return marks;
}

bool role_has_a_double(const Puzzle *puzzle, const Role *role) {
    for (const Role *other = puzzle->roles; other < puzzle->roles + puzzle->role_count; other++)
        if (other != role && other->looks.shape == role->looks.shape &&
            memcmp(other->looks.features, role->looks.features, sizeof role->looks.features) == 0)
            return true;
    return false;
}

bool role_is_recognisable(const Puzzle *puzzle, const Role *role) {
    bool is_bare = role->looks.shape <= SHAPE_BEAST;
    for (size_t i = 0; i < FEATURE_COUNT; i++) is_bare &= !role->looks.features[i];
    return (!is_bare || puzzle->role_count == 1) && !role_has_a_name(role) &&
           !role_has_a_double(puzzle, role);
}

bool cast_needs_names(const Puzzle *puzzle) {
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        if (!role_is_recognisable(puzzle, role)) return true;
    return false;
}
