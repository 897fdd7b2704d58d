/* Translation through gettext. Only the window sets a language, so in the other programs these
 * return the English text. The caller does not free the results. */
#pragma once

#include "common/base/buffer.h"

#include <libintl.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name that translators know
#define _(text) gettext(text)
/* Marks text in a table for translation. Pass it to _() where it is used. */
#define N_(text) text
/* Translates English text whose translation depends on its context. */
#define C_(context, text) translate_in_context(context "\004" text, text)

const char *translate_in_context(const char *key, const char *text) __attribute__((format_arg(2)));

/* Translates a title, a label or other text of a shipped scene. Other text is returned as it is. */
const char *translate_scene_text(const char *text);

/* Appends a sentence, with a space before it if the existing text needs one. */
void add_sentence(Buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);
