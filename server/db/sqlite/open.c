/* Opens, checks, backs up and closes the database file. */
#include "common/os/files.h"
#include "server/db/sqlite/sqlite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BACKUP_PAGES_PER_STEP = 256 };

/* Checking every page of a larger database would make start-up slow. Its rooms are checked in the
 * background instead, and SQLite checks each page as it uses it. */
enum { MAX_CHECKED_BYTES = 2 << 20 };

struct DbBackup {
    Db *db;
    sqlite3 *copy;
    sqlite3_backup *copier;
};

/* The exclusive lock keeps out a second writer, and makes a shared-memory file unnecessary. */
static const char *const PRAGMAS =
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF;"
    "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
    "PRAGMA cache_size = -1024; PRAGMA synchronous = FULL;"
    "PRAGMA cell_size_check = ON; PRAGMA journal_size_limit = 4194304";

/* The tiny cache makes each step write its own pages, rather than leave them for the last. */
static const char *const BACKUP_PRAGMAS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                                          "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = 16";

static void checkpoint_on_close(Db *db, bool is_enabled) {
    if (sqlite_of(db)->connection)
        sqlite3_db_config(sqlite_of(db)->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_enabled,
                          NULL);
}

static void check_pages(Db *db) {
    SqlRows *result = sql_select(db, "PRAGMA quick_check(1)", NO_VALUES);
    if (!sql_next(db, result) || !bytes_equal(sql_column_bytes(result, 0), bytes_of_text("ok")))
        sql_fail(db, SQL_DAMAGED);
    sql_reset(result);
}

static int64_t size_of(Db *db) {
    return sql_select_integer(db, "PRAGMA page_count", NO_VALUES) *
           sql_select_integer(db, "PRAGMA page_size", NO_VALUES);
}

static bool check_identity(Db *db, const char *path, int64_t version, Error *err) {
    bool is_empty =
        version == 0 && !sql_select_integer(db, "SELECT count(*) FROM sqlite_schema", NO_VALUES);
    bool has_our_id = sql_select_integer(db, "PRAGMA application_id", NO_VALUES) == APPLICATION_ID;
    if (db->failure || is_empty) return true;
    if (!has_our_id || version < 1)
        return error_set(err, REASON_STORAGE,
                         "%s is not Ferry's database. Move it away, or choose "
                         "another folder with --data.",
                         path);
    return version <= schema_latest_version() ||
           error_set(err, REASON_STORAGE,
                     "%s was written by a newer Ferry: its format is %lld, and this "
                     "one knows up to %lld. Upgrade Ferry. Nothing has been changed.",
                     path, (long long)version, (long long)schema_latest_version());
}

/* Faster settings would survive a killed process, but could lose commits in a power cut. */
static void require_durability(Db *db) {
    enum { SYNCHRONOUS_FULL = 2 };
    SqlRows *mode = sql_select(db, "PRAGMA journal_mode = WAL", NO_VALUES);
    bool is_wal =
        sql_next(db, mode) && bytes_equal(sql_column_bytes(mode, 0), bytes_of_text("wal"));
    sql_reset(mode);
    if (!is_wal || sql_select_integer(db, "PRAGMA synchronous", NO_VALUES) != SYNCHRONOUS_FULL)
        sqlite_check(db, SQLITE_MISUSE);
}

static bool finish_opening(Db *db, const char *path, Error *err) {
    /* SQLite reports a missing table as a plain SQLITE_ERROR. */
    bool is_damaged = db->failure == SQL_DAMAGED || sqlite_of(db)->code == SQLITE_ERROR;
    Error cause;
    if (sql_finish(db, &cause)) return true;
    if (is_damaged)
        return error_set(err, REASON_STORAGE,
                         "%s is damaged. Restore a backup with \"ferryctl admin restore\", or move "
                         "it and any %s-wal away to start afresh. Nothing has been changed.",
                         path, DATABASE_FILE);
    return error_set(err, REASON_STORAGE, "%s cannot be used: %s.", path, cause.message);
}

static bool connect_to(Db *db, const char *path, bool has_journal, Error *err) {
    if (!file_exists(path) && has_journal)
        return error_set(err, REASON_STORAGE,
                         "%s is missing, though its -wal file is there. Put it "
                         "back, or move that away to start afresh.",
                         path);
    /* SQLite would make a new file world-readable. The journal inherits this file's mode. */
    if (!file_exists(path) && !private_file_write(path, (Bytes){0}, KEEP_OLD, err)) return false;
    int code =
        sqlite3_open_v2(path, &sqlite_of(db)->connection,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE, NULL);
    if (code != SQLITE_OK) {
        errno = sqlite3_system_errno(sqlite_of(db)->connection);
        sqlite_check(db, code);
    } else if (sqlite3_db_readonly(sqlite_of(db)->connection, "main")) {
        sqlite_check(db, SQLITE_READONLY);
    }
    /* Closing merges the journal into the database, but a rejected database must stay unchanged. */
    checkpoint_on_close(db, !has_journal);
    sql_script(db, PRAGMAS);
    return true;
}

static bool open_file(Db *db, const char *path, bool has_journal, DbContents *contents,
                      Error *err) {
    if (!connect_to(db, path, has_journal, err)) return false;
    int64_t version = sql_select_integer(db, "PRAGMA user_version", NO_VALUES);
    if (!check_identity(db, path, version, err)) return false;
    if (version < schema_latest_version() || size_of(db) <= MAX_CHECKED_BYTES) check_pages(db);
    if (version == schema_latest_version()) schema_check_tables(db);
    /* Auto-vacuum lets the file shrink. It can be turned on only before the first table exists. */
    if (version == 0) sql_script(db, "PRAGMA auto_vacuum = INCREMENTAL");
    schema_migrate(db, version);
    sql_load_contents(db, contents);
    require_durability(db);
    return finish_opening(db, path, err);
}

Db *db_open(const char *folder, DbContents *contents, Error *err) {
    *contents = (DbContents){0};
    Db *db = sqlite_new();
    Buffer path = {0}, journal = {0};
    /* SQLite would take a path that begins with "file:" for a URI. */
    buffer_printf(&path, "%s%s/%s", strncmp(folder, "file:", 5) ? "" : "./", folder, DATABASE_FILE);
    buffer_printf(&journal, "%s-wal", buffer_text(&path));
    bool opened =
        !db || journal.failed || path.failed
            ? error_out_of_memory(err)
            : open_file(db, buffer_text(&path), file_exists(buffer_text(&journal)), contents, err);
    buffer_free(&path);
    buffer_free(&journal);
    if (db && opened) checkpoint_on_close(db, true);
    if (db && !opened) db_close(db);
    return opened ? db : NULL;
}

static uint64_t file_size(const char *folder, const char *file) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, file);
    uint64_t size = regular_file_size(buffer_text(&path));
    buffer_free(&path);
    return size;
}

uint64_t db_size(const char *folder) {
    return file_size(folder, DATABASE_FILE) + file_size(folder, DATABASE_FILE "-wal");
}

DbBackup *db_backup_open(Db *db, const char *path, Error *err) {
    if (db->is_shared) sql_fail_as(db, SQL_FAILED, "PostgreSQL is backed up with pg_dump");
    DbBackup *backup = calloc(1, sizeof *backup);
    if (!backup) sql_fail(db, SQL_NO_MEMORY);
    if (backup && !db->failure &&
        sqlite_check(db, sqlite3_open_v2(path, &backup->copy, SQLITE_OPEN_READWRITE, NULL)) &&
        sqlite_check(db, sqlite3_exec(backup->copy, BACKUP_PRAGMAS, NULL, NULL, NULL))) {
        backup->db = db;
        backup->copier =
            sqlite3_backup_init(backup->copy, "main", sqlite_of(db)->connection, "main");
        if (!backup->copier) sqlite_check(db, sqlite3_errcode(backup->copy));
    }
    if (sql_finish(db, err)) return backup;
    db_backup_close(backup);
    return NULL;
}

bool db_backup_step(DbBackup *backup, bool *is_complete, Error *err) {
    errno = 0;
    int code = sqlite3_backup_step(backup->copier, BACKUP_PAGES_PER_STEP);
    sqlite_check(backup->db, code);
    *is_complete = code == SQLITE_DONE;
    return sql_finish(backup->db, err);
}

void db_backup_close(DbBackup *backup) {
    if (!backup) return;
    sqlite3_backup_finish(backup->copier);
    sqlite3_close(backup->copy);
    free(backup);
}
