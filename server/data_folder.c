#include "server/data_folder.h"

#include "common/os/permissions.h"
#include "common/os/uv_fs.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/db/restore.h"

#define RESTORE_READY "restore.ready"
#define REPLACED_PREFIX "replaced-"

/* Puts the new file in the place of the first of `names`, and moves all of those into `ready`.
 * While the new file is still in `ready`, any of them that is in `folder` is an old one. */
static int swap_files(const char *folder, const char *ready, const char *new_file,
                      const char *const *names) {
    Path restored = path_join(ready, new_file);
    if (!file_exists(restored.text)) return 0;
    int error = 0;
    for (const char *const *name = names; *name && !error; name++)
        if (file_exists(path_join(folder, *name).text))
            error = file_publish(path_join(folder, *name).text, path_join(ready, *name).text,
                                 REPLACE_OLD);
    /* The old log must be gone for good before the new database appears. */
    if (!error) error = file_sync(folder);
    return error ? error
                 : file_publish(restored.text, path_join(folder, names[0]).text, REPLACE_OLD);
}

static bool finish_restore(const char *folder, Path *kept, Error *err) {
    Path ready = path_join(folder, RESTORE_READY);
    *kept = (Path){""};
    if (!permissions_check(ready.text, TO_WRITE, err)) return false;
    const char *const key_file_names[] = {SERVER_KEY_FILE, NULL};
    int error = swap_files(folder, ready.text, RESTORE_NEW_KEY, key_file_names);
    if (!error) error = swap_files(folder, ready.text, RESTORE_NEW_FILE, db_file_names);
    uv_fs_t request;
    if (!error && fs_call_finish(&request, uv_fs_rmdir(NULL, &request, ready.text, NULL)) != 0) {
        *kept = path_unused(folder, REPLACED_PREFIX);
        error = file_publish(ready.text, kept->text, REPLACE_OLD);
    }
    return !error ||
           error_set(
               err, REASON_STORAGE,
               "The restore in %s cannot be finished: %s. Nothing is lost, and the server tries "
               "again when it starts.",
               ready.text, uv_strerror(error));
}

bool data_folder_commit_restore(const char *folder, Path *kept, Error *err) {
    Path partial = path_join(folder, RESTORE_PARTIAL), ready = path_join(folder, RESTORE_READY);
    int error = file_sync(path_join(partial.text, RESTORE_NEW_FILE).text);
    if (!error) error = file_sync(partial.text);
    if (!error) error = file_publish(partial.text, ready.text, REPLACE_OLD);
    return file_exists(ready.text)
               ? finish_restore(folder, kept, err)
               : error_set(err, REASON_STORAGE,
                           "%s cannot be written: %s. Nothing has been changed.", partial.text,
                           uv_strerror(error));
}

bool data_folder_has_unfinished_restore(const char *folder) {
    return file_exists(path_join(folder, RESTORE_READY).text);
}

bool data_folder_lock(const char *folder, int *lock, Error *err) {
    if (!permissions_check(folder, TO_WRITE, err) || !os_lock_folder(folder, lock, err))
        return false;
    if (!data_folder_has_unfinished_restore(folder)) return true;
    Path kept;
    if (!finish_restore(folder, &kept, err)) {
        os_unlock_folder(*lock);
        return false;
    }
    log_line(LOG_INFO, "finished an interrupted restore%s%s",
             kept.text[0] ? "; the database that it replaced is in " : "", kept.text);
    return true;
}

bool data_folder_has_database(const char *folder) {
    return file_exists(path_join(folder, db_file_names[DB_MAIN_FILE]).text);
}

static bool check_database_file(const char *path, Error *err) {
    Error cause;
    return permissions_check(path, TO_WRITE, &cause) ||
           error_set(err, REASON_STORAGE,
                     "%s If you copied a backup there, rename it and give it to \"ferryctl admin "
                     "restore\" instead.",
                     cause.message);
}

/* The database is deleted first, so that a folder which has none has nothing left to merge. */
static bool merge_and_delete(const char *folder, const char *waiting, Error *err) {
    int lock;
    if (!os_lock_folder(waiting, &lock, err)) return false;
    Path database = path_join(waiting, db_file_names[DB_MAIN_FILE]);
    KeyChange change;
    bool is_merged =
        !file_exists(database.text) ||
        (merge_folder_read_keys(waiting, &change, err) && db_merge(folder, waiting, &change, err));
    if (is_merged) {
        remove(database.text);
        folder_delete(waiting);
    }
    os_unlock_folder(lock);
    return is_merged;
}

/* A folder that cannot be merged stays for the next start. */
static void merge_waiting_folders(const char *folder) {
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        Error err;
        if (merge_folder_is_waiting(folder, entry.name) &&
            !merge_and_delete(folder, path_join(folder, entry.name).text, &err))
            log_line(LOG_ERROR, "the records of another solo game were not merged. %s",
                     err.message);
    }
    uv_fs_req_cleanup(&listing);
}

bool data_folder_open(const char *folder, int *lock, Error *err) {
    if (!data_folder_lock(folder, lock, err)) return false;
    bool is_usable = permissions_check(path_join(folder, SERVER_KEY_FILE).text, TO_READ, err);
    for (const char *const *name = db_file_names; *name && is_usable; name++)
        is_usable = check_database_file(path_join(folder, *name).text, err);
    if (is_usable)
        merge_waiting_folders(folder);
    else
        os_unlock_folder(*lock);
    return is_usable;
}

/* The key file may have been lost rather than changed on purpose. */
static bool keep_replaced_key(const char *folder, const KeyPair *old, Error *err) {
    Path kept = path_unused(folder, REPLACED_PREFIX), file = path_join(kept.text, SERVER_KEY_FILE);
    if (!folder_make(kept.text, err) || !key_file_create(file.text, old->secret, err)) return false;
    file_sync(folder);
    log_line(LOG_WARNING,
             "the server's identity has changed, because " SERVER_KEY_FILE " was missing or new. "
             "To undo that, stop the server and put %s in its place",
             file.text);
    return true;
}

bool data_folder_load_keys(const char *folder, Db *db, const ServerKeyCopy *copy, KeyPair *keys,
                           Error *err) {
    if (!key_pair_from_file(path_join(folder, SERVER_KEY_FILE).text, keys, err)) return false;
    /* A database that was copied here by hand may be readable by anyone. */
    for (const char *const *name = db_file_names; *name; name++)
        file_make_private(path_join(folder, *name).text);
    if (copy->is_present && keys_equal(&copy->keys.public_key, &keys->public_key)) return true;
    if (copy->is_present && !keep_replaced_key(folder, &copy->keys, err)) return false;
    Error cause;
    return db_save_server_key(db, keys, &cause) ||
           error_set(err, REASON_STORAGE, "The database in %s cannot be used: %s.", folder,
                     cause.message);
}
