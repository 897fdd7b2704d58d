/* What the window remembers from one run to the next, in settings.json. A plain value. */
#pragma once

#include "client/core/os/profile.h"
#include "client/window/config/locale.h"
#include "client/window/config/view_settings.h"
#include "client/window/input/bindings.h"
#include "client/window/render/display.h"

enum { MOST_RECENT_SERVERS = 5, MOST_LESSONS = 32 };

typedef struct {
    char text[MAX_TYPED + 1];
} Remembered;

typedef struct {
    char name[MAX_NAME + 1];
    char address[MAX_TYPED + 1];
    Remembered servers[MOST_RECENT_SERVERS]; /* that have let you in, the latest first */
    Remembered learned[MOST_LESSONS];        /* the ids of lessons */
    Comfort comfort;
    Bindings bindings;
    Tongue tongue;
    Quality quality;
    double scale; /* 0 to suit the window */
    bool is_full_screen, shows_tips;
    bool is_unreadable; /* the file is left alone, so that nothing in it is lost */
} Preferences;

/* What the file calls each effect. */
extern const char *const effect_keys[EFFECT_COUNT];

/* A missing file gives the usual values. A faulty one does too where it is faulty, and false. */
bool preferences_load(Preferences *preferences, const Profile *profile, Refusal *why);
/* Saves what differs from `stored`, so that what another window has saved meanwhile is kept. */
bool preferences_save(const Preferences *preferences, const Preferences *stored,
                      const Profile *profile, Refusal *why);

/* Such a list ends at its first empty text. */
bool remembers(const Remembered *list, size_t most, const char *text);
/* Puts it first. If the list is full, the last is forgotten. */
void remember(Remembered *list, size_t most, const char *text);
