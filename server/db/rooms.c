#include "server/db/rooms.h"

#include "common/math/hash.h"
#include "server/store/saved_room_codec.h"

/* A room's parts are the first two, and then the other three for each game in turn. */
enum { PART_OF_SCENE = -2, PART_OF_RESULTS = -1 };
enum { LOG, EARLIER_SAVE, EARLIER_LOG, PARTS_OF_A_GAME };

/* SQLite checks the shape of its pages, but not what is in a blob. */
static int64_t hash_of(Bytes bytes) {
    return (int64_t)(hash_bytes(bytes) >> 1);
}

static void write_piece(Sql *sql, const char *room, int64_t part, size_t at, const Buffer *piece) {
    Bytes bytes = buffer_bytes(piece);
    if (at == 0)
        sql_run(sql, "DELETE FROM pieces WHERE room = ? AND part = ?",
                WITH(sql_text(room), sql_integer(part)));
    if (bytes.size > 0)
        sql_run(sql, "REPLACE INTO pieces VALUES (?, ?, ?, ?, ?)",
                WITH(sql_text(room), sql_integer(part), sql_integer((int64_t)at), sql_blob(bytes),
                     sql_integer(hash_of(bytes))));
}

static void write_game(Sql *sql, const char *room, int64_t first_part, const SavedGame *game) {
    write_piece(sql, room, first_part + LOG, game->game.log.from, &game->game.log.bytes);
    if (!game->is_new) return;
    write_piece(sql, room, first_part + EARLIER_SAVE, 0, &game->earlier.save);
    write_piece(sql, room, first_part + EARLIER_LOG, 0, &game->earlier.log.bytes);
}

int64_t room_rows_last_written(Sql *sql) {
    return sql_select_integer(sql, "SELECT ifnull(max(written), 0) FROM rooms", NO_VALUES);
}

void room_rows_write(Sql *sql, SavedRoom *change, int64_t written) {
    const char *room = change->name.text;
    Buffer image = {0};
    Stream stream = stream_writer(&image);
    image_stream(change, &stream);
    if (!stream_ok(&stream)) sql_fail(sql, SQLITE_NOMEM);
    sql_run(sql,
            "INSERT INTO rooms VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET"
            " written = excluded.written, image = excluded.image, hash = excluded.hash",
            WITH(sql_text(room), sql_integer(written), sql_blob(buffer_bytes(&image)),
                 sql_integer(hash_of(buffer_bytes(&image)))));
    buffer_free(&image);

    if (change->scene_is_new) write_piece(sql, room, PART_OF_SCENE, 0, &change->scene->canonical);
    if (change->race)
        write_piece(sql, room, PART_OF_RESULTS, change->results.from, &change->results.bytes);
    int64_t part = 0;
    for (size_t i = 0; i < change->games.count; i++, part += PARTS_OF_A_GAME)
        write_game(sql, room, part, &change->games.items[i]);
    sql_run(sql, "DELETE FROM pieces WHERE room = ? AND part >= ?",
            WITH(sql_text(room), sql_integer(part)));
}

void room_rows_delete(Sql *sql, const Name *room) {
    sql_run(sql, "DELETE FROM rooms WHERE name = ?", WITH(sql_text(room->text)));
    sql_run(sql, "DELETE FROM pieces WHERE room = ?", WITH(sql_text(room->text)));
}

/* The row's first two columns are the bytes and their hash. */
static Bytes checked_bytes(Sql *sql, sqlite3_stmt *row) {
    Bytes bytes = sql_column_bytes(row, 0);
    if (hash_of(bytes) != sqlite3_column_int64(row, 1)) sql_fail(sql, SQLITE_CORRUPT);
    return bytes;
}

static void read_part(Sql *sql, const char *room, int64_t part, Buffer *whole) {
    sqlite3_stmt *rows = sql_select(
        sql, "SELECT bytes, hash, at FROM pieces WHERE room = ? AND part = ? ORDER BY at",
        WITH(sql_text(room), sql_integer(part)));
    while (sql_next(sql, rows)) {
        if (sqlite3_column_int64(rows, 2) != (int64_t)whole->size) sql_fail(sql, SQLITE_CORRUPT);
        buffer_append(whole, checked_bytes(sql, rows));
        if (whole->failed) sql_fail(sql, SQLITE_NOMEM);
    }
}

static void read_room(Sql *sql, const char *room, Bytes image, SavedRoom *record) {
    Buffer file = {0};
    ErrorList errors = {0};
    read_part(sql, room, PART_OF_SCENE, &file);
    record->scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors);
    buffer_free(&errors.lines);
    buffer_free(&file);
    Stream stream = stream_reader(image);
    if (record->scene) image_stream(record, &stream);
    if (!record->scene || !stream_ok(&stream)) sql_fail(sql, SQLITE_CORRUPT);

    read_part(sql, room, PART_OF_RESULTS, &record->results.bytes);
    int64_t part = 0;
    for (size_t i = 0; i < record->games.count; i++, part += PARTS_OF_A_GAME) {
        SavedGame *game = &record->games.items[i];
        read_part(sql, room, part + LOG, &game->game.log.bytes);
        read_part(sql, room, part + EARLIER_SAVE, &game->earlier.save);
        read_part(sql, room, part + EARLIER_LOG, &game->earlier.log.bytes);
    }
}

void room_rows_read(Sql *sql, SavedRoomList *rooms) {
    sqlite3_stmt *rows =
        sql_select(sql, "SELECT image, hash, name FROM rooms ORDER BY written", NO_VALUES);
    while (sql_next(sql, rows)) {
        if (LIST_PUSH(*rooms, (SavedRoom){0}))
            read_room(sql, (const char *)sqlite3_column_text(rows, 2), checked_bytes(sql, rows),
                      &rooms->items[rooms->count - 1]);
        else
            sql_fail(sql, SQLITE_NOMEM);
    }
}
