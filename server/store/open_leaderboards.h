/* The scenes whose leaderboards take new records: the catalog's, and the recent daily puzzles. An
 * OpenLeaderboards starts as all zeroes, owns its list, and belongs to the database thread. Here
 * and in server/db, "board" is short for leaderboard, and a "listed" scene is one in the catalog.
 */
#pragma once

#include "common/catalog/catalog.h"
#include "common/net/leaderboard_id.h"

enum { DAILY_OPEN_DAYS = 7 }; /* including today */

typedef struct {
    char id[MAX_ID + 1];
    LeaderboardId leaderboard_id;
    Date daily; /* 0 for a listed scene */
    bool has_goal;
} OpenLeaderboard;

typedef struct {
    LIST_OF(OpenLeaderboard) listed;
    Date today;
    OpenLeaderboard
        dailies[DAILY_OPEN_DAYS]; /* indexed by age in days, and filled in on first use */
} OpenLeaderboards;

/* Returns false and keeps the old list if memory runs out. */
bool open_leaderboards_set(OpenLeaderboards *boards, const SceneList *listed, Date today);
void open_leaderboards_free(OpenLeaderboards *boards);

/* Each returns NULL if no such leaderboard is open. `id` may be empty; it only avoids generating
 * the daily puzzles for a scene that cannot be one. */
const OpenLeaderboard *open_leaderboards_find_listed(const OpenLeaderboards *boards,
                                                     Bytes leaderboard_id);
const OpenLeaderboard *open_leaderboards_find_daily(OpenLeaderboards *boards, Date date);
const OpenLeaderboard *open_leaderboards_find(OpenLeaderboards *boards, const char *id,
                                              Bytes leaderboard_id);

bool open_leaderboards_is_recent_daily(const OpenLeaderboards *boards, Date date);
