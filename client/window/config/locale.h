/* Which language the window speaks. It is gettext's state, and so the whole program's. */
#pragma once

#include "common/base/error.h"

typedef enum { TONGUE_AUTOMATIC, TONGUE_ENGLISH, TONGUE_CHINESE } Tongue;

/* As in settings.json; NULL-ended. */
extern const char *const tongue_names[];

/* Call it first before any thread has started, since it sets the environment. */
void tongue_choose(Tongue tongue);
bool tongue_is_english(void);
