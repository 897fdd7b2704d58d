/* Copies an SQLite database into an empty PostgreSQL one, table by table, and compares the two.
 * The columns are those that the SQLite table has. */
#include "server/db/import.h"

#include "server/db/postgres/schema.h"

#include <string.h>

enum { MAX_COLUMNS = 16, ROWS_PER_TRIP = 1000, BYTES_PER_TRIP = 4 << 20 };

typedef struct {
    const char *name;
    const char *rising; /* the column for which PostgreSQL chooses rising numbers, or NULL */
    const char *label;  /* what its rows are to the host, or NULL */
} Table;

/* Each table comes after those that it refers to. */
static const Table tables[] = {
    {.name = "uptime"},
    {.name = "server_key"},
    {"rooms", "written", "rooms"},
    {.name = "pieces"},
    {.name = "damaged_rooms"},
    {"rounds", "id", "rounds of races"},
    {.name = "results"},
    {.name = "result_readers"},
    {.name = "result_uses"},
    {.name = "result_usage"},
    {"leaderboards", .rising = "id"},
    {.name = "scene_digests"},
    {"wins", "id", "wins"},
    {.name = "replays"},
    {"records", .label = "records"},
    {.name = "solved"},
    {.name = "held_records"},
    {.name = "record_checks"},
    {.name = "record_usage"},
    {"classes", "id", "classes"},
    {.name = "class_images"},
    {.name = "class_codes"},
    {.name = "class_devices"},
    {.name = "class_scenes"},
    {"marks", .label = "marks"},
    {.name = "occupied_work"},
    {.name = "work"},
    {.name = "work_replays"},
    {"sanctions", "rowid", "bans and mutes"},
    {"dismissals", .rising = "rowid"},
    {"hosts", "rowid", "hosts and teachers"},
};

/* Statements are cached by the address of their text, so these last as long as both databases. */
typedef struct {
    const Table *table;
    SqlValue columns[MAX_COLUMNS]; /* only their types */
    size_t column_count;
    Buffer select, insert, fetch, highest;
} TableCopy;

typedef struct {
    Db *from, *to;
    TableCopy copies[COUNT_OF(tables)];
} Import;

/* ---- Statements ---- */

static void add_to_list(Buffer *list, const char *item) {
    buffer_printf(list, "%s%s", list->size ? ", " : "", item);
}

static void read_columns(Db *from, TableCopy *copy, Buffer *names, Buffer *marks) {
    bool has_rowid = copy->table->rising && strcmp(copy->table->rising, "rowid") == 0;
    SqlRows *row = sql_select(from,
                              "SELECT 'rowid', 'INTEGER', -1 WHERE ?2 UNION ALL"
                              " SELECT name, type, cid FROM pragma_table_info(?1) ORDER BY 3",
                              WITH(sql_text(copy->table->name), sql_integer(has_rowid)));
    while (sql_next(from, row)) {
        if (copy->column_count == MAX_COLUMNS) {
            sql_fail(from, SQL_DAMAGED);
            return;
        }
        const char *type = sql_column_text(row, 1);
        copy->columns[copy->column_count++].type = strcmp(type, "TEXT") == 0   ? SQL_TEXT
                                                   : strcmp(type, "BLOB") == 0 ? SQL_BLOB
                                                                               : SQL_INTEGER;
        buffer_printf(names, "%s\"%s\"", names->size ? ", " : "", sql_column_text(row, 0));
        add_to_list(marks, "?");
    }
}

static void write_statements(Db *from, TableCopy *copy) {
    const char *table = copy->table->name;
    Buffer names = {0}, marks = {0};
    read_columns(from, copy, &names, &marks);
    /* The order is that of the primary key, which the same rows have in both databases. */
    SqlRows *key = sql_select(from,
                              "SELECT group_concat('\"' || name || '\"') FROM"
                              " (SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk)",
                              WITH(sql_text(table)));
    bool has_key = sql_next(from, key) && !sql_column_is_null(key, 0);
    buffer_printf(&copy->select, "SELECT %s FROM %s ORDER BY %s", buffer_text(&names), table,
                  has_key ? sql_column_text(key, 0) : buffer_text(&names));
    buffer_printf(&copy->insert, "INSERT INTO %s (%s) VALUES (%s)", table, buffer_text(&names),
                  buffer_text(&marks));
    buffer_printf(&copy->fetch, "FETCH 200 FROM copy_of_%s", table);
    if (copy->table->rising)
        buffer_printf(&copy->highest,
                      "SELECT setval(pg_get_serial_sequence('%s', '%s'), greatest(max(%s), ?, 1))"
                      " FROM %s",
                      table, copy->table->rising, copy->table->rising, table);
    if (names.failed || marks.failed || copy->select.failed || copy->insert.failed ||
        copy->fetch.failed || copy->highest.failed)
        sql_fail(from, SQL_NO_MEMORY);
    buffer_free(&names);
    buffer_free(&marks);
}

static void run_and_free(Db *db, Buffer *script) {
    if (script->failed) sql_fail(db, SQL_NO_MEMORY);
    sql_script(db, buffer_text(script));
    buffer_free(script);
}

/* ---- Copying and comparing ---- */

static SqlValue value_of(const TableCopy *copy, SqlRows *row, size_t column) {
    SqlValue value = copy->columns[column];
    value.is_null = sql_column_is_null(row, (int)column);
    if (value.type == SQL_INTEGER)
        value.integer = sql_column_integer(row, (int)column);
    else
        value.bytes = sql_column_bytes(row, (int)column);
    return value;
}

/* The triggers would count again what `record_usage` has counted already. */
static void copy_table(Db *from, Db *to, const TableCopy *copy) {
    const char *table = copy->table->name;
    Buffer script = {0};
    buffer_printf(&script, "ALTER TABLE %s DISABLE TRIGGER USER; DELETE FROM %s", table, table);
    run_and_free(to, &script);
    SqlRows *row = sql_select(from, buffer_text(&copy->select), NO_VALUES);
    for (size_t rows = 0, bytes = 0; !to->failure && sql_next(from, row);) {
        SqlValue values[MAX_COLUMNS];
        for (size_t i = 0; i < copy->column_count; i++) {
            values[i] = value_of(copy, row, i);
            bytes += values[i].bytes.size;
        }
        sql_run(to, buffer_text(&copy->insert), (SqlValues){values, copy->column_count});
        if (++rows < ROWS_PER_TRIP && bytes < BYTES_PER_TRIP) continue;
        sql_wait(to);
        rows = bytes = 0;
    }
    buffer_printf(&script, "ALTER TABLE %s ENABLE TRIGGER USER", table);
    run_and_free(to, &script);
    if (!copy->table->rising) return;
    /* SQLite also remembers the ids of deleted rows, which must not be used again. */
    int64_t last = sql_select_integer(from, "SELECT seq FROM sqlite_sequence WHERE name = ?",
                                      WITH(sql_text(table)));
    sql_run(to, buffer_text(&copy->highest), WITH(sql_integer(last)));
}

static bool rows_are_equal(const TableCopy *copy, SqlRows *first, SqlRows *second) {
    for (size_t i = 0; i < copy->column_count; i++) {
        SqlValue a = value_of(copy, first, i), b = value_of(copy, second, i);
        if (a.is_null != b.is_null || a.integer != b.integer || !bytes_equal(a.bytes, b.bytes))
            return false;
    }
    return true;
}

static bool next_copied_row(Db *to, const TableCopy *copy, SqlRows **rows) {
    if (*rows && sql_next(to, *rows)) return true;
    *rows = sql_select(to, buffer_text(&copy->fetch), NO_VALUES);
    return sql_next(to, *rows);
}

/* Returns the number of rows. */
static uint64_t compare_table(Db *from, Db *to, const TableCopy *copy) {
    Buffer text = {0};
    buffer_printf(&text, "DECLARE copy_of_%s NO SCROLL CURSOR FOR %s", copy->table->name,
                  buffer_text(&copy->select));
    run_and_free(to, &text);
    SqlRows *original = sql_select(from, buffer_text(&copy->select), NO_VALUES), *copied = NULL;
    for (uint64_t count = 0;; count++) {
        bool has_original = sql_next(from, original), has_copy = next_copied_row(to, copy, &copied);
        if (has_original && has_copy && rows_are_equal(copy, original, copied)) continue;
        if (!has_original && !has_copy) return count;
        buffer_printf(&text, "row %llu of the table %s differs from its copy",
                      (unsigned long long)count + 1, copy->table->name);
        sql_fail_as(to, SQL_FAILED, buffer_text(&text));
        buffer_free(&text);
        return count;
    }
}

static void fill_directory(Db *to, const DbContents *contents) {
    for (size_t i = 0; i < contents->rooms.count; i++) {
        const RoomSummary *summary = &contents->rooms.items[i].summary;
        sql_run(to,
                "UPDATE rooms SET (alone, address, maker, bytes, fate, keep, used) ="
                " (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
                WITH(DIRECTORY_VALUES(summary), sql_hash(summary->name_hash)));
        if (i % ROWS_PER_TRIP == 0) sql_wait(to);
    }
}

static bool import_tables(Import *import, const DbContents *contents, ImportReport *report,
                          Error *err) {
    Db *from = import->from, *to = import->to;
    sql_begin(to);
    sql_lock(to, LOCK_SCHEMA);
    if (!postgres_is_empty(to))
        return error_set(err, REASON_STORAGE,
                         "The database is not empty: a server has already run on it, or a folder "
                         "has been imported. Create a new one. Nothing has been changed.");
    if (!postgres_migrate(to, err)) return false;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        import->copies[i].table = &tables[i];
        write_statements(from, &import->copies[i]);
        copy_table(from, to, &import->copies[i]);
    }
    fill_directory(to, contents);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        ImportCount count = {tables[i].label, compare_table(from, to, &import->copies[i])};
        report->rows += count.rows;
        if (count.label && !LIST_PUSH(report->counts, count)) sql_fail(to, SQL_NO_MEMORY);
    }
    Error cause;
    if (!sql_finish(from, &cause))
        return error_set(err, REASON_STORAGE,
                         "The folder cannot be read, as %s. Nothing has been changed.",
                         cause.message);
    return sql_commit(to, &cause) ||
           error_set(err, REASON_STORAGE, "The import failed, as %s. Nothing has been changed.",
                     cause.message);
}

bool db_import(Db *from, const DbContents *contents, Db *to, ImportReport *report, Error *err) {
    Import import = {from, .to = to};
    bool is_imported = import_tables(&import, contents, report, err);
    sql_finish(to, &(Error){0});
    db_close(from);
    db_close(to);
    for (TableCopy *copy = import.copies; copy < import.copies + COUNT_OF(tables); copy++) {
        buffer_free(&copy->select);
        buffer_free(&copy->insert);
        buffer_free(&copy->fetch);
        buffer_free(&copy->highest);
    }
    return is_imported;
}
