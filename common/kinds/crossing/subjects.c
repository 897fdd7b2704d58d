#include "common/kinds/crossing/subjects.h"

#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/unicode.h"

#include <string.h>

bool crossing_describe_subject(const void *spec, uint32_t subject, Buffer *out) {
    const CrossingSpec *puzzle = spec;
    if (subject == SUBJECT_BOAT) {
        buffer_append_text(out, carrier_text(puzzle));
        return true;
    }
    if (subject == 0 || subject > puzzle->figure_count) return false;
    phrase_one(&puzzle->roles[crossing_role_of(puzzle, subject - 1)], out);
    return true;
}

/* "The goat", "goat", and the role's name in the file or its plural all name it. */
static bool has_name(const CrossingSpec *puzzle, uint32_t subject, const char *folded) {
    Buffer phrase = {0};
    bool exists = crossing_describe_subject(puzzle, subject, &phrase);
    const char *space = strchr(buffer_text(&phrase), ' ');
    bool matches =
        text_matches(buffer_text(&phrase), folded) || (space && text_matches(space + 1, folded));
    buffer_free(&phrase);
    if (!exists || subject == SUBJECT_BOAT) return exists && matches;
    const Role *role = &puzzle->roles[crossing_role_of(puzzle, subject - 1)];
    return matches || text_matches(role->name, folded) || text_matches(role->looks.plural, folded);
}

uint32_t crossing_find_subject(const void *spec, const char *typed) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(typed));
    uint32_t found = 0;
    for (uint32_t subject = 1; !found && folded.size > 0 && subject <= SUBJECT_BOAT; subject++)
        if (has_name(spec, subject, buffer_text(&folded))) found = subject;
    buffer_free(&folded);
    return found;
}
