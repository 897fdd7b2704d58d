/* The backup is copied into the data folder and checked there, so its own file is only read.
 * data_folder.h explains how the copy then takes the database's place. */
#include "server/restore.h"

#include "common/base/utf8.h"
#include "common/cli/options.h"
#include "common/json/writer.h"
#include "common/os/files.h"
#include "common/os/permissions.h"
#include "server/backup_files.h"
#include "server/base/os_posix.h"
#include "server/data_folder.h"
#include "server/db/restore.h"

#include <stdlib.h>
#include <string.h>

static const char PROGRAM[] = "ferryctl admin restore";

/* Opening may migrate the database, so it is tried on a second copy. */
static bool try_opening(const char *partial, const char *file, ServerKeyCopy *key, Error *err) {
    Path trial = path_join(partial, db_file_names[DB_MAIN_FILE]);
    if (!backup_copy_file(path_join(partial, RESTORE_NEW_FILE).text, trial.text, err)) return false;
    Error cause;
    bool opens = db_try_opening(partial, key, &cause);
    for (const char *const *name = db_file_names; *name; name++)
        remove(path_join(partial, *name).text);
    return opens || backup_explain_failure(file, trial.text, &cause, err);
}

static bool has_key(const char *folder, const PublicKey *key) {
    Path path = path_join(folder, SERVER_KEY_FILE);
    KeyPair present;
    Error ignored;
    return file_exists(path.text) && key_pair_from_file(path.text, &present, &ignored) &&
           keys_equal(&present.public_key, key);
}

/* A data folder's database from the first release has no key, but its key file lies beside it. */
static bool read_key_beside(const char *file, const char *partial, ServerKeyCopy *key, Error *err) {
    const char *slash = strrchr(file, '/'), *name = slash ? slash + 1 : file;
    if (key->is_present || strcmp(name, db_file_names[DB_MAIN_FILE]) != 0) return true;
    Path beside, copy = path_join(partial, SERVER_KEY_FILE);
    snprintf(beside.text, sizeof beside.text, "%.*s" SERVER_KEY_FILE, (int)(name - file), file);
    if (!file_exists(beside.text)) return true;
    if (!backup_copy_file(beside.text, copy.text, err)) return false;
    key->is_present = key_pair_from_file(copy.text, &key->keys, &(Error){0});
    remove(copy.text);
    return true;
}

/* A newly installed server has already made a key of its own, so the backup's key replaces any. */
static bool prepare_key(const char *folder, const char *partial, const ServerKeyCopy *key,
                        Error *err) {
    if (!key->is_present || has_key(folder, &key->keys.public_key))
        return os_give_to_owner_of(folder, path_join(folder, SERVER_KEY_FILE).text, err);
    Path path = path_join(partial, RESTORE_NEW_KEY);
    return key_file_create(path.text, key->keys.secret, err) &&
           os_give_to_owner_of(folder, path.text, err);
}

static bool prepare(const char *folder, const char *partial, const char *file, ServerKeyCopy *key,
                    Error *err) {
    if (os_is_same_file(file, path_join(folder, db_file_names[DB_MAIN_FILE]).text))
        return error_set(
            err, REASON_STORAGE,
            "%s is the database itself. If you copied a backup there, rename it first.", file);
    if (!permissions_check(partial, TO_WRITE, err)) return false;
    folder_delete(partial); /* A restore that was killed may have left it. */
    if (file_exists(partial))
        return error_set(err, REASON_STORAGE, "%s is in the way. Move it away.", partial);
    Path copy = path_join(partial, RESTORE_NEW_FILE);
    return folder_make(partial, err) && backup_copy(file, copy.text, err) &&
           db_check_backup(copy.text, backup_name(file), err) &&
           try_opening(partial, file, key, err) && read_key_beside(file, partial, key, err) &&
           prepare_key(folder, partial, key, err) && os_give_to_owner_of(folder, copy.text, err) &&
           os_give_to_owner_of(folder, partial, err);
}

static bool restore(const char *folder, const char *file, Path *kept, ServerKeyCopy *key,
                    Error *err) {
    int lock;
    const char *url = getenv("FERRY_DATABASE");
    if (url && *url)
        return error_set(err, REASON_STORAGE,
                         "FERRY_DATABASE is set, so this server keeps its data in PostgreSQL. Back "
                         "that up with pg_dump, and restore it with pg_restore.");
    if (!folder_make(folder, err)) return false;
    if (os_folder_is_locked(folder))
        return error_set(err, REASON_STORAGE,
                         "A server is running with the data folder %s. Stop it, and then restore "
                         "the backup.",
                         folder);
    if (!data_folder_lock(folder, &lock, err)) return false;
    Path partial = path_join(folder, RESTORE_PARTIAL);
    Error cause;
    bool is_restored =
        prepare(folder, partial.text, file, key, &cause)
            ? data_folder_commit_restore(folder, kept, err)
            : error_set(err, REASON_STORAGE, "%s Nothing has been changed.", cause.message);
    folder_delete(partial.text);
    os_unlock_folder(lock);
    return is_restored;
}

static void print_result(const char *folder, const char *kept, bool had_key, bool as_json) {
    Buffer message = {0}, line = {0};
    buffer_printf(&message, "The backup is restored in %s.", folder);
    if (kept[0]) buffer_printf(&message, " What it replaced is in %s.", kept);
    if (kept[0] && file_exists(path_join(kept, SERVER_KEY_FILE).text))
        buffer_append_text(&message, " That includes " SERVER_KEY_FILE
                                     ", so the server now has the backup's identity.");
    if (!had_key)
        buffer_append_text(&message,
                           " This backup has no " SERVER_KEY_FILE ". Unless the data folder "
                           "still has the same one, put your copy there before you start "
                           "the server, or its identity will change.");
    char printable[3 * sizeof(Path)], kept_printable[sizeof(Path)];
    text_copy(printable, sizeof printable, buffer_text(&message));
    text_copy(kept_printable, sizeof kept_printable, kept);
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "message", printable);
    cJSON_AddItemToObject(result, "replaced",
                          kept[0] ? cJSON_CreateString(kept_printable) : cJSON_CreateNull());
    json_write_compact(&line, result);
    puts(as_json ? buffer_text(&line) : printable);
    cJSON_Delete(result);
    buffer_free(&line);
    buffer_free(&message);
}

int run_restore(int argc, char **argv) {
    enum { OPTION_JSON, OPTION_COUNT };
    const Option options[] = {{"json", NULL, "Print the result as JSON"}};
    const Usage usage = {"ferryd restore",
                         "DIR FILE",
                         "Does the work of \"ferryctl admin --data DIR restore FILE\".",
                         options,
                         OPTION_COUNT,
                         2,
                         2};
    Arguments arguments;
    int code = options_parse(&usage, argc, argv, &arguments);
    if (code != KEEP_RUNNING) return code;
    os_make_new_files_private();
    const char *folder = arguments.operands[0];
    Path kept = {""};
    Error err;
    ServerKeyCopy key = {0};
    if (!restore(folder, arguments.operands[1], &kept, &key, &err))
        return cli_error(PROGRAM, "%s", err.message);
    print_result(folder, kept.text, key.is_present, arguments.values[OPTION_JSON] != NULL);
    return EXIT_SUCCESS;
}
