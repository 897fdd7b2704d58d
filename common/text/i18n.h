/* Translates text that is marked as GNU gettext's tools expect. Only the window chooses a
 * translation, so in the other programs these return the English text. The caller does not free
 * the results. */
#pragma once

#include "common/text/mo_file.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name that translators know
#define _(text) translate(text)
/* Marks text in a table for translation. Pass it to _() where it is used. */
#define N_(text) text
/* Translates English text whose translation depends on its context. */
#define C_(context, text) translate_in_context(context "\004" text, text)
/* Chooses between the singular and the plural, or among the forms that the language has. */
#define ngettext(one, many, count) translate_plural(one, many, count)

/* Chooses the translation for the whole program, and a zeroed one means English. Callers may keep
 * translated text, so the file's bytes must never be freed. No other thread may be translating. */
void set_translation(MoFile file);

/* Whether a translation has been chosen, even English. A few sentences are simpler in the window
 * than in a terminal, where scripts may depend on their words. */
bool wording_is_for_window(void);

const char *translate(const char *text) __attribute__((format_arg(1)));
const char *translate_plural(const char *one, const char *many, uint64_t count)
    __attribute__((format_arg(1), format_arg(2)));
const char *translate_in_context(const char *key, const char *text) __attribute__((format_arg(2)));

/* Translates a title, a label or other text of a shipped scene, or else gives the window any
 * simpler English that scene_wording.h has for it. Other text is returned as it is. */
const char *translate_scene_text(const char *text);

/* Appends a sentence, with a space before it if the existing text needs one. */
void add_sentence(Buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);
