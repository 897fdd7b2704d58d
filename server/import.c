/* Opening a database may migrate it, so the folder's own files are only copied, to a temporary
 * folder. That is deleted as soon as they are open, so that a kill leaves no secrets there. */
#include "server/import.h"

#include "common/cli/options.h"
#include "common/net/transport.h"
#include "common/os/uv_fs.h"
#include "server/backup_files.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/data_folder.h"
#include "server/db/import.h"
#include "server/db/restore.h"

#include <stdio.h>
#include <stdlib.h>

/* Reading a large table leaves the transaction idle for much longer than a lease. */
enum { TIMEOUT_MS = 10 * 60 * 1000 };

static bool make_temporary_folder(Path *made, Error *err) {
    Path parent = {""};
    uv_os_tmpdir(parent.text, &(size_t){sizeof parent.text});
    uv_fs_t request;
    int error =
        uv_fs_mkdtemp(NULL, &request, path_join(parent.text, "ferry-import-XXXXXX").text, NULL);
    if (!error) snprintf(made->text, sizeof made->text, "%s", request.path);
    uv_fs_req_cleanup(&request);
    return !error ||
           error_set(err, REASON_SYSTEM,
                     "The import needs space for a copy in %s, which cannot be written: %s. Name "
                     "another folder in TMPDIR.",
                     parent.text, uv_strerror(error));
}

/* The server went by its key file. If that is lost, the database's copy is the same key. */
static bool choose_key(const char *folder, const char *temporary, Db *db, ServerKeyCopy *key,
                       Error *err) {
    Path file = path_join(folder, SERVER_KEY_FILE), copy = path_join(temporary, SERVER_KEY_FILE);
    if (!file_exists(file.text))
        return key->is_present ||
               error_set(err, REASON_STORAGE,
                         "%s is missing. Put it back, or start the server once to make a new one.",
                         file.text);
    if (!backup_copy_file(file.text, copy.text, err)) return false;
    Error cause;
    if (!key_pair_from_file(copy.text, &key->keys, &cause))
        return error_set(err, REASON_STORAGE, "%s is damaged.", file.text);
    return db_save_server_key(db, &key->keys, &cause) ||
           error_set(err, REASON_STORAGE, "The copy in %s cannot be written, as %s.", temporary,
                     cause.message);
}

static Db *open_copy(const char *folder, DbContents *contents, Error *err) {
    Path temporary;
    if (!make_temporary_folder(&temporary, err)) return NULL;
    Path file = path_join(folder, db_file_names[DB_MAIN_FILE]),
         copy = path_join(temporary.text, db_file_names[DB_MAIN_FILE]);
    Db *db = NULL;
    Error cause;
    if (backup_copy(file.text, copy.text, err) && !(db = db_open(temporary.text, contents, &cause)))
        backup_explain_failure(file.text, copy.text, &cause, err);
    if (db && !choose_key(folder, temporary.text, db, &contents->server_key, err)) {
        db_close(db);
        db = NULL;
    }
    folder_delete(temporary.text);
    return db;
}

static bool check_folder(const char *folder, Error *err) {
    if (data_folder_has_unfinished_restore(folder))
        return error_set(err, REASON_STORAGE,
                         "A restore in %s was interrupted. Start the server there once, without "
                         "--database, to finish it.",
                         folder);
    if (!data_folder_has_database(folder))
        return error_set(err, REASON_STORAGE, "%s is not a server's data folder: it has no %s.",
                         folder, db_file_names[DB_MAIN_FILE]);
    return !os_folder_is_locked(folder) ||
           error_set(err, REASON_STORAGE,
                     "A server is running with the data folder %s. Stop it, and then import the "
                     "folder.",
                     folder);
}

static bool import(const Settings *settings, DbContents *contents, ImportReport *report,
                   Error *err) {
    int lock;
    if (!check_folder(settings->import, err) || !os_lock_folder(settings->import, &lock, err))
        return false;
    Db *to = db_connect(
        &(DbServerDef){settings->database, "ferryd import", .timeout_ms = TIMEOUT_MS}, err);
    Db *from = to ? open_copy(settings->import, contents, err) : NULL;
    if (to && !from) db_close(to);
    bool is_imported = from && db_import(from, contents, to, report, err);
    os_unlock_folder(lock);
    return is_imported;
}

static void print_report(const ImportReport *report, const PublicKey *key) {
    printf("Imported %llu rows, and compared each with its original.\n",
           (unsigned long long)report->rows);
    for (size_t i = 0; i < report->counts.count; i++)
        printf("%s: %llu\n", report->counts.items[i].label,
               (unsigned long long)report->counts.items[i].rows);
    printf("key fingerprint: %s\n", key_fingerprint(key).text);
}

int run_import(const Settings *settings) {
    os_make_new_files_private();
    DbContents contents = {0};
    ImportReport report = {0};
    Error err;
    bool is_imported =
        log_start(&err) && net_init(&err) && import(settings, &contents, &report, &err);
    log_stop();
    if (is_imported) print_report(&report, &contents.server_key.keys.public_key);
    db_contents_free(&contents);
    free(report.counts.items);
    return is_imported ? EXIT_SUCCESS : cli_error("ferryd", "%s", err.message);
}
