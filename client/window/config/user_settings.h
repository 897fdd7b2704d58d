/* What the window remembers from one run to the next, in settings.json. A plain value. */
#pragma once

#include "client/core/os/profile.h"
#include "client/window/config/view_settings.h"
#include "client/window/input/bindings.h"
#include "client/window/platform/locale.h"
#include "client/window/render/display.h"

enum { MAX_RECENT_SERVERS = 5, MAX_LEARNED_TIPS = 32 };

typedef struct {
    char text[MAX_TYPED + 1];
} RecentItem;

typedef struct {
    char name[MAX_NAME + 1];
    char address[MAX_TYPED + 1];
    RecentItem recent_servers[MAX_RECENT_SERVERS]; /* that have let you in, the latest first */
    RecentItem learned_tips[MAX_LEARNED_TIPS];     /* the ids of lessons */
    ViewSettings view;
    Bindings bindings;
    Language language;
    Quality quality;
    double scale; /* 0 to suit the window */
    bool is_full_screen, shows_tips;
    bool is_unreadable; /* the file is left alone, so that nothing in it is lost */
} UserSettings;

/* What the file calls each effect. */
extern const char *const effect_keys[EFFECT_COUNT];

/* A missing file gives the usual values. A faulty one does too where it is faulty, and false. */
bool user_settings_load(UserSettings *preferences, const Profile *profile, Error *err);
/* Saves what differs from `stored`, so that what another window has saved meanwhile is kept. */
bool user_settings_save(const UserSettings *preferences, const UserSettings *stored,
                        const Profile *profile, Error *err);

/* Such a list ends at its first empty text. */
bool recent_list_contains(const RecentItem *list, size_t most, const char *text);
/* Puts it first. If the list is full, the last is forgotten. */
void recent_list_add(RecentItem *list, size_t most, const char *text);
