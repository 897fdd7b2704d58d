#include "common/scene/verb_args.h"

#include "common/text/unicode.h"

#include <string.h>

static const char *const *find_word(const char *word, const char *const *list) {
    for (; *list; list++)
        if (text_matches(word, *list)) return list;
    return NULL;
}

void verb_args_to_json(const char *words, const char *const *keys, cJSON *command) {
    static const char *const fillers[] = {"at", "and", "for", "with", "m/s", "degrees", NULL};
    const char *const *key = keys;
    for (const char *at = words; *(at += strspn(at, " ,"));) {
        char word[48];
        size_t size = strcspn(at, " ,");
        text_copy(word, size < sizeof word ? size + 1 : sizeof word, at);
        at += size;
        const char *const *named = find_word(word, keys);
        if (named) {
            key = named;
        } else if (!find_word(word, fillers)) {
            cJSON_AddStringToObject(command, *key ? *key : word, word);
            key += *key != NULL;
        }
    }
}
