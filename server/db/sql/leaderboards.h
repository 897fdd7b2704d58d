/* Finds, opens and closes leaderboards, and enters records and solved marks on them. It serves the
 * other files of this folder that deal with wins. A leaderboard is known by its row id, and 0
 * stands for none. Nothing here begins or ends a transaction, and writing needs LOCK_RECORDS. */
#pragma once

#include "server/db/sql/sql.h"

/* Pieces of SQL. */
#define ORDER_BY_RANK " ORDER BY wins.cost, wins.ticks, wins.id"
/* True of a row of `wins` that is on no leaderboard, and is not waiting to go on one. */
#define WIN_IS_SPARE                                                                               \
    " NOT EXISTS (SELECT 1 FROM records WHERE win = wins.id)"                                      \
    " AND NOT EXISTS (SELECT 1 FROM held_records WHERE win = wins.id)"                             \
    " AND NOT EXISTS (SELECT 1 FROM record_checks WHERE win = wins.id AND passed IS NULL)"
/* The win that this transaction has just inserted. LOCK_RECORDS keeps any other from being later.
 */
#define LATEST_WIN_ID "(SELECT max(id) FROM wins)"
enum { LATEST_WIN = 0 };
/* Ends an INSERT into `solved`. */
#define KEEP_BETTER_MARK                                                                           \
    " ON CONFLICT (key, leaderboard) DO UPDATE SET counts = excluded.counts, cost = "              \
    "excluded.cost,"                                                                               \
    " ticks = excluded.ticks, best_win = excluded.best_win"                                        \
    " WHERE (-excluded.counts, excluded.cost, excluded.ticks) <"                                   \
    " (-solved.counts, solved.cost, solved.ticks)"

/* One player's share in a win. The key and the name are borrowed. */
typedef struct {
    int64_t leaderboard, win;
    Bytes key;
    const char *name;
} RecordEntry;

/* Reads the columns leaderboard, win, key and name. */
RecordEntry sql_column_record(SqlRows *row);

/* Finds the leaderboard of exactly this version of a scene. `daily` may be 0. */
int64_t sql_find_leaderboard(Db *db, const char *scene, const LeaderboardId *id, Date daily);

/* The same for an open scene at a revision up to its own, but it adds the row if there is none. */
int64_t sql_add_leaderboard(Db *db, const OpenLeaderboard *open, uint32_t revision);

/* Counts from 1, and teammates share a place. Returns 0 if the key has no record. */
uint32_t sql_record_place(Db *db, int64_t leaderboard, const PublicKey *key);
void sql_ask_for_place(Db *db, int64_t leaderboard, const PublicKey *key, int64_t *place);

/* Makes the win the key's record, unless the key has one that is at least as good. Returns whether
 * it did. Call sql_trim_leaderboard afterwards. */
bool sql_enter_record(Db *db, const RecordEntry *entry);
void sql_trim_leaderboard(Db *db, int64_t leaderboard);

/* If another version of the entry's scene is open, this queues the win to be checked against it. */
void sql_queue_record_check(Db *db, const RecordEntry *entry, OpenLeaderboards *open);

/* Keeps the key's best win. A win that `counts` is better than any that does not. The entry's win
 * may be LATEST_WIN. */
void sql_mark_solved(Db *db, const RecordEntry *entry, bool counts, int64_t address);
void sql_renew_solved_marks(Db *db, const PublicKey *key);

/* Deletes the wins that were stored beyond a quota for the sake of a place that they have lost. */
void sql_delete_wins_over_quota(Db *db);
