/* A win on its way from a room to the disk, and the verdict on its way back. It owns its replay and
 * its winners, and points at nothing else. */
#pragma once

#include "common/net/keys.h"
#include "common/net/leaderboard_id.h"
#include "common/text/name.h"

enum { WIN_CODE_DIGITS = 16 };

typedef enum {
    RANK_ENTERED,
    RANK_NOT_BETTER,
    RANK_TOO_LOW,
    RANK_NO_PART,
    RANK_NO_BOARD,
    RANK_SHOWN,
    RANK_ASSISTED,
    RANK_TUNED,
    RANK_STEPPED,
    RANK_TOO_LONG,
} Rank;

/* A player who was seated at the win. */
typedef struct {
    uint32_t member;
    PublicKey key;
    Name name;
    bool is_credited;
    /* Filled in by the disk. */
    Rank rank;
    uint32_t place; /* of their best, or 0 */
} Winner;

typedef struct {
    char code[WIN_CODE_DIGITS + 1];
    char scene[MAX_ID + 1];
    LeaderboardId digest;
    uint32_t game, epoch;
    uint32_t cost, ticks;
    uint32_t players; /* who had a hand in it */
    bool bot;
    uint64_t won_at;
    Rank best_rank; /* RANK_ENTERED, or what in the game itself keeps it off a board */
    LIST_OF(Winner) winners;
    Buffer replay;              /* empty if the log had stopped, and once it is written */
    bool is_ranked, has_replay; /* by the disk */
} Win;

typedef LIST_OF(Win) WinList;

/* It points into the win. */
Message win_ranking_message(const Win *win, const Winner *winner, char sentence[MAX_SENTENCE]);

void win_free(Win *win);
void win_list_free(WinList *wins);
