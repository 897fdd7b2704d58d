/* Stores rooms in the tables `rooms` and `pieces`. */
#include "common/math/hash.h"
#include "server/db/sqlite/sql.h"
#include "server/store/room_image.h"

/* The `part` numbers of a room's pieces: two for the room, then three for each of its games. */
enum { PART_SCENE = -2, PART_RESULTS = -1 };
enum { PART_LOG, PART_OLD_STATE, PART_OLD_LOG, PARTS_PER_GAME };

/* SQLite checks the structure of its pages, but not the contents of a blob. */
static int64_t checksum(Bytes bytes) {
    return (int64_t)(hash_bytes(bytes) >> 1);
}

/* Appends a piece to a part. A piece at offset 0 replaces the whole part. */
static void write_piece(Db *db, const char *room, int64_t part, size_t at, const Buffer *piece) {
    Bytes bytes = buffer_bytes(piece);
    if (at == 0)
        sql_run(db, "DELETE FROM pieces WHERE room = ? AND part = ?",
                WITH(sql_text(room), sql_integer(part)));
    if (bytes.size > 0)
        sql_run(db, "REPLACE INTO pieces VALUES (?, ?, ?, ?, ?)",
                WITH(sql_text(room), sql_integer(part), sql_integer((int64_t)at), sql_blob(bytes),
                     sql_integer(checksum(bytes))));
}

/* `written` rises with every write, and gives the order in which rooms are loaded. */
static void write_room(Db *db, const EncodedRoom *change, int64_t written) {
    const char *room = change->name.text;
    Bytes image = buffer_bytes(&change->image);
    sql_run(
        db,
        "INSERT INTO rooms VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET"
        " written = excluded.written, image = excluded.image, hash = excluded.hash",
        WITH(sql_text(room), sql_integer(written), sql_blob(image), sql_integer(checksum(image))));
    if (change->scene_is_new) write_piece(db, room, PART_SCENE, 0, &change->scene->canonical);
    if (change->race)
        write_piece(db, room, PART_RESULTS, change->results.from, &change->results.bytes);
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

static void delete_room(Db *db, const Name *room) {
    sql_run(db, "DELETE FROM rooms WHERE name = ?", WITH(sql_text(room->text)));
    sql_run(db, "DELETE FROM pieces WHERE room = ?", WITH(sql_text(room->text)));
}

/* One process owns the whole file, so no room is ever rejected on its own. */
bool db_commit_rooms(Db *db, CommitGroup *group, OpenLeaderboards *open, const Retention *limits,
                     Error *err) {
    sql_begin(db);
    for (size_t i = 0; i < group->deleted.count; i++) delete_room(db, &group->deleted.items[i]);
    int64_t last_written =
        sql_select_integer(db, "SELECT ifnull(max(written), 0) FROM rooms", NO_VALUES);
    int64_t written = last_written;
    for (size_t i = 0; i < group->commits.count; i++) {
        Commit *commit = &group->commits.items[i];
        if (commit->failure) continue;
        write_room(db, &commit->change, ++written);
        sql_write_wins(db, &commit->wins, open, limits);
    }
    /* An empty transaction would succeed without touching the disk. */
    if (group->deleted.count == 0 && written == last_written) schema_touch(db);
    if (group->deleted.count > 0) sql_run(db, "PRAGMA incremental_vacuum", NO_VALUES);
    return sql_commit(db, err);
}

/* Expects the bytes in the row's first column, and their checksum in the second. */
static Bytes checked_bytes(Db *db, sqlite3_stmt *row) {
    Bytes bytes = sql_column_bytes(row, 0);
    if (checksum(bytes) != sqlite3_column_int64(row, 1)) sql_fail(db, SQLITE_CORRUPT);
    return bytes;
}

static void read_part(Db *db, const char *room, int64_t part, Buffer *whole) {
    sqlite3_stmt *rows =
        sql_select(db, "SELECT bytes, hash, at FROM pieces WHERE room = ? AND part = ? ORDER BY at",
                   WITH(sql_text(room), sql_integer(part)));
    while (sql_next(db, rows)) {
        if (sqlite3_column_int64(rows, 2) != (int64_t)whole->size) sql_fail(db, SQLITE_CORRUPT);
        buffer_append(whole, checked_bytes(db, rows));
        if (whole->failed) sql_fail(db, SQLITE_NOMEM);
    }
}

static void read_room(Db *db, const char *room, Bytes image, EncodedRoom *stored) {
    buffer_append(&stored->image, image);
    Buffer file = {0};
    ErrorList errors = {0};
    read_part(db, room, PART_SCENE, &file);
    stored->scene = scene_parse_at_revision(buffer_bytes(&file), SCENE_FROM_AUTHOR,
                                            room_image_revision(image), &errors);
    buffer_free(&errors.lines);
    buffer_free(&file);
    if (!stored->scene) sql_fail(db, SQLITE_CORRUPT);

    read_part(db, room, PART_RESULTS, &stored->results.bytes);
    int64_t last_part =
        sql_select_integer(db, "SELECT max(part) FROM pieces WHERE room = ?", WITH(sql_text(room)));
    for (int64_t i = 0; i < MAX_GAMES && i * PARTS_PER_GAME <= last_part; i++) {
        if (!LIST_PUSH(stored->games, (EncodedGame){0})) {
            sql_fail(db, SQLITE_NOMEM);
            return;
        }
        EncodedGame *game = &stored->games.items[i];
        read_part(db, room, i * PARTS_PER_GAME + PART_LOG, &game->log.bytes);
        read_part(db, room, i * PARTS_PER_GAME + PART_OLD_STATE, &game->before_restart_state);
        read_part(db, room, i * PARTS_PER_GAME + PART_OLD_LOG, &game->before_restart_log);
    }
}

void sql_load_rooms(Db *db, EncodedRoomList *rooms) {
    sqlite3_stmt *rows =
        sql_select(db, "SELECT image, hash, name FROM rooms ORDER BY written", NO_VALUES);
    while (sql_next(db, rows)) {
        if (LIST_PUSH(*rooms, (EncodedRoom){0}))
            read_room(db, sql_column_text(rows, 2), checked_bytes(db, rows),
                      &rooms->items[rooms->count - 1]);
        else
            sql_fail(db, SQLITE_NOMEM);
    }
}
