/* A win that a room sends to the database with its commit, and the ranks that the database fills
 * in. A Win owns its replay and its list of winners, and points at nothing else. */
#pragma once

#include "common/net/keys.h"
#include "common/net/leaderboard_id.h"
#include "common/text/name.h"

enum { REPLAY_ID_DIGITS = 16 };

typedef enum {
    RANK_NEW_RECORD, /* The win is the player's new record on the leaderboard. */
    RANK_NOT_BETTER, /* The player's earlier record is at least as good. */
    RANK_TOO_LOW,    /* The leaderboard is full of better records. */
    RANK_MADE_NO_MOVE,
    RANK_NO_LEADERBOARD,
    RANK_SOLUTION_SHOWN,
    RANK_ASSISTED,
    RANK_TUNED,
    RANK_STEPPED,
    RANK_PAUSED,
    RANK_TOO_LONG,
    RANK_SLOWED,
    RANK_PRIVATE,
    RANK_EARLIER, /* It is on the leaderboard of a version of the scene that is not served now. */
} Rank;

/* A player who was seated when the game was won. */
typedef struct {
    uint32_t member;
    PublicKey key;
    Name name;
    int64_t address;  /* a hash of the IP address, whose quotas the win counts against */
    bool is_credited; /* The player made a move in this game. */
    /* The database fills in the rest. */
    Rank rank;
    int64_t
        is_near_quota; /* The wins of this transaction may exceed one of this player's quotas. */
    int64_t place;     /* of the player's best win on the leaderboard, or 0 */
    bool is_held;      /* The leaderboard will show it when the race's round ends. */
    bool is_unmarked;  /* A quota refused the solved mark. */
} Winner;

typedef struct {
    char replay_id[REPLAY_ID_DIGITS + 1]; /* by which players ask for the replay */
    char scene[MAX_ID + 1];
    LeaderboardId leaderboard_id;
    uint32_t game, epoch;
    uint32_t cost, ticks;
    uint32_t players; /* the number of seats that made a move */
    Rank best_rank;   /* RANK_NEW_RECORD if it may be ranked, or else the reason why not */
    uint64_t won_at;
    LIST_OF(Winner) winners;
    Buffer replay; /* Empty if the log had stopped. It is freed once written. */
    bool bot;
    /* The database fills in the rest. */
    bool has_ranks, has_replay;
    bool is_refused; /* A quota refused the replay. */
} Win;

typedef LIST_OF(Win) WinList;

/* The message points into `win` and `sentence`. */
Message win_ranking_message(const Win *win, const Winner *winner, char sentence[MAX_SENTENCE]);

void win_free(Win *win);
void win_list_free(WinList *wins);
