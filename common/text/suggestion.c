#include "common/text/suggestion.h"

#include "common/math/scalar.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

enum { MAX_COMPARED = 64, MAX_EDITS = 3, MIN_ABBREVIATION = 3 };

/* The rest of a Suggestion is for the words around the list. */
enum { MAX_LIST = 600 };

static const struct {
    const char *before, *after;
} marks[] = {[IN_DOUBLE_QUOTES] = {"\"", "\""},
             [IN_SINGLE_QUOTES] = {"'", "'"},
             [AS_OPTION] = {"--", ""},
             [BARE] = {"", ""}};

static size_t decode(const char *text, int32_t characters[MAX_COMPARED]) {
    size_t count = 0;
    for (Bytes rest = bytes_of_text(text); rest.size > 0 && count < MAX_COMPARED;)
        characters[count++] = utf8_next(&rest);
    return count;
}

/* Swapping two adjacent letters counts as one edit, because it is the commonest typing error. */
static size_t edit_distance(const char *first, const char *second) {
    int32_t a[MAX_COMPARED], b[MAX_COMPARED];
    size_t rows = decode(first, a), columns = decode(second, b);
    uint8_t edits[MAX_COMPARED + 1][MAX_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = min_size((size_t)edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]),
                                min_size(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_size(best, edits[i - 2][j - 2] + 1U);
            edits[i][j] = (uint8_t)best;
        }
    }
    return edits[rows][columns];
}

/* About one character in four may be wrong. With more, unrelated words begin to match. */
static const char *find_misspelt(const char *word, const char *const *known) {
    size_t length = text_length(bytes_of_text(word)), best = MAX_EDITS + 1;
    const char *nearest = NULL;
    for (; *known; known++) {
        size_t known_length = text_length(bytes_of_text(*known)),
               edits = edit_distance(word, *known);
        if (edits >= best || 4 * edits > (length > known_length ? length : known_length) + 1)
            continue;
        best = edits;
        nearest = *known;
    }
    return nearest;
}

static bool begins_a_word_of(const char *word, const char *name) {
    for (const char *at = name; (at = strstr(at, word)); at++)
        if (at == name || strchr("-_ ", at[-1])) return true;
    return false;
}

static const char *find_abbreviated(const char *word, const char *const *known) {
    if (strlen(word) < MIN_ABBREVIATION) return NULL;
    const char *found = NULL;
    for (; *known; known++) {
        if (!begins_a_word_of(word, *known)) continue;
        if (found) return NULL;
        found = *known;
    }
    return found;
}

const char *near_miss(const char *word, const char *const *known) {
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(word));
    const char *found = find_misspelt(buffer_text(&folded), known);
    if (!found) found = find_abbreviated(buffer_text(&folded), known);
    buffer_free(&folded);
    return found;
}

Suggestion list_choices(const char *const *known, NameStyle style) {
    size_t count = 0, listed = 0;
    while (known[count]) count++;
    Buffer list = {0};
    for (; listed < count && list.size + strlen(known[listed]) < MAX_LIST; listed++)
        buffer_printf(&list, "%s%s%s%s",
                      listed == 0          ? ""
                      : listed + 1 < count ? ", "
                                           : " or ",
                      marks[style].before, known[listed], marks[style].after);
    if (listed < count) buffer_printf(&list, " or %zu more", count - listed);
    Suggestion choices;
    text_copy(choices.text, sizeof choices.text, buffer_text(&list));
    buffer_free(&list);
    return choices;
}

Suggestion suggest(const char *word, const char *const *known, NameStyle style) {
    const char *meant = near_miss(word, known);
    Buffer text = {0};
    if (meant)
        buffer_printf(&text, "Did you mean %s%s%s?", marks[style].before, meant,
                      marks[style].after);
    else if (known[0])
        buffer_printf(&text, "Choose from %s.",
                      list_choices(known, style == AS_OPTION ? style : BARE).text);
    else
        buffer_append_text(&text, "There are none.");
    Suggestion sentence;
    text_copy(sentence.text, sizeof sentence.text, buffer_text(&text));
    buffer_free(&text);
    return sentence;
}
