/* Copies the database a piece at a time, so that commits get their turn in between; SQLite carries
 * what they change into the copy. It has another name until it is whole and on disk. */
#include "common/os/admin_socket.h"
#include "common/os/files.h"
#include "common/os/uv_fs.h"
#include "server/admin/commands.h"

#include <errno.h>
#include <stdlib.h>

enum { PAGES_A_STEP = 256 };

typedef struct Backup {
    Buffer draft;
    bool has_draft, is_whole;
    uv_file file; /* the draft, for syncing it */
    sqlite3 *copy;
    sqlite3_backup *copier;
    int error; /* libuv's, or 0 */
} Backup;

static void check(Sql *sql, int code) {
    if (code == SQLITE_OK || code == SQLITE_DONE || sql->failure) return;
    sql->system_error = errno;
    sql_fail(sql, code);
}

static void open_draft(Backup *backup, const char *path, Sql *sql) {
    const char *draft = buffer_text(&backup->draft);
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    backup->file =
        file_exists(path)
            ? UV_EEXIST
            : file_call_done(&request, uv_fs_open(NULL, &request, draft, flags, 0600, NULL));
    backup->has_draft = backup->file >= 0;
    if (!backup->has_draft) {
        backup->error = backup->file;
        return;
    }
    check(sql, sqlite3_open_v2(draft, &backup->copy, SQLITE_OPEN_READWRITE, NULL));
    /* With so small a cache, each step writes its pages, and the last has no more than its own. */
    check(sql, sqlite3_exec(backup->copy,
                            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = 16",
                            NULL, NULL, NULL));
    if (sql->failure) return;
    backup->copier = sqlite3_backup_init(backup->copy, "main", sql->connection, "main");
    if (!backup->copier) check(sql, sqlite3_errcode(backup->copy));
}

static void close_draft(Backup *backup, const char *path) {
    const char *draft = buffer_text(&backup->draft);
    uv_fs_t request;
    sqlite3_backup_finish(backup->copier);
    sqlite3_close(backup->copy);
    file_call_done(&request, uv_fs_close(NULL, &request, backup->file, NULL));
    if (backup->is_whole && !backup->error) backup->error = file_publish(draft, path, KEEP_OLD);
    file_call_done(&request, uv_fs_unlink(NULL, &request, draft, NULL));
    backup->has_draft = false;
}

static void copy_some(DiskJob *job, Sql *sql) {
    Backup *backup = ((Call *)job)->backup;
    const char *path = buffer_text(&((Call *)job)->subject);
    if (!backup->has_draft) open_draft(backup, path, sql);
    if (backup->copier && !backup->error) {
        errno = 0;
        int code = sqlite3_backup_step(backup->copier, PAGES_A_STEP);
        check(sql, code);
        backup->is_whole = code == SQLITE_DONE;
        uv_fs_t request;
        backup->error = file_call_done(&request, uv_fs_fsync(NULL, &request, backup->file, NULL));
    }
    if (backup->has_draft && (backup->is_whole || backup->error || sql->failure))
        close_draft(backup, path);
}

static bool conclude(Call *call, const Backup *backup) {
    const char *path = buffer_text(&call->subject);
    if (backup->error == UV_EEXIST)
        return refuse(&call->why, REASON_STORAGE,
                      "%s is there already, and a backup never overwrites. Choose another name.",
                      file_exists(path) ? path : buffer_text(&backup->draft));
    if (backup->error || !call->job.worked)
        return refuse(&call->why, REASON_STORAGE, "The server cannot write %s: %s.", path,
                      backup->error ? uv_strerror(backup->error) : call->job.why.message);
    call_report(call, "Backed up to %s. Keep a copy of server.key too.", path);
    cJSON_AddStringToObject(call->result, "file", path);
    return true;
}

static bool go_on(Call *call) {
    Backup *backup = call->backup;
    /* The server is stopping, and nobody would hear the outcome. */
    if (call->is_released && backup->has_draft) backup->error = UV_ECANCELED;
    if (backup->has_draft) return call_use_disk(call, copy_some, false, go_on);
    bool worked = conclude(call, backup);
    buffer_free(&backup->draft);
    free(backup);
    return worked;
}

bool admin_backup(Call *call) {
    const char *path = buffer_text(&call->subject);
    if (path[0] != '/')
        return refuse(&call->why, REASON_BAD_COMMAND, "Give the file's whole path, from \"/\".");
    Buffer draft = {0};
    buffer_printf(&draft, "%s" BACKUP_DRAFT_SUFFIX, path);
    call->backup = draft.failed ? NULL : calloc(1, sizeof *call->backup);
    if (!call->backup) {
        buffer_free(&draft);
        return refuse_for_memory(&call->why);
    }
    call->backup->draft = draft;
    return call_use_disk(call, copy_some, false, go_on);
}
