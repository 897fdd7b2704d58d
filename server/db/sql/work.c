/* Stores pupils' work in the tables `marks`, `work` and `work_replays`, and their unfinished games
 * in `pieces`. */
#include "server/base/limits.h"
#include "server/db/sql/sql.h"

#define WHERE_WORK " WHERE class = ?1 AND pupil = ?2 AND assignment = ?3"
#define REPLAY_BYTES " (SELECT coalesce(sum(length(replay)), 0) FROM work_replays" WHERE_WORK ")"
#define WORK_ID(id)                                                                                \
    sql_integer((id).class_id), sql_integer((id).pupil), sql_integer((id).assignment)

/* ---- Writing ---- */

/* Also deletes the replays of the wins that the history has dropped. */
static void write_replays(Db *db, const Work *work, const WinReplayList *replays) {
    WorkId id = work_id(work);
    for (size_t i = 0; i < replays->count; i++) {
        Bytes bytes = buffer_bytes(&replays->items[i].bytes);
        sql_run(
            db,
            "INSERT INTO work_replays VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
            " ON CONFLICT (class, pupil, assignment, attempt) DO UPDATE SET hash = ?5, replay = ?6",
            WITH(WORK_ID(id), sql_integer(replays->items[i].attempt),
                 sql_integer(sql_checksum(bytes)), sql_blob(bytes)));
    }
    const Mark *wins = work->history.wins;
    for (uint32_t i = 0; replays->count > 0 && i < work->history.win_count; i++)
        sql_run(db, "DELETE FROM work_replays" WHERE_WORK " AND attempt > ?4 AND attempt < ?5",
                WITH(WORK_ID(id), sql_integer(i > 0 ? wins[i - 1].attempts : 0),
                     sql_integer(wins[i].attempts)));
}

/* Returns the bytes that the game now takes. A won game that nobody is in is of no further use. */
static size_t write_game(Db *db, const EncodedRoom *change, Status status) {
    if (status == STATUS_WON && change->members.count == 0) {
        sql_run(db, "DELETE FROM pieces WHERE room = ?", WITH(sql_text(change->name.text)));
        return 0;
    }
    sql_write_games(db, change);
    return change->summary.bytes - STORED_ROOM_OVERHEAD - change->scene->canonical.size;
}

static void write_mark(Db *db, const Work *work, size_t bytes, uint64_t uptime_s) {
    WorkId id = work_id(work);
    SqlValue without_replays = sql_integer(STORED_WORK_OVERHEAD + (int64_t)bytes);
    sql_run(db,
            "UPDATE classes SET used = ?5, bytes = bytes + ?4 +" REPLAY_BYTES
            " - coalesce((SELECT bytes FROM marks" WHERE_WORK "), 0) WHERE id = ?1",
            WITH(WORK_ID(id), without_replays, sql_integer((int64_t)uptime_s)));
    Buffer mark = {0};
    if (!mark_history_write(&work->history, &mark)) sql_fail(db, SQL_NO_MEMORY);
    sql_run(db,
            "INSERT INTO marks VALUES (?1, ?2, ?3, ?4, ?5, ?6 +" REPLAY_BYTES ")"
            " ON CONFLICT (class, pupil, assignment)"
            " DO UPDATE SET hash = ?4, mark = ?5, bytes = excluded.bytes",
            WITH(WORK_ID(id), sql_integer(sql_checksum(buffer_bytes(&mark))),
                 sql_blob(buffer_bytes(&mark)), without_replays));
    buffer_free(&mark);
}

void sql_ask_for_pupil(Db *db, const Commit *commit, int64_t *is_in_class) {
    Work work = {0};
    if (!work_read(buffer_bytes(&commit->change.work), &work)) sql_fail(db, SQL_NO_MEMORY);
    WorkId id = work_id(&work);
    work_free(&work);
    sql_lock_class(db, id.class_id);
    sql_ask_integer(db, "SELECT count(*) FROM class_codes WHERE class = ? AND pupil = ?",
                    WITH(sql_integer(id.class_id), sql_integer(id.pupil)), is_in_class);
}

void sql_write_work(Db *db, const Commit *commit, uint64_t uptime_s) {
    const EncodedRoom *change = &commit->change;
    Bytes bytes = buffer_bytes(&change->work);
    Work work = {0};
    if (!work_read(bytes, &work)) sql_fail(db, SQL_NO_MEMORY);
    WorkId id = work_id(&work);
    sql_run(db,
            "INSERT INTO work VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (class, pupil, assignment) DO UPDATE SET hash = ?4, work = ?5",
            WITH(WORK_ID(id), sql_integer(sql_checksum(bytes)), sql_blob(bytes)));
    write_replays(db, &work, &commit->win_replays);
    sql_run(db,
            change->members.count > 0
                ? "INSERT INTO occupied_work VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
                : "DELETE FROM occupied_work" WHERE_WORK,
            WITH(WORK_ID(id)));
    write_mark(db, &work, change->work.size + write_game(db, change, work.status), uptime_s);
    work_free(&work);
}

void sql_delete_work(Db *db, uint32_t class_id, uint32_t pupil) {
    uint32_t last_pupil = pupil == NO_PUPIL ? UINT32_MAX : pupil;
    Name first = work_room_name((WorkId){class_id, pupil, 0}),
         last = work_room_name((WorkId){class_id, last_pupil, UINT32_MAX});
    /* Only a game's own name has its length and its letters, though another room's may lie between
     * these two. */
    sql_run(db,
            "DELETE FROM pieces WHERE room BETWEEN ?1 AND ?2 AND length(room) = length(?1)"
            " AND rtrim(room, '0123456789abcdef/') = rtrim(?1, '0123456789abcdef/')",
            WITH(sql_text(first.text), sql_text(last.text)));
    SqlValues pupils = WITH(sql_integer(class_id), sql_integer(pupil), sql_integer(last_pupil));
    sql_run(db,
            "UPDATE classes SET bytes = bytes - (SELECT coalesce(sum(bytes), 0) FROM marks"
            "    WHERE class = ?1 AND pupil BETWEEN ?2 AND ?3) WHERE id = ?1",
            pupils);
    sql_run(db, "DELETE FROM marks WHERE class = ? AND pupil BETWEEN ? AND ?", pupils);
    sql_run(db, "DELETE FROM occupied_work WHERE class = ? AND pupil BETWEEN ? AND ?", pupils);
    sql_run(db, "DELETE FROM work WHERE class = ? AND pupil BETWEEN ? AND ?", pupils);
    sql_run(db, "DELETE FROM work_replays WHERE class = ? AND pupil BETWEEN ? AND ?", pupils);
}

/* ---- Reading ---- */

void sql_read_work_ids(Db *db, SqlRows *rows, WorkIdList *ids) {
    while (sql_next(db, rows)) {
        WorkId id = {(uint32_t)sql_column_integer(rows, 0), (uint32_t)sql_column_integer(rows, 1),
                     (uint32_t)sql_column_integer(rows, 2)};
        if (!LIST_PUSH(*ids, id)) sql_fail(db, SQL_NO_MEMORY);
    }
}

bool db_read_marks(Db *db, uint32_t class_id, uint32_t pupil, MarkHistoryList *marks, Error *err) {
    SqlRows *rows = sql_select(
        db, "SELECT mark, hash FROM marks WHERE class = ? AND pupil = ? ORDER BY assignment",
        WITH(sql_integer(class_id), sql_integer(pupil)));
    while (sql_next(db, rows)) {
        MarkHistory mark = {0};
        if (!mark_history_read(sql_checked_blob(db, rows), &mark) || !LIST_PUSH(*marks, mark))
            sql_fail(db, SQL_NO_MEMORY);
    }
    return sql_finish(db, err);
}

static void read_work(Db *db, WorkId id, Buffer *bytes) {
    sql_read_checked_blob(db, "SELECT work, hash FROM work" WHERE_WORK, WITH(WORK_ID(id)), bytes);
}

bool db_read_work(Db *db, WorkId id, Work *work, Error *err) {
    Buffer bytes = {0};
    read_work(db, id, &bytes);
    if (bytes.size > 0 && !work_read(buffer_bytes(&bytes), work)) sql_fail(db, SQL_NO_MEMORY);
    buffer_free(&bytes);
    return sql_finish(db, err);
}

bool db_read_work_replay(Db *db, WorkId id, uint32_t attempt, Buffer *replay, Error *err) {
    sql_read_checked_blob(db,
                          "SELECT replay, hash FROM work_replays" WHERE_WORK " AND attempt = ?4",
                          WITH(WORK_ID(id), sql_integer(attempt)), replay);
    return sql_finish(db, err);
}

bool db_read_class_game(Db *db, WorkId id, RoomLoad *load, bool *is_damaged, Error *err) {
    sql_begin_reading(db);
    load->name = work_room_name(id);
    *is_damaged = !sql_read_games(db, load->name.text, &load->stored);
    if (*is_damaged) encoded_room_free(&load->stored);
    read_work(db, id, &load->stored.work);
    sql_read_class_scene(db, id.class_id, id.assignment, &load->scene_file);
    return sql_finish(db, err);
}
