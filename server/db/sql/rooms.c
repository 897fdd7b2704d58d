/* Stores rooms in the tables `rooms` and `pieces`, and damaged ones in `damaged_rooms`. */
#include "common/base/utf8.h"
#include "server/db/sql/sql.h"

#include <stdlib.h>

/* The `part` numbers of a room's pieces: two for the room, then three for each of its games. */
enum { PART_IMAGE = -3, PART_SCENE = -2 };
enum { PART_LOG, PART_OLD_STATE, PART_OLD_LOG, PARTS_PER_GAME };

enum { CHECKED_BYTES_PER_STEP = 1 << 20 };

/* ---- Writing ---- */

static void put_piece(Db *db, const char *room, int64_t part, size_t at, Bytes bytes) {
    sql_run(db,
            "INSERT INTO pieces VALUES (?, ?, ?, ?, ?) ON CONFLICT (room, part, at)"
            " DO UPDATE SET bytes = excluded.bytes, hash = excluded.hash",
            WITH(sql_text(room), sql_integer(part), sql_integer((int64_t)at), sql_blob(bytes),
                 sql_integer(sql_checksum(bytes))));
}

/* Appends a piece to a part. A piece at offset 0 replaces the whole part. */
static void write_piece(Db *db, const char *room, int64_t part, size_t at, const Buffer *piece) {
    if (at == 0)
        sql_run(db, "DELETE FROM pieces WHERE room = ? AND part = ?",
                WITH(sql_text(room), sql_integer(part)));
    if (piece->size > 0) put_piece(db, room, part, at, buffer_bytes(piece));
}

/* A fleet finds and lists rooms by more columns, since no node has all the summaries. */
static void write_shared_summary(Db *db, const EncodedRoom *change, Bytes bytes) {
    const RoomSummary *summary = &change->summary;
    const Occupancy *occupancy = &change->occupancy;
    sql_run(
        db,
        "INSERT INTO rooms VALUES (?1, ?2, DEFAULT, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12,"
        " ?13, ?14, ?15) ON CONFLICT (id) DO UPDATE SET (name, written, occupied, summary, hash,"
        " alone, address, maker, bytes, fate, keep, used, players, spectators, owner) ="
        " (?2, excluded.written, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)",
        WITH(sql_hash(change->name.folded_hash), sql_text(change->name.text),
             sql_integer(change->members.count > 0), sql_blob(bytes),
             sql_integer(sql_checksum(bytes)), DIRECTORY_VALUES(summary),
             sql_integer(occupancy->players), sql_integer(occupancy->spectators),
             sql_text(occupancy->owner)));
}

static void write_summary(Db *db, const EncodedRoom *change) {
    Buffer summary = {0};
    room_summary_write(&change->summary, &summary);
    if (summary.failed) sql_fail(db, SQL_NO_MEMORY);
    if (db->is_shared)
        write_shared_summary(db, change, buffer_bytes(&summary));
    else
        sql_run(db, "REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?)",
                WITH(sql_hash(change->name.folded_hash), sql_text(change->name.text),
                     sql_integer(++db->last_written), sql_integer(change->members.count > 0),
                     sql_blob(buffer_bytes(&summary)),
                     sql_integer(sql_checksum(buffer_bytes(&summary)))));
    buffer_free(&summary);
}

void sql_write_games(Db *db, const EncodedRoom *change) {
    const char *room = change->name.text;
    put_piece(db, room, PART_IMAGE, 0, buffer_bytes(&change->image));
    int64_t part = 0;
    for (size_t i = 0; i < change->games.count; i++, part += PARTS_PER_GAME) {
        const EncodedGame *game = &change->games.items[i];
        write_piece(db, room, part + PART_LOG, game->log.from, &game->log.bytes);
        if (!game->is_new) continue;
        write_piece(db, room, part + PART_OLD_STATE, 0, &game->before_restart_state);
        write_piece(db, room, part + PART_OLD_LOG, 0, &game->before_restart_log);
    }
    if (!change->covers_stored_games)
        sql_run(db, "DELETE FROM pieces WHERE room = ? AND part >= ?",
                WITH(sql_text(room), sql_integer(part)));
}

void sql_write_room(Db *db, const EncodedRoom *change) {
    if (!db->is_shared || !change->has_similar_summary) write_summary(db, change);
    if (change->scene_is_new)
        write_piece(db, change->name.text, PART_SCENE, 0, &change->scene->canonical);
    sql_write_games(db, change);
}

/* The renewals of leases keep a fleet's uptime, so that commits share no row. */
void sql_write_uptime(Db *db, uint64_t uptime_s) {
    if (db->is_shared) return;
    sql_run(db, "UPDATE uptime SET seconds = ?1 WHERE seconds < ?1",
            WITH(sql_integer((int64_t)uptime_s)));
}

void sql_delete_room(Db *db, const RoomDeletion *deletion) {
    SqlValue name = sql_text(deletion->name.text);
    if (deletion->sets_aside)
        sql_run(db, "INSERT INTO damaged_rooms SELECT * FROM pieces WHERE room = ?", WITH(name));
    sql_run(db, "UPDATE result_uses SET used = ?2 WHERE room = ?1 AND used < ?2",
            WITH(sql_hash(deletion->name.folded_hash), sql_integer((int64_t)deletion->used_s)));
    sql_run(db, "DELETE FROM rooms WHERE id = ?", WITH(sql_hash(deletion->name.folded_hash)));
    sql_run(db, "DELETE FROM pieces WHERE room = ?", WITH(name));
}

void sql_ask_for_fence(Db *db, const Fence *fence, int64_t *is_held) {
    *is_held = fence->number == FENCE_UNCHECKED;
    if (fence->number > 0)
        sql_ask_integer(db, "SELECT 1 FROM claims" WHERE_FENCE " FOR SHARE",
                        WITH(FENCE_VALUES(*fence)), is_held);
}

/* What must be known of a commit or a deletion before it is written. */
typedef struct {
    int64_t is_held, has_pupil, holds_wins, has_results;
} Answers;

static bool is_work(const Commit *commit) {
    return commit->change.work.size > 0;
}

/* Asks all of a group's questions in one round trip. The commits' answers come first. */
static void ask_about_group(Db *db, const CommitGroup *group, Answers *answers) {
    for (size_t i = 0; i < group->commits.count; i++, answers++) {
        Commit *commit = &group->commits.items[i];
        if (commit->failure) continue;
        sql_ask_for_fence(db, &commit->fence, &answers->is_held);
        if (is_work(commit))
            sql_ask_for_pupil(db, commit, &answers->has_pupil);
        else if (commit->change.race)
            sql_ask_for_held_wins(db, &commit->change.name, &commit->holds_wins);
    }
    for (size_t i = 0; i < group->deleted.count; i++, answers++) {
        const Name *name = &group->deleted.items[i].name;
        sql_ask_for_fence(db, &group->deleted.items[i].fence, &answers->is_held);
        sql_ask_for_held_wins(db, name, &answers->holds_wins);
        sql_ask_integer(db, "SELECT 1 FROM result_uses WHERE room = ? LIMIT 1",
                        WITH(sql_hash(name->folded_hash)), &answers->has_results);
    }
    sql_wait(db);
}

static void reject_outdated(CommitGroup *group, const Answers *answers) {
    for (size_t i = 0; i < group->commits.count; i++) {
        Commit *commit = &group->commits.items[i];
        if (commit->failure || answers[i].is_held) continue;
        commit->failure = TAKEN_OVER;
        commit->fence.number = FENCE_LOST;
    }
}

typedef struct {
    bool has_records, has_results;
} SharedData;

static SharedData changed_by_commits(const CommitGroup *group) {
    SharedData changed = {0};
    for (size_t i = 0; i < group->commits.count; i++) {
        changed.has_records |= sql_changes_records(&group->commits.items[i]);
        changed.has_results |= group->commits.items[i].rounds.count > 0;
    }
    return changed;
}

static void lock_shared_data(Db *db, SharedData data) {
    if (data.has_records) sql_lock(db, LOCK_RECORDS);
    if (data.has_results) sql_lock(db, LOCK_RESULTS);
}

/* Locks are taken in one order, so a deletion that needs either also takes those of the commits. */
static void delete_rooms(Db *db, const CommitGroup *group, const Answers *answers, SharedData later,
                         OpenLeaderboards *open) {
    SharedData own = {0};
    for (size_t i = 0; i < group->deleted.count; i++) {
        own.has_records |= answers[i].holds_wins != 0;
        own.has_results |= answers[i].has_results != 0;
    }
    if (own.has_records || own.has_results)
        lock_shared_data(db, (SharedData){own.has_records || later.has_records, own.has_results});
    for (size_t i = 0; i < group->deleted.count; i++)
        if (answers[i].is_held) sql_delete_room(db, &group->deleted.items[i]);
    if (own.has_records) sql_release_wins_of_deleted_rooms(db, open);
}

/* Wins and rounds come last, so that the fleet's locks are held as briefly as possible. A group of
 * ordinary moves takes neither. */
static void write_group(Db *db, CommitGroup *group, const Answers *answers, OpenLeaderboards *open,
                        const Retention *limits) {
    if (!db->failure) reject_outdated(group, answers);
    SharedData changed = changed_by_commits(group);
    delete_rooms(db, group, answers + group->commits.count, changed, open);
    for (size_t i = 0; i < group->commits.count; i++) {
        const Commit *commit = &group->commits.items[i];
        if (commit->failure) continue;
        if (!is_work(commit))
            sql_write_room(db, &commit->change);
        else if (answers[i].has_pupil) /* The pupil may have been removed meanwhile. */
            sql_write_work(db, commit, group->uptime_s);
    }
    lock_shared_data(db, changed);
    if (changed.has_records) sql_write_wins(db, group, open, limits);
    for (size_t i = 0; i < group->commits.count; i++) {
        const Commit *commit = &group->commits.items[i];
        if (commit->failure) continue;
        for (size_t round = 0; round < commit->rounds.count; round++)
            sql_write_round(db, &commit->rounds.items[round]);
    }
}

bool db_commit_rooms(Db *db, CommitGroup *group, OpenLeaderboards *open, const Retention *limits,
                     Error *err) {
    Answers *answers = calloc(group->commits.count + group->deleted.count + 1, sizeof *answers);
    if (!answers) return error_set(err, REASON_STORAGE, OUT_OF_MEMORY);
    sql_begin(db);
    sql_write_uptime(db, group->uptime_s);
    ask_about_group(db, group, answers);
    write_group(db, group, answers, open, limits);
    free(answers);
    sql_force_write(db);
    if (group->deleted.count > 0) sql_reclaim_space(db);
    return sql_commit(db, err);
}

/* ---- Reading ---- */

/* Expects a row that begins with a piece's bytes, checksum and offset. */
static bool append_piece(Db *db, SqlRows *row, Buffer *whole) {
    Bytes bytes = sql_column_bytes(row, 0);
    if (sql_checksum(bytes) != sql_column_integer(row, 1) ||
        sql_column_integer(row, 2) != (int64_t)whole->size) {
        sql_reset(row);
        return false;
    }
    buffer_append(whole, bytes);
    if (whole->failed) sql_fail(db, SQL_NO_MEMORY);
    return true;
}

bool sql_read_part(Db *db, const char *room, int64_t part, Buffer *whole) {
    SqlRows *rows =
        sql_select(db, "SELECT bytes, hash, at FROM pieces WHERE room = ? AND part = ? ORDER BY at",
                   WITH(sql_text(room), sql_integer(part)));
    while (sql_next(db, rows))
        if (!append_piece(db, rows, whole)) return false;
    return true;
}

/* Adds games up to the part's own. Returns NULL if memory runs out. */
static Buffer *buffer_of_part(EncodedRoom *stored, int64_t part) {
    size_t index = (size_t)(part / PARTS_PER_GAME);
    while (stored->games.count <= index)
        if (!LIST_PUSH(stored->games, (EncodedGame){0})) return NULL;
    EncodedGame *game = &stored->games.items[index];
    if (part % PARTS_PER_GAME == PART_LOG) return &game->log.bytes;
    return part % PARTS_PER_GAME == PART_OLD_STATE ? &game->before_restart_state
                                                   : &game->before_restart_log;
}

bool sql_read_games(Db *db, const char *room, EncodedRoom *stored) {
    if (!sql_read_part(db, room, PART_IMAGE, &stored->image)) return false;
    SqlRows *rows = sql_select(db,
                               "SELECT bytes, hash, at, part FROM pieces"
                               " WHERE room = ? AND part >= 0 ORDER BY part, at",
                               WITH(sql_text(room)));
    while (sql_next(db, rows)) {
        int64_t part = sql_column_integer(rows, 3);
        if (part < 0 || part >= (int64_t)MAX_GAMES * PARTS_PER_GAME) continue;
        Buffer *whole = buffer_of_part(stored, part);
        if (!whole)
            sql_fail(db, SQL_NO_MEMORY);
        else if (!append_piece(db, rows, whole))
            return false;
    }
    return true;
}

static bool read_pieces(Db *db, RoomLoad *load) {
    const char *room = load->name.text;
    EncodedRoom *stored = &load->stored;
    return sql_read_games(db, room, stored) &&
           sql_read_part(db, room, PART_SCENE, &load->scene_file) && stored->image.size > 0 &&
           load->scene_file.size > 0;
}

void sql_read_room(Db *db, RoomLoad *load) {
    bool is_sound = read_pieces(db, load);
    if (!is_sound && sql_repair_pieces(db)) {
        room_load_free(load);
        is_sound = read_pieces(db, load);
    }
    load->status = db->failure ? LOAD_FAILED : is_sound ? LOAD_SUCCEEDED : LOAD_DAMAGED;
}

void db_read_room(Db *db, RoomLoad *load) {
    sql_begin_reading(db);
    sql_read_room(db, load);
    sql_finish(db, &load->err);
}

/* Expects the room's id and name in the row's first two columns. */
static Name name_of_row(SqlRows *row) {
    Name name = {.folded_hash = (uint64_t)sql_column_integer(row, 0)};
    text_copy(name.text, sizeof name.text, sql_column_text(row, 1));
    return name;
}

/* Expects the summary and its checksum in the row's third and fourth columns. */
static bool read_summary(Db *db, SqlRows *row, RoomSummary *summary) {
    Bytes bytes = sql_column_bytes(row, 2);
    if (sql_checksum(bytes) != sql_column_integer(row, 3)) return false;
    if (!room_summary_read(bytes, summary)) sql_fail(db, SQL_NO_MEMORY);
    return !db->failure;
}

bool db_check_rooms(Db *db, RoomCheck *check, Error *err) {
    sql_begin_reading(db);
    SqlRows *row =
        sql_select(db, "SELECT id, name, summary, hash FROM rooms WHERE id >= ? ORDER BY id",
                   WITH(sql_integer(check->has_begun ? check->next : INT64_MIN)));
    check->has_begun = true;
    for (size_t bytes = 0; (check->has_more = sql_next(db, row));) {
        check->next = sql_column_integer(row, 0);
        if (bytes >= CHECKED_BYTES_PER_STEP) break;
        RoomSummary summary = {0};
        if (!read_summary(db, row, &summary)) continue;
        RoomLoad load = {.name = room_summary_name(&summary)};
        sql_read_room(db, &load);
        if (load.status == LOAD_DAMAGED && !LIST_PUSH(check->damaged, load.name))
            sql_fail(db, SQL_NO_MEMORY);
        bytes += summary.bytes;
        room_load_free(&load);
        room_summary_free(&summary);
    }
    /* The cache is now full of rooms that nobody has asked for. */
    if (!check->has_more) sql_release_memory(db);
    return sql_finish(db, err);
}

static int compare_written(const void *a, const void *b) {
    int64_t first = ((const IndexedRoom *)a)->written, second = ((const IndexedRoom *)b)->written;
    return (first > second) - (first < second);
}

void sql_read_room_index(Db *db, SqlRows *rows, DbContents *contents) {
    while (sql_next(db, rows)) {
        IndexedRoom room = {.written = sql_column_integer(rows, 4),
                            .is_occupied = sql_column_integer(rows, 5) != 0};
        if (room.written > db->last_written) db->last_written = room.written;
        if (read_summary(db, rows, &room.summary)
                ? LIST_PUSH(contents->rooms, room)
                : LIST_PUSH(contents->damaged_rooms, name_of_row(rows)))
            continue;
        room_summary_free(&room.summary);
        sql_fail(db, SQL_NO_MEMORY);
    }
    if (contents->rooms.count > 0)
        qsort(contents->rooms.items, contents->rooms.count, sizeof(IndexedRoom), compare_written);
}
