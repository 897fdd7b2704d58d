#include "client/core/text/typed_number.h"

#include "common/text/unicode.h"

#include <string.h>

enum { MAX_TYPED = 128 };

/* These are as text_fold leaves them. A Chinese input method gives 。 for the point's key. */
static const NumberWord signs[] = {{"+", false}, {"-", true}, {"−", true},  {"–", true},
                                   {"—", true},  {"‐", true}, {"ー", true}, {0}};
static const NumberWord decimal_marks[] = {{".", false}, {",", false}, {"。", false}, {0}};

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " ");
}

/* Moves past the longest of the words that comes next, and returns it or NULL. */
static const NumberWord *take_word(const char **at, const NumberWord *words) {
    const char *start = skip_spaces(*at);
    const NumberWord *found = NULL;
    for (const NumberWord *word = words; word->text; word++) {
        char folded[MAX_TYPED];
        text_copy_folded(folded, sizeof folded, bytes_of_text(word->text));
        const char *bare = skip_spaces(folded);
        size_t size = strlen(bare);
        if (size == 0 || strncmp(start, bare, size) != 0 || start + size <= *at) continue;
        found = word;
        *at = start + size;
    }
    return found;
}

/* Returns how many of the words that it moved past negate the number. */
static int take_words(const char **at, const NumberWord *words) {
    int negations = 0;
    for (const NumberWord *word; (word = take_word(at, words));) negations += word->negates;
    return negations;
}

/* Appends the digits that come next to `number`, and returns how many there were. */
static int take_digits(const char **at, double *number) {
    int count = 0;
    for (*at = skip_spaces(*at); **at >= '0' && **at <= '9'; ++*at, count++)
        *number = *number * 10 + (**at - '0');
    return count;
}

bool typed_number_read(const char *text, const NumberWord *words, double *value) {
    char typed[MAX_TYPED / 2], folded[MAX_TYPED];
    if (strlen(text) >= sizeof typed) return false;
    text_copy(typed, sizeof typed, text);
    /* Some keyboards have º for a degree sign. It would fold to an o, which is a mistyped zero. */
    for (char *sign; (sign = strstr(typed, "º"));) memcpy(sign, "°", sizeof "°" - 1);
    text_copy_folded(folded, sizeof folded, bytes_of_text(typed));
    const char *at = folded;
    int negations = take_words(&at, words);
    const NumberWord *sign = take_word(&at, signs);
    negations += sign && sign->negates;

    double digits = 0, divisor = 1;
    int whole = take_digits(&at, &digits);
    int decimals = take_word(&at, decimal_marks) ? take_digits(&at, &digits) : 0;
    for (int i = 0; i < decimals; i++) divisor *= 10;
    negations += take_words(&at, words);
    /* "-5 left" could mean either side. */
    if (whole + decimals == 0 || *skip_spaces(at) || negations > 1) return false;
    /* Adding zero turns -0 into 0. */
    *value = (negations ? -digits : digits) / divisor + 0.0;
    return true;
}
