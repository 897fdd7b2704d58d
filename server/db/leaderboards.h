/* The part of the database boundary that keeps wins, leaderboards and solved marks. db.h states the
 * rules for threads and errors. The `rows` are protocol messages, which are appended. */
#pragma once

#include "common/net/keys.h"
#include "server/store/open_leaderboards.h"

typedef struct Db Db;

/* Limits on what is kept besides the records on open leaderboards. */
typedef struct {
    uint32_t spare_wins, spare_bytes; /* for wins that are on no leaderboard */
    uint32_t solved_rows;             /* for the personal bests of keys that have no record */
    uint32_t closed_days;             /* how long a closed leaderboard is kept */
} Retention;

/* Reads each `record` of a leaderboard, and then the `best` of `key`. If `id` is NULL, the
 * leaderboard is that of the daily puzzle of `daily`. */
bool db_read_leaderboard(Db *db, const LeaderboardId *id, Date daily, const PublicKey *key,
                         Buffer *rows, Error *err);

/* Reads the key's `best` for each listed scene and for today's puzzle. */
bool db_read_bests(Db *db, const OpenLeaderboards *boards, const PublicKey *key, Buffer *rows,
                   Error *err);

/* Reads one piece of a replay. `size` gets the whole replay's size, or 0 if there is no piece. */
bool db_read_replay(Db *db, const char *replay_id, uint32_t piece, Buffer *data, uint32_t *size,
                    Error *err);

/* Deletes the win with this replay id, its replay, and the records of all its players. */
bool db_remove_record(Db *db, const char *replay_id, bool *found, Error *err);

/* Closes and reopens leaderboards to match `boards`, and deletes what is beyond the limits. */
bool db_sweep_leaderboards(Db *db, const OpenLeaderboards *boards, const Retention *limits,
                           Error *err);
