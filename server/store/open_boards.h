/* The scenes whose leaderboards take new records: the catalog's, and the recent daily puzzles. An
 * OpenBoards starts as all zeroes, owns its list, and belongs to the database thread. Here and in
 * server/db, "board" is short for leaderboard, and a "listed" scene is one in the catalog. */
#pragma once

#include "common/catalog/catalog.h"
#include "common/net/leaderboard_id.h"

enum { DAILY_OPEN_DAYS = 7 }; /* including today */

typedef struct {
    char id[MAX_ID + 1];
    LeaderboardId leaderboard_id;
    Date daily; /* 0 for a listed scene */
    bool has_goal;
} OpenBoard;

typedef struct {
    LIST_OF(OpenBoard) listed;
    Date today;
    OpenBoard dailies[DAILY_OPEN_DAYS]; /* indexed by age in days, and filled in on first use */
} OpenBoards;

/* Returns false and keeps the old list if memory runs out. */
bool open_boards_set(OpenBoards *boards, const SceneList *listed, Date today);
void open_boards_free(OpenBoards *boards);

/* Each returns NULL if no such leaderboard is open. `id` may be empty; it only avoids generating
 * the daily puzzles for a scene that cannot be one. */
const OpenBoard *open_boards_find_listed(const OpenBoards *boards, Bytes leaderboard_id);
const OpenBoard *open_boards_find_daily(OpenBoards *boards, Date date);
const OpenBoard *open_boards_find(OpenBoards *boards, const char *id, Bytes leaderboard_id);

bool open_boards_is_recent_daily(const OpenBoards *boards, Date date);
