/* Chooses the interface's language. This is gettext's state, so it applies to the whole program. */
#pragma once

#include <stdbool.h>

typedef enum { LANGUAGE_AUTOMATIC, LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

/* The names that settings.json uses, followed by NULL. */
extern const char *const language_names[];

/* This sets an environment variable, so make the first call before any thread has started. */
void locale_set_language(Language language);
bool locale_is_english(void);

/* Chinese characters have regional forms. This returns fontconfig's name for the language whose
 * forms to draw: Simplified Chinese, unless the user's locale has forms of its own and the user has
 * not chosen Chinese. */
const char *locale_han_language(void);
