/* Which language the window speaks. It is gettext's state, and so the whole program's. */
#pragma once

#include "common/base/error.h"

typedef enum { LANGUAGE_AUTOMATIC, LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

/* As in settings.json; NULL-ended. */
extern const char *const language_names[];

/* Call it first before any thread has started, since it sets the environment. */
void locale_set_language(Language tongue);
bool locale_is_english(void);
