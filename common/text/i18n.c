#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

enum { MAX_KEY = 512 };

const char *translate_in_context(const char *key, const char *text) {
    const char *found = gettext(key);
    return found == key ? text : found;
}

const char *translate_scene_text(const char *text) {
    char key[MAX_KEY];
    bool fits = snprintf(key, sizeof key, "scene\004%s", text) < (int)sizeof key;
    return fits ? translate_in_context(key, text) : text;
}

/* Full-width punctuation includes its own space. */
static bool needs_space(const Buffer *out) {
    static const char *const stops[] = {"。", "！", "？", "："};
    for (size_t i = 0; i < COUNT_OF(stops) && out->size >= strlen(stops[i]); i++)
        if (strcmp(buffer_text(out) + out->size - strlen(stops[i]), stops[i]) == 0) return false;
    return out->size > 0 && out->data[out->size - 1] > ' ';
}

void add_sentence(Buffer *out, const char *format, ...) {
    if (needs_space(out)) buffer_append_byte(out, ' ');
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);
}
