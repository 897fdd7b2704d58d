/* Chooses the interface's language, for the whole program. It owns the translations that it loads.
 */
#pragma once

#include <stdbool.h>

typedef enum { LANGUAGE_AUTOMATIC, LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

/* The names that settings.json uses, followed by NULL. */
extern const char *const language_names[];

/* A browser may first have to download the translation, and the text stays English meanwhile. */
void locale_set_language(Language language);
/* Returns true once when a translation has arrived. Set the language again then, to use it. */
bool locale_poll_download(void);
bool locale_is_downloading(void);
bool locale_is_english(void);

/* Chinese characters have regional forms. This returns the tag of the language whose
 * forms to draw: Simplified Chinese, unless the user's locale has forms of its own and the user has
 * not chosen Chinese. */
const char *locale_han_language(void);
