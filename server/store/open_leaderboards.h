/* The scenes whose leaderboards are open: the catalog's, which are called "listed", and the recent
 * daily puzzles. An OpenLeaderboards starts as all zeroes, owns its list, and belongs to the
 * database thread. */
#pragma once

#include "common/catalog/catalog.h"
#include "common/net/leaderboard_id.h"

#include <stdatomic.h>

enum { DAILY_OPEN_DAYS = 7 }; /* including today */

typedef struct {
    char scene[MAX_ID + 1];
    LeaderboardId id;
    SceneDigest newest_file; /* like `id.file`, but at `id.revision` */
    Date daily;              /* 0 for a listed scene */
    bool has_goal;
} OpenLeaderboard;

typedef struct {
    LIST_OF(OpenLeaderboard) listed;
    Date today;
    OpenLeaderboard dailies[DAILY_OPEN_DAYS]; /* by age in days, and filled in on first use */
    /* The database sets this when it has wins to be checked against one of these scenes. The main
     * thread clears it. */
    atomic_bool needs_checks;
} OpenLeaderboards;

/* Returns false and keeps the old list if memory runs out. */
bool open_leaderboards_set(OpenLeaderboards *open, const SceneList *listed, Date today);
void open_leaderboards_free(OpenLeaderboards *open);

/* Each of these returns NULL if no such leaderboard is open. */
const OpenLeaderboard *open_leaderboards_find_listed(const OpenLeaderboards *open,
                                                     const char *scene);
const OpenLeaderboard *open_leaderboards_find_daily(OpenLeaderboards *open, Date date);

/* Matches either of the id's digests, whatever its revision. `scene` may be empty. It only avoids
 * generating the daily puzzles for a scene that cannot be one. */
const OpenLeaderboard *open_leaderboards_find(OpenLeaderboards *open, const char *scene,
                                              const LeaderboardId *id);
