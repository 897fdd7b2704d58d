/* The part of the database boundary that keeps wins, leaderboards and solved marks. db.h states the
 * rules for threads and errors. The `rows` are protocol messages, which are appended.
 *
 * A scene has one leaderboard for each of its versions, which differ in play or in rules revision.
 * At most one is open. The records on the others are queued to be checked against the open one.
 * Those that pass are copied to it, and the rest are the scene's "earlier records". */
#pragma once

#include "common/net/keys.h"
#include "server/store/open_leaderboards.h"

typedef struct Db Db;

/* An amount for each IP address, and one for the whole server. */
typedef struct {
    uint64_t per_address, total;
} RecordQuota;

typedef struct {
    /* At this quota, the winner's own oldest replays that are on no leaderboard give way. If that
     * is not enough, a new win is kept only while it is on a leaderboard. */
    RecordQuota replay_bytes;
    RecordQuota solved_marks; /* At this quota, a new mark is refused. */
    uint32_t unused_days;     /* of the server's uptime, after which unused data is deleted */
} Retention;

/* A win counts as this many bytes more than its replay. */
enum { WIN_OVERHEAD_BYTES = 256 };

/* ---- Reading ---- */

typedef struct {
    const OpenLeaderboard *open; /* If this is NULL, the next two name a closed leaderboard. */
    Date daily;
    LeaderboardId id; /* Used if `daily` is 0. The newest revision is chosen. */
    uint32_t earlier; /* 0, or which version's earlier records to read, counted from the newest */
    PublicKey key;    /* of the player who asks */
} LeaderboardRequest;

typedef struct {
    bool is_open;
    uint32_t earlier_versions; /* how many versions have earlier records */
    uint32_t unchecked;        /* how many wins may still carry over */
} LeaderboardSummary;

/* Reads each `record` of a leaderboard, and then the `best` of the key. */
bool db_read_leaderboard(Db *db, const LeaderboardRequest *request, Buffer *rows,
                         LeaderboardSummary *summary, Error *err);

/* Reads the key's `best` for each listed scene and for today's puzzle. */
bool db_read_bests(Db *db, const OpenLeaderboards *open, const PublicKey *key, Buffer *rows,
                   Error *err);

/* Reads one piece of a replay. `size` gets the whole replay's size, or 0 if there is no piece. */
bool db_read_replay(Db *db, const char *replay_id, uint32_t piece, Buffer *data, uint32_t *size,
                    Error *err);

/* ---- Keeping and deleting ---- */

/* Notes that the key's solved marks are in use. It writes at most once a day for each key. */
bool db_renew_solved_marks(Db *db, const PublicKey *key, Error *err);

/* Deletes the win with this replay id, its replay, and the records of all its players. */
bool db_remove_record(Db *db, const char *replay_id, bool *found, Error *err);

/* Opens and closes leaderboards to match `open`, queues the checks that this calls for, and deletes
 * what has been unused for too long. */
bool db_sweep_leaderboards(Db *db, OpenLeaderboards *open, const Retention *limits, Error *err);

/* ---- Carrying records over ---- */

typedef struct {
    int64_t win; /* the database's number for it */
    Buffer replay;
    bool has_passed; /* The caller fills this in. */
} RecordCheck;

/* Some of the wins that are queued for one listed scene. The caller frees the list and replays. */
typedef struct {
    OpenLeaderboard leaderboard;
    LIST_OF(RecordCheck) checks; /* empty if nothing is queued */
} RecordCheckBatch;

/* A batch is small, so that neither of these holds up commits. A win stays queued until its result
 * has been saved, so a kill loses nothing. */
bool db_read_record_checks(Db *db, const OpenLeaderboards *open, RecordCheckBatch *batch,
                           Error *err);
bool db_save_record_checks(Db *db, const RecordCheckBatch *batch, Error *err);
