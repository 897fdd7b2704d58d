/* What the window remembers from one run to the next, in settings.json. A plain value. */
#pragma once

#include "client/core/profile.h"

typedef struct {
    char name[MAX_NAME + 1];
    char address[MAX_TYPED + 1];
    bool is_unreadable; /* the file is left alone, so that nothing in it is lost */
} Preferences;

/* A missing file gives empty values. A faulty one does too, and false. */
bool preferences_load(Preferences *preferences, const Profile *profile, Refusal *why);
bool preferences_save(const Preferences *preferences, const Profile *profile, Refusal *why);
