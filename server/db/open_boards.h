/* Which scenes have an open board: the listed ones, and recent daily puzzles. It starts as all
 * zeroes, owns its list, and belongs to the disk's thread. */
#pragma once

#include "common/net/leaderboard_id.h"
#include "common/scene/catalog.h"

enum { DAYS_OF_DAILIES = 7 }; /* with today */

typedef struct {
    char id[MAX_ID + 1];
    BoardDigest digest;
    Date daily; /* 0 for a listed scene */
    bool has_goal;
} ServedScene;

typedef struct {
    LIST_OF(ServedScene) listed;
    Date today;
    ServedScene dailies[DAYS_OF_DAILIES]; /* by age, each generated when it is first needed */
} Served;

/* Gives false, and keeps the old list, when memory has run out. */
bool served_set(Served *served, const SceneList *listed, Date today);
void served_free(Served *served);

/* Each gives NULL if there is none. The `id`, which may be empty, only saves a search for dailies.
 */
const ServedScene *served_listed(const Served *served, Bytes digest);
const ServedScene *served_daily(Served *served, Date date);
const ServedScene *served_find(Served *served, const char *id, Bytes digest);

bool served_is_recent(const Served *served, Date date);
