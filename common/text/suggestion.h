/* What to say after a name that is not known: the near miss that was probably meant, or else the
 * choices. `known` is a NULL-terminated list of folded names, which the caller owns. */
#pragma once

#include "common/base/buffer.h"

/* How a message writes a name: "name", 'name', --name or just name. */
typedef enum { IN_DOUBLE_QUOTES, IN_SINGLE_QUOTES, AS_OPTION, BARE } NameStyle;

typedef struct {
    char text[640];
} Suggestion;

/* Returns the known name of which `word` is a misspelling, or the only one that has a word which
 * begins with it. Returns NULL if there is none. */
const char *near_miss(const char *word, const char *const *known);

/* Lists the names, as in `"a", "b" or "c"`. If they do not all fit, it counts the rest. */
Suggestion list_choices(const char *const *known, NameStyle style);

/* Returns a sentence: `Did you mean "a"?` or `Choose from a, b or c.` */
Suggestion suggest(const char *word, const char *const *known, NameStyle style);
