/* Stores rooms in the tables `rooms` and `pieces`, and damaged ones in `damaged_rooms`. */
#include "common/base/utf8.h"
#include "server/db/sql/sql.h"

#include <stdlib.h>

/* The `part` numbers of a room's pieces: two for the room, then three for each of its games. */
enum { PART_IMAGE = -3, PART_SCENE = -2 };
enum { PART_LOG, PART_OLD_STATE, PART_OLD_LOG, PARTS_PER_GAME };

enum { CHECKED_BYTES_PER_STEP = 1 << 20 };

/* ---- Writing ---- */

/* Appends a piece to a part. A piece at offset 0 replaces the whole part. */
static void write_piece(Db *db, const char *room, int64_t part, size_t at, const Buffer *piece) {
    Bytes bytes = buffer_bytes(piece);
    if (at == 0)
        sql_run(db, "DELETE FROM pieces WHERE room = ? AND part = ?",
                WITH(sql_text(room), sql_integer(part)));
    if (bytes.size > 0)
        sql_run(db, "REPLACE INTO pieces VALUES (?, ?, ?, ?, ?)",
                WITH(sql_text(room), sql_integer(part), sql_integer((int64_t)at), sql_blob(bytes),
                     sql_integer(sql_checksum(bytes))));
}

static void write_summary(Db *db, const EncodedRoom *change) {
    Buffer summary = {0};
    room_summary_write(&change->summary, &summary);
    if (summary.failed) sql_fail(db, SQL_NO_MEMORY);
    sql_run(db, "REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?)",
            WITH(sql_hash(change->name.folded_hash), sql_text(change->name.text),
                 sql_integer(++db->last_written), sql_integer(change->members.count > 0),
                 sql_blob(buffer_bytes(&summary)),
                 sql_integer(sql_checksum(buffer_bytes(&summary)))));
    buffer_free(&summary);
}

void sql_write_games(Db *db, const EncodedRoom *change) {
    const char *room = change->name.text;
    write_piece(db, room, PART_IMAGE, 0, &change->image);
    int64_t part = 0;
    for (size_t i = 0; i < change->games.count; i++, part += PARTS_PER_GAME) {
        const EncodedGame *game = &change->games.items[i];
        write_piece(db, room, part + PART_LOG, game->log.from, &game->log.bytes);
        if (!game->is_new) continue;
        write_piece(db, room, part + PART_OLD_STATE, 0, &game->before_restart_state);
        write_piece(db, room, part + PART_OLD_LOG, 0, &game->before_restart_log);
    }
    sql_run(db, "DELETE FROM pieces WHERE room = ? AND part >= ?",
            WITH(sql_text(room), sql_integer(part)));
}

void sql_write_room(Db *db, const EncodedRoom *change) {
    write_summary(db, change);
    if (change->scene_is_new)
        write_piece(db, change->name.text, PART_SCENE, 0, &change->scene->canonical);
    sql_write_games(db, change);
}

void sql_write_uptime(Db *db, uint64_t uptime_s) {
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

/* One process owns the whole file, so no room is ever rejected on its own. */
bool db_commit_rooms(Db *db, CommitGroup *group, OpenLeaderboards *open, const Retention *limits,
                     Error *err) {
    sql_begin(db);
    sql_write_uptime(db, group->uptime_s);
    for (size_t i = 0; i < group->deleted.count; i++) sql_delete_room(db, &group->deleted.items[i]);
    if (group->deleted.count > 0) sql_release_wins_of_deleted_rooms(db, open);
    for (size_t i = 0; i < group->commits.count; i++) {
        Commit *commit = &group->commits.items[i];
        if (commit->failure) continue;
        if (commit->change.work.size > 0) {
            sql_write_work(db, commit, group->uptime_s);
            continue;
        }
        sql_write_room(db, &commit->change);
        sql_write_wins(db, commit, open, limits);
        for (size_t round = 0; round < commit->rounds.count; round++)
            sql_write_round(db, &commit->rounds.items[round]);
    }
    sql_force_write(db);
    if (group->deleted.count > 0) sql_reclaim_space(db);
    return sql_commit(db, err);
}

/* ---- Reading ---- */

bool sql_read_part(Db *db, const char *room, int64_t part, Buffer *whole) {
    SqlRows *rows =
        sql_select(db, "SELECT bytes, hash, at FROM pieces WHERE room = ? AND part = ? ORDER BY at",
                   WITH(sql_text(room), sql_integer(part)));
    while (sql_next(db, rows)) {
        Bytes bytes = sql_column_bytes(rows, 0);
        if (sql_checksum(bytes) != sql_column_integer(rows, 1) ||
            sql_column_integer(rows, 2) != (int64_t)whole->size) {
            sql_reset(rows);
            return false;
        }
        buffer_append(whole, bytes);
        if (whole->failed) sql_fail(db, SQL_NO_MEMORY);
    }
    return true;
}

bool sql_read_games(Db *db, const char *room, EncodedRoom *stored) {
    if (!sql_read_part(db, room, PART_IMAGE, &stored->image)) return false;
    int64_t last_part =
        sql_select_integer(db, "SELECT max(part) FROM pieces WHERE room = ?", WITH(sql_text(room)));
    for (int64_t part = 0; part < (int64_t)MAX_GAMES * PARTS_PER_GAME && part <= last_part;
         part += PARTS_PER_GAME) {
        if (!LIST_PUSH(stored->games, (EncodedGame){0})) {
            sql_fail(db, SQL_NO_MEMORY);
            break;
        }
        EncodedGame *game = &stored->games.items[stored->games.count - 1];
        if (!sql_read_part(db, room, part + PART_LOG, &game->log.bytes) ||
            !sql_read_part(db, room, part + PART_OLD_STATE, &game->before_restart_state) ||
            !sql_read_part(db, room, part + PART_OLD_LOG, &game->before_restart_log))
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

void sql_load_room_index(Db *db, DbContents *contents) {
    SqlRows *row =
        sql_select(db, "SELECT id, name, summary, hash, written, occupied FROM rooms", NO_VALUES);
    while (sql_next(db, row)) {
        IndexedRoom room = {.written = sql_column_integer(row, 4),
                            .is_occupied = sql_column_integer(row, 5) != 0};
        if (room.written > db->last_written) db->last_written = room.written;
        if (read_summary(db, row, &room.summary)
                ? LIST_PUSH(contents->rooms, room)
                : LIST_PUSH(contents->damaged_rooms, name_of_row(row)))
            continue;
        room_summary_free(&room.summary);
        sql_fail(db, SQL_NO_MEMORY);
    }
    if (contents->rooms.count > 0)
        qsort(contents->rooms.items, contents->rooms.count, sizeof(IndexedRoom), compare_written);
}
