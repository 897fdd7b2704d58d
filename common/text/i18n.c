#include "common/text/i18n.h"

#include "common/text/scene_wording.h"

#include <stdio.h>
#include <string.h>

enum { MAX_KEY = 512 };

static MoFile translation;
static bool is_chosen;

void set_translation(MoFile file) {
    translation = file;
    is_chosen = true;
}

bool wording_is_for_window(void) {
    return is_chosen;
}

const char *translate(const char *text) {
    return translate_in_context(text, text);
}

const char *translate_plural(const char *one, const char *many, uint64_t count) {
    const char *found = mo_file_find_plural(&translation, one, count);
    return found ? found : count == 1 ? one : many;
}

const char *translate_in_context(const char *key, const char *text) {
    const char *found = mo_file_find(&translation, key);
    return found ? found : text;
}

const char *translate_scene_text(const char *text) {
    char key[MAX_KEY];
    bool fits = snprintf(key, sizeof key, "scene\004%s", text) < (int)sizeof key;
    const char *found = fits ? mo_file_find(&translation, key) : NULL;
    return found ? found : is_chosen ? simpler_wording(text) : text;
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
