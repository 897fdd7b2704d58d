/* Words in the reader's language, through gettext. Only the window ever chooses one, so everywhere
 * else these give the English that they are given. Nobody owns or frees what they give. */
#pragma once

#include "common/base/buffer.h"

#include <libintl.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name that translators know
#define _(text) gettext(text)
/* Marks the text of a table, to be passed to _() where it is used. */
#define N_(text) text
/* For English that is translated differently from one place to another. */
#define C_(context, text) translate_in_context(context "\004" text, text)

const char *translate_in_context(const char *key, const char *text) __attribute__((format_arg(2)));

/* For a title, a label or any other text out of a scene. What Ferry does not ship is unchanged. */
const char *translate_scene_text(const char *text);

/* Appends a sentence, after a space if what is there needs one. */
void add_sentence(Buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);
