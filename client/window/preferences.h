/* What the window remembers from one run to the next, in settings.json. A plain value. */
#pragma once

#include "client/core/profile.h"
#include "client/window/comfort.h"

typedef struct {
    char name[MAX_NAME + 1];
    char address[MAX_TYPED + 1];
    Comfort comfort;
    bool is_unreadable; /* the file is left alone, so that nothing in it is lost */
} Preferences;

/* What the file calls each effect. */
extern const char *const effect_keys[EFFECT_COUNT];

/* A missing file gives the usual values. A faulty one does too, and false. */
bool preferences_load(Preferences *preferences, const Profile *profile, Refusal *why);
bool preferences_save(const Preferences *preferences, const Profile *profile, Refusal *why);
