#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_KEY = 512 };

const char *words_in_context(const char *key, const char *text) {
    const char *found = gettext(key);
    return found == key ? text : found;
}

const char *scene_words(const char *text) {
    char key[LONGEST_KEY];
    bool fits = snprintf(key, sizeof key, "scene\004%s", text) < (int)sizeof key;
    return fits ? words_in_context(key, text) : text;
}

/* Full-width stops bring their own space. */
static bool needs_a_space(const Buffer *out) {
    static const char *const stops[] = {"。", "！", "？", "："};
    for (size_t i = 0; i < COUNT_OF(stops) && out->size >= strlen(stops[i]); i++)
        if (strcmp(buffer_text(out) + out->size - strlen(stops[i]), stops[i]) == 0) return false;
    return out->size > 0 && out->data[out->size - 1] > ' ';
}

void say(Buffer *out, const char *format, ...) {
    if (needs_a_space(out)) buffer_append_byte(out, ' ');
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);
}
