/* What the window keeps in settings.json from one run to the next. It is a plain value. */
#pragma once

#include "client/core/os/profile.h"
#include "client/window/config/view_settings.h"
#include "client/window/input/bindings.h"
#include "client/window/platform/locale.h"
#include "client/window/render/display.h"

enum { MAX_RECENT_SERVERS = 5, MAX_LEARNED_TIPS = 32 };

/* An entry of a list that has the most recent first, and ends at its first empty text. */
typedef struct {
    char text[MAX_TYPED + 1];
} RecentItem;

typedef struct {
    char name[MAX_NAME + 1];
    char address[MAX_TYPED + 1];
    RecentItem recent_servers[MAX_RECENT_SERVERS]; /* those that accepted a login */
    RecentItem learned_tips[MAX_LEARNED_TIPS];     /* their ids */
    ViewSettings view;
    Bindings bindings;
    Language language;
    Quality quality;
    double scale; /* of the interface; 0 to suit the window */
    bool is_full_screen, shows_tips;
    bool only_host_makes_rooms; /* on the server that this window hosts */

    /* The rest is not saved. */
    bool is_dirty;      /* whoever changes a setting sets this, so that it gets saved */
    bool is_unreadable; /* the file has an error, and is not overwritten so that nothing is lost */
    /* These come from the command line, and apply until the user changes the setting. */
    const char *forced_name; /* NULL for none */
    Quality forced_quality;  /* QUALITY_AUTOMATIC for none */
} UserSettings;

/* The key of each effect in the file. */
extern const char *const effect_keys[EFFECT_COUNT];

/* Missing or bad values get their defaults. Returns false if the file has an error. */
bool user_settings_load(UserSettings *settings, const Profile *profile, Error *err);

/* Saves only what differs from `stored`, to keep what another window has saved meanwhile. */
bool user_settings_save(const UserSettings *settings, const UserSettings *stored,
                        const Profile *profile, Error *err);

/* Saves all of them, whatever the file holds. */
bool user_settings_replace(const UserSettings *settings, const Profile *profile, Error *err);

/* The object that is in the file. The caller deletes the tree. Reading adds any errors to the
 * value's list. */
cJSON *user_settings_to_json(const UserSettings *settings);
void user_settings_from_json(UserSettings *settings, const JsonValue *root);

/* The quality to draw at. */
Quality user_settings_quality(const UserSettings *settings);

bool recent_list_contains(const RecentItem *list, size_t capacity, const char *text);
/* Puts the text first. If the list is full, its last entry is dropped. */
void recent_list_add(RecentItem *list, size_t capacity, const char *text);
