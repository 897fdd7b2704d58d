#include "common/kinds/crossing/subjects.h"

#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"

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
