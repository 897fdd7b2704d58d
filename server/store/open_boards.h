/* Which scenes have an open board: the listed ones, and recent daily puzzles. It starts as all
 * zeroes, owns its list, and belongs to the disk's thread. */
#pragma once

#include "common/catalog/catalog.h"
#include "common/net/leaderboard_id.h"

enum { DAILY_OPEN_DAYS = 7 }; /* with today */

typedef struct {
    char id[MAX_ID + 1];
    LeaderboardId digest;
    Date daily; /* 0 for a listed scene */
    bool has_goal;
} OpenBoard;

typedef struct {
    LIST_OF(OpenBoard) listed;
    Date today;
    OpenBoard dailies[DAILY_OPEN_DAYS]; /* by age, each generated when it is first needed */
} OpenBoards;

/* Gives false, and keeps the old list, when memory has run out. */
bool open_boards_set(OpenBoards *boards, const SceneList *listed, Date today);
void open_boards_free(OpenBoards *boards);

/* Each gives NULL if there is none. The `id`, which may be empty, only saves a search for dailies.
 */
const OpenBoard *open_boards_find_listed(const OpenBoards *boards, Bytes digest);
const OpenBoard *open_boards_find_daily(OpenBoards *boards, Date date);
const OpenBoard *open_boards_find(OpenBoards *boards, const char *id, Bytes digest);

bool open_boards_is_recent_daily(const OpenBoards *boards, Date date);
