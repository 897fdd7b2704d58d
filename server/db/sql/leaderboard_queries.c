/* Reads leaderboards, earlier records and personal bests, as protocol messages. */
#include "common/base/utf8.h"
#include "common/kinds/crossing/generator/daily.h"
#include "server/db/sql/leaderboards.h"

#include <string.h>

enum { SHORT_FINGERPRINT = 9 }; /* the first two groups of digits */

/* True of a row of `records`, on the leaderboard ?1's scene, that is shown as an earlier record. It
 * has not carried over to ?1, and no newer version that is closed has it too. */
#define IS_EARLIER_RECORD                                                                          \
    " shown.leaderboard != ?1 AND NOT EXISTS (SELECT 1 FROM record_checks"                         \
    "  WHERE win = shown.win AND leaderboard = ?1 AND passed != 0)"                                \
    " AND NOT EXISTS (SELECT 1 FROM records AS other WHERE other.win = shown.win"                  \
    "  AND other.key = shown.key AND other.leaderboard > shown.leaderboard)"

/* One version of a scene. */
typedef struct {
    int64_t id; /* 0 if it has no row */
    char scene[MAX_ID + 1];
    bool is_open;
} StoredLeaderboard;

static uint32_t column_uint(SqlRows *row, int column) {
    return (uint32_t)sql_column_integer(row, column);
}

static void add_row(Db *db, Buffer *rows, const Message *row) {
    if (!message_write(rows, row)) sql_fail(db, rows->failed ? SQL_NO_MEMORY : SQL_DAMAGED);
}

static StoredLeaderboard find_open(Db *db, const OpenLeaderboard *open) {
    StoredLeaderboard found = {sql_find_leaderboard(db, open->scene, &open->id, open->daily),
                               .is_open = open->has_goal};
    text_copy(found.scene, sizeof found.scene, open->scene);
    return found;
}

static StoredLeaderboard first_row(Db *db, SqlRows *row) {
    StoredLeaderboard found = {0};
    if (!sql_next(db, row)) return found;
    found.id = sql_column_integer(row, 0);
    text_copy(found.scene, sizeof found.scene, sql_column_text(row, 1));
    found.is_open = sql_column_integer(row, 2) != 0;
    return found;
}

static StoredLeaderboard find_by_date(Db *db, Date date) {
    return first_row(
        db,
        sql_select(db, "SELECT id, scene, open FROM leaderboards WHERE daily = ? ORDER BY id DESC",
                   WITH(sql_integer(date))));
}

/* The digest of an earlier wording leads to the open leaderboard, if the play is the same. */
static StoredLeaderboard find_by_digests(Db *db, const LeaderboardId *id) {
    return first_row(db,
                     sql_select(db,
                                "WITH known AS (SELECT id, play FROM scene_digests"
                                "  JOIN leaderboards ON id = leaderboard WHERE digest = ?2)"
                                " SELECT id, scene, open FROM leaderboards WHERE play = ?1"
                                " OR play = (SELECT play FROM known) OR id = (SELECT id FROM known)"
                                " ORDER BY open DESC, revision DESC, id DESC",
                                WITH(sql_blob(scene_digest_bytes(&id->play)),
                                     sql_blob(scene_digest_bytes(&id->file)))));
}

/* A mark on any version of the scene will do, but one on this version is preferred. A record stands
 * in for a mark that a quota refused. The row calls the scene `name`. */
static void add_best(Db *db, const StoredLeaderboard *leaderboard, const char *name,
                     const PublicKey *key, Buffer *rows) {
    SqlRows *row = sql_select(
        db,
        "SELECT cost, ticks, counts, id != ?1 AS earlier FROM leaderboards"
        "  CROSS JOIN solved WHERE key = ?2 AND leaderboard = id AND scene = ?3"
        " UNION ALL SELECT cost, ticks, 1, leaderboard != ?1 FROM leaderboards"
        "  CROSS JOIN records CROSS JOIN wins WHERE key = ?2"
        "  AND leaderboard = leaderboards.id AND wins.id = win AND leaderboards.scene = ?3"
        " ORDER BY earlier, counts DESC, cost, ticks",
        WITH(sql_integer(leaderboard->id), sql_key(key), sql_text(leaderboard->scene)));
    if (!sql_next(db, row)) return;
    add_row(db, rows,
            &(Message){MSG_BEST, .best = {.scene = name,
                                          .cost = column_uint(row, 0),
                                          .ticks = column_uint(row, 1),
                                          .counts = column_uint(row, 2) != 0,
                                          .place = sql_record_place(db, leaderboard->id, key),
                                          .earlier = column_uint(row, 3) != 0}});
}

/* If `shown` is not `current`, only its earlier records are added, with the places they had. */
static void add_records(Db *db, int64_t current, int64_t shown, const PublicKey *key,
                        Buffer *rows) {
    SqlRows *row =
        sql_select(db,
                   "SELECT key, place, name, cost, ticks, players, bot, won_at, code FROM"
                   " (SELECT *, rank() OVER (" ORDER_BY_RANK ") AS place"
                   "  FROM records JOIN wins ON wins.id = win WHERE leaderboard = ?2) AS shown"
                   " WHERE ?1 = ?2 OR" IS_EARLIER_RECORD " ORDER BY place, name",
                   WITH(sql_integer(current), sql_integer(shown)));
    while (sql_next(db, row)) {
        PublicKey holder = {0};
        Bytes stored = sql_column_bytes(row, 0);
        if (stored.size == sizeof holder.bytes) memcpy(holder.bytes, stored.data, stored.size);
        Fingerprint fingerprint = key_fingerprint(&holder);
        fingerprint.text[SHORT_FINGERPRINT] = 0;
        add_row(db, rows,
                &(Message){MSG_RECORD, .record = {.place = column_uint(row, 1),
                                                  .name = sql_column_text(row, 2),
                                                  .fingerprint = fingerprint.text,
                                                  .cost = column_uint(row, 3),
                                                  .ticks = column_uint(row, 4),
                                                  .players = column_uint(row, 5),
                                                  .bot = column_uint(row, 6) != 0,
                                                  .yours = keys_equal(&holder, key),
                                                  .won_at = column_uint(row, 7),
                                                  .replay = sql_column_text(row, 8)}});
    }
}

/* Counts the versions that have earlier records, and returns the one with the number `wanted`. */
static int64_t find_earlier(Db *db, const StoredLeaderboard *current, uint32_t wanted,
                            uint32_t *count) {
    SqlRows *row =
        sql_select(db,
                   "SELECT id FROM leaderboards WHERE scene = ?2 AND EXISTS (SELECT 1"
                   " FROM records AS shown WHERE shown.leaderboard = id AND" IS_EARLIER_RECORD ")"
                   " ORDER BY id DESC",
                   WITH(sql_integer(current->id), sql_text(current->scene)));
    int64_t found = 0;
    while (sql_next(db, row))
        if (++*count == wanted) found = sql_column_integer(row, 0);
    return found;
}

bool db_read_leaderboard(Db *db, const LeaderboardRequest *request, Buffer *rows,
                         LeaderboardSummary *summary, Error *err) {
    sql_begin_reading(db);
    StoredLeaderboard current = request->open    ? find_open(db, request->open)
                                : request->daily ? find_by_date(db, request->daily)
                                                 : find_by_digests(db, &request->id);
    *summary = (LeaderboardSummary){.is_open = current.is_open && !request->earlier};
    int64_t earlier = 0;
    if (current.is_open || request->open) {
        earlier = find_earlier(db, &current, request->earlier, &summary->earlier_versions);
        summary->unchecked =
            (uint32_t)sql_select_integer(db,
                                         "SELECT count(DISTINCT win) FROM record_checks"
                                         " WHERE leaderboard = ? AND passed IS NULL",
                                         WITH(sql_integer(current.id)));
    }
    add_records(db, current.id, request->earlier ? earlier : current.id, &request->key, rows);
    if (!request->earlier) add_best(db, &current, current.scene, &request->key, rows);
    return sql_finish(db, err);
}

bool db_read_bests(Db *db, const OpenLeaderboards *open, const PublicKey *key, Buffer *rows,
                   Error *err) {
    sql_begin_reading(db);
    for (size_t i = 0; i < open->listed.count; i++) {
        StoredLeaderboard listed = find_open(db, &open->listed.items[i]);
        add_best(db, &listed, listed.scene, key, rows);
    }
    if (open->today) {
        StoredLeaderboard daily = find_by_date(db, open->today);
        add_best(db, &daily, DAILY_ID, key, rows);
    }
    return sql_finish(db, err);
}
