/* Stores the rounds of races. `rounds` and `results` hold them, `result_readers` says which keys
 * may read each, and `result_uses` says when a key last used its results of a room. */
#include "common/base/utf8.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/db/sql/sql.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS_DELETED_PER_REQUEST = 50 };

/* Covers all that a reader is shown. It is stored, so it must not change. */
static int64_t round_checksum(Db *db, const Round *round) {
    Buffer text = {0};
    buffer_printf(&text, "%s %s %u %u %d %u", round->room.text, round->scene, round->number,
                  round->ended_at, round->has_best_cost, round->best_cost);
    for (size_t i = 0; i < round->racers.count; i++) {
        const Racer *racer = &round->racers.items[i];
        const Standing *standing = &racer->standing;
        buffer_append(&text, (Bytes){racer->key.bytes, sizeof racer->key.bytes});
        buffer_printf(&text, "%s %d %u %u %u %u %u %u %u %u %u %d", racer->name, racer->bot,
                      racer->game, standing->team, (unsigned)standing->outcome, standing->place,
                      standing->ticks, standing->cost, standing->turns, standing->percent,
                      standing->restarts, standing->assisted);
    }
    if (text.failed) sql_fail(db, SQL_NO_MEMORY);
    int64_t checksum = sql_checksum(buffer_bytes(&text));
    buffer_free(&text);
    return checksum;
}

/* ---- Writing ---- */

static void add_reader(Db *db, int64_t id, const Round *round, const PublicKey *key, bool owns) {
    SqlValue room = sql_hash(round->room.folded_hash);
    sql_run(db, "INSERT INTO result_readers VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            WITH(sql_key(key), sql_integer(id), room, sql_integer(owns)));
    sql_run(db,
            "INSERT INTO result_uses VALUES (?, ?, " UPTIME ")"
            " ON CONFLICT (key, room) DO UPDATE SET used = excluded.used",
            WITH(sql_key(key), room));
}

static void write_racer(Db *db, int64_t id, size_t position, const Racer *racer) {
    const Standing *standing = &racer->standing;
    sql_run(db, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            WITH(sql_integer(id), sql_integer((int64_t)position), sql_key(&racer->key),
                 sql_text(racer->name), sql_integer(racer->bot), sql_integer(racer->game),
                 sql_integer(standing->team), sql_integer(standing->outcome),
                 sql_integer(standing->place), sql_integer(standing->ticks),
                 sql_integer(standing->cost), sql_integer(standing->turns),
                 sql_integer(standing->percent), sql_integer(standing->restarts),
                 sql_integer(standing->assisted)));
}

/* Under LOCK_RESULTS, ids rise in the order of the commits, so a reader of pages misses none. */
void sql_write_round(Db *db, const Round *round) {
    SqlValue address = sql_hash(round->address), bytes = sql_integer(round_bytes(round));
    int64_t id = sql_select_integer(
        db,
        "INSERT INTO rounds (room, room_uid, address, bytes, number, scene, ended_at, best_cost,"
        " hash, damaged) VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, -1), ?, 0) RETURNING id",
        WITH(sql_text(round->room.text), sql_hash(round->room_uid), address, bytes,
             sql_integer(round->number), sql_text(round->scene), sql_integer(round->ended_at),
             sql_integer(round->has_best_cost ? (int64_t)round->best_cost : -1),
             sql_integer(round_checksum(db, round))));
    for (size_t i = 0; i < round->racers.count; i++)
        write_racer(db, id, i, &round->racers.items[i]);
    add_reader(db, id, round, &round->maker, true);
    add_reader(db, id, round, &round->permanent_owner, true);
    add_reader(db, id, round, &round->starter, false);
    sql_run(db,
            "INSERT INTO result_usage VALUES (?1, ?2) ON CONFLICT (address)"
            " DO UPDATE SET bytes = result_usage.bytes + ?2",
            WITH(address, bytes));
}

/* ---- Reading ---- */

static uint32_t column_uint(SqlRows *row, int column) {
    return (uint32_t)sql_column_integer(row, column);
}

static Racer racer_of_row(SqlRows *row) {
    Racer racer = {.bot = column_uint(row, 2) != 0,
                   .game = column_uint(row, 3),
                   .standing = {.team = column_uint(row, 4),
                                .outcome = (Outcome)column_uint(row, 5),
                                .place = column_uint(row, 6),
                                .ticks = column_uint(row, 7),
                                .cost = column_uint(row, 8),
                                .turns = column_uint(row, 9),
                                .percent = column_uint(row, 10),
                                .restarts = column_uint(row, 11),
                                .assisted = column_uint(row, 12) != 0}};
    Bytes key = sql_column_bytes(row, 0);
    if (key.size == sizeof racer.key.bytes) memcpy(racer.key.bytes, key.data, key.size);
    text_copy(racer.name, sizeof racer.name, sql_column_text(row, 1));
    Standing *standing = &racer.standing;
    if (standing->team)
        snprintf(standing->name, sizeof standing->name, "Team %u", standing->team);
    else
        text_copy(standing->name, sizeof standing->name, racer.name);
    return racer;
}

/* Returns false if the round is damaged. One that is known to be damaged has no racers. */
static bool read_round(Db *db, int64_t id, Round *round) {
    *round = (Round){.racers = round->racers};
    round->racers.count = 0;
    SqlRows *row = sql_select(db,
                              "SELECT room, scene, number, ended_at, best_cost, hash"
                              " FROM rounds WHERE id = ? AND damaged = 0",
                              WITH(sql_integer(id)));
    if (!sql_next(db, row)) return true;
    text_copy(round->room.text, sizeof round->room.text, sql_column_text(row, 0));
    text_copy(round->scene, sizeof round->scene, sql_column_text(row, 1));
    round->number = column_uint(row, 2);
    round->ended_at = column_uint(row, 3);
    round->has_best_cost = !sql_column_is_null(row, 4);
    round->best_cost = column_uint(row, 4);
    int64_t checksum = sql_column_integer(row, 5);
    row = sql_select(db,
                     "SELECT key, name, bot, game, team, outcome, place, ticks, cost, turns,"
                     " percent, restarts, assisted FROM results WHERE round = ? ORDER BY position",
                     WITH(sql_integer(id)));
    while (sql_next(db, row))
        if (!LIST_PUSH(round->racers, racer_of_row(row))) sql_fail(db, SQL_NO_MEMORY);
    return round_checksum(db, round) == checksum || db->failure;
}

static SqlRows *select_round_ids(Db *db, const ResultRequest *request) {
    SqlValue key = sql_key(&request->key), after = sql_integer(request->after);
    if (!request->has_room)
        return sql_select(db,
                          "SELECT round FROM result_readers WHERE key = ? AND round > ? ORDER BY 1",
                          WITH(key, after));
    return sql_select(
        db,
        "SELECT round FROM result_readers WHERE key = ?1 AND room = ?2 AND round > ?3"
        " UNION SELECT id FROM rounds WHERE room_uid = ?4 AND ?4 != 0 AND id > ?3 ORDER BY 1",
        WITH(key, sql_hash(request->room_hash), after, sql_hash(request->room_uid)));
}

/* The reader is told once. The round's rows stay where they are, and later readers skip them. */
static bool set_round_aside(Db *db, int64_t id, const Round *round, Error *err) {
    log_line(LOG_ERROR, "round %u of the room \"%s\" is damaged, and has been set aside",
             round->number, round->room.text);
    sql_finish(db, err);
    sql_run(db, "UPDATE rounds SET damaged = 1 WHERE id = ?", WITH(sql_integer(id)));
    return sql_finish(db, err) &&
           error_set(err, REASON_STORAGE,
                     "round %u of the room \"%s\" is damaged. Ask again for the other rounds",
                     round->number, round->room.text);
}

/* Reading counts as a use, but it must also work while nothing can be written. */
static void note_use(Db *db, const ResultRequest *request) {
#define WHERE_STALE " WHERE key = ?1 AND (?2 = 0 OR room = ?3) AND used < ?4"
    SqlValues values = WITH(sql_key(&request->key), sql_integer(request->has_room),
                            sql_hash(request->room_hash), sql_integer((int64_t)request->uptime_s));
    if (sql_select_integer(db, "SELECT 1 FROM result_uses" WHERE_STALE " LIMIT 1", values)) {
        sql_begin(db);
        sql_lock(db, LOCK_RESULTS);
        sql_run(db, "UPDATE result_uses SET used = ?4" WHERE_STALE, values);
        sql_commit(db, &(Error){0});
    }
    sql_finish(db, &(Error){0});
}

static bool read_results(Db *db, ResultRequest *request, Error *err) {
    if (request->after == 0) note_use(db, request);
    sql_begin_reading(db);
    Round round = {0};
    Buffer *rows = &request->rows;
    bool is_sound = true;
    int64_t id = 0;
    for (SqlRows *ids = select_round_ids(db, request); sql_next(db, ids);) {
        id = sql_column_integer(ids, 0);
        is_sound = read_round(db, id, &round);
        if (!is_sound) break;
        size_t size_before = rows->size;
        round_write_rows(&round, (uint32_t)id, rows);
        if (rows->failed) sql_fail(db, SQL_NO_MEMORY);
        request->has_more = rows->size > request->max_bytes;
        if (request->has_more) {
            buffer_truncate(rows, size_before);
            break;
        }
        request->after = (uint32_t)id;
    }
    free(round.racers.items);
    return is_sound ? sql_finish(db, err) : set_round_aside(db, id, &round, err);
}

void sql_load_result_usage(Db *db, ResultUsage *usage) {
    SqlRows *row = sql_select(db, "SELECT address, bytes FROM result_usage", NO_VALUES);
    while (sql_next(db, row)) {
        AddressUsage entry = {(uint64_t)sql_column_integer(row, 0),
                              (uint64_t)sql_column_integer(row, 1)};
        if (!LIST_PUSH(*usage, entry)) sql_fail(db, SQL_NO_MEMORY);
    }
}

/* ---- Deleting ---- */

/* The round goes when its last owner gives it up. Returns its number of rows. */
static uint32_t remove_reader(Db *db, int64_t round, const PublicKey *key) {
    SqlValue id = sql_integer(round);
    uint32_t rows =
        (uint32_t)sql_select_integer(db, "SELECT count(*) FROM results WHERE round = ?", WITH(id));
    sql_run(db, "DELETE FROM result_readers WHERE key = ? AND round = ?", WITH(sql_key(key), id));
    if (sql_select_integer(db, "SELECT 1 FROM result_readers WHERE round = ? AND owns != 0",
                           WITH(id)))
        return rows;
    sql_run(db,
            "UPDATE result_usage SET bytes = result_usage.bytes - rounds.bytes FROM rounds"
            " WHERE id = ? AND rounds.address = result_usage.address",
            WITH(id));
    sql_run(db, "DELETE FROM rounds WHERE id = ?", WITH(id));
    return rows;
}

/* Returns how many rounds it removed, which is at most `limit`. */
static uint32_t remove_rounds(Db *db, ResultRequest *request, uint32_t limit) {
    for (uint32_t removed = 0; removed < limit; removed++) {
        SqlRows *ids = select_round_ids(db, request);
        if (sql_next(db, ids)) {
            int64_t id = sql_column_integer(ids, 0);
            sql_reset(ids);
            request->deleted_rows += remove_reader(db, id, &request->key);
            continue;
        }
        sql_run(db, "DELETE FROM result_uses WHERE key = ? AND (? = 0 OR room = ?)",
                WITH(sql_key(&request->key), sql_integer(request->has_room),
                     sql_hash(request->room_hash)));
        return removed;
    }
    return limit;
}

/* Points the request at results that have expired. Those of a room that still exists have not. */
static bool find_expired(Db *db, ResultRequest *request) {
    int64_t cutoff = (int64_t)request->uptime_s - (int64_t)KEPT_DAYS * SECONDS_PER_DAY;
    SqlRows *row =
        sql_select(db,
                   "SELECT key, room FROM result_uses"
                   " WHERE used < ? AND NOT EXISTS (SELECT 1 FROM rooms WHERE id = room) LIMIT 1",
                   WITH(sql_integer(cutoff)));
    bool is_found = sql_next(db, row) && sql_column_bytes(row, 0).size == sizeof request->key;
    if (is_found) {
        memcpy(request->key.bytes, sql_column_bytes(row, 0).data, sizeof request->key);
        request->has_room = true;
        request->room_hash = (uint64_t)sql_column_integer(row, 1);
    }
    sql_reset(row);
    return is_found;
}

static bool delete_results(Db *db, ResultRequest *request, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_RESULTS);
    bool is_expiry = request->type == RESULTS_EXPIRE;
    if (!is_expiry || find_expired(db, request)) {
        uint32_t removed = remove_rounds(db, request, ROUNDS_DELETED_PER_REQUEST);
        request->has_more = is_expiry || removed == ROUNDS_DELETED_PER_REQUEST;
        sql_run(db, "DELETE FROM result_usage WHERE bytes <= 0", NO_VALUES);
        sql_reclaim_space(db);
    }
    request->usage.count = 0;
    sql_load_result_usage(db, &request->usage);
    return sql_commit(db, err);
}

bool db_request_results(Db *db, ResultRequest *request, Error *err) {
    request->has_more = false;
    if (request->type == RESULTS_MEASURE) {
        sql_load_result_usage(db, &request->usage);
        return sql_finish(db, err);
    }
    return request->type == RESULTS_READ ? read_results(db, request, err)
                                         : delete_results(db, request, err);
}
