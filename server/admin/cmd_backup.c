/* Copies the database a piece at a time, so that commits get their turn in between; SQLite carries
 * what they change into the copy. It has another name until it is whole and on disk. */
#include "common/os/admin_socket.h"
#include "common/os/files.h"
#include "common/os/uv_fs.h"
#include "server/admin/commands.h"

#include <stdlib.h>

typedef struct Backup {
    Buffer draft;
    bool has_draft, is_whole;
    uv_file file; /* the draft, for syncing it */
    DbBackup *copy;
    int error; /* libuv's, or 0 */
} Backup;

static void open_draft(Backup *backup, const char *path) {
    const char *draft = buffer_text(&backup->draft);
    uv_fs_t fs;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    backup->file = file_exists(path)
                       ? UV_EEXIST
                       : fs_call_finish(&fs, uv_fs_open(NULL, &fs, draft, flags, 0600, NULL));
    backup->has_draft = backup->file >= 0;
    if (!backup->has_draft) backup->error = backup->file;
}

static void close_draft(Backup *backup, const char *path) {
    const char *draft = buffer_text(&backup->draft);
    uv_fs_t fs;
    db_backup_close(backup->copy);
    fs_call_finish(&fs, uv_fs_close(NULL, &fs, backup->file, NULL));
    if (backup->is_whole && !backup->error) backup->error = file_publish(draft, path, KEEP_OLD);
    fs_call_finish(&fs, uv_fs_unlink(NULL, &fs, draft, NULL));
    backup->has_draft = false;
}

static bool copy_some(DbJob *job, Db *db) {
    Backup *backup = ((AdminRequest *)job)->backup;
    const char *path = buffer_text(&((AdminRequest *)job)->operand);
    if (!backup->has_draft) {
        open_draft(backup, path);
        if (!backup->has_draft) return true;
        backup->copy = db_backup_open(db, buffer_text(&backup->draft), &job->err);
    }
    bool succeeded = backup->copy != NULL;
    if (succeeded && !backup->error) {
        succeeded = db_backup_step(backup->copy, &backup->is_whole, &job->err);
        uv_fs_t fs;
        backup->error = fs_call_finish(&fs, uv_fs_fsync(NULL, &fs, backup->file, NULL));
    }
    if (backup->is_whole || backup->error || !succeeded) close_draft(backup, path);
    return succeeded;
}

static bool conclude(AdminRequest *request, const Backup *backup) {
    const char *path = buffer_text(&request->operand);
    if (backup->error == UV_EEXIST)
        return error_set(&request->err, REASON_STORAGE,
                         "%s is there already, and a backup never overwrites. Choose another name.",
                         file_exists(path) ? path : buffer_text(&backup->draft));
    if (backup->error || !request->job.succeeded)
        return error_set(&request->err, REASON_STORAGE, "The server cannot write %s: %s.", path,
                         backup->error ? uv_strerror(backup->error) : request->job.err.message);
    admin_request_report(request, "Backed up to %s. Keep a copy of server.key too.", path);
    cJSON_AddStringToObject(request->result, "file", path);
    return true;
}

static bool resume(AdminRequest *request) {
    Backup *backup = request->backup;
    /* The server is stopping, and nobody would hear the outcome. */
    if (request->is_released && backup->has_draft) backup->error = UV_ECANCELED;
    if (backup->has_draft) return admin_request_submit(request, copy_some, false, resume);
    bool worked = conclude(request, backup);
    buffer_free(&backup->draft);
    free(backup);
    return worked;
}

bool admin_backup(AdminRequest *request) {
    const char *path = buffer_text(&request->operand);
    if (path[0] != '/')
        return error_set(&request->err, REASON_BAD_COMMAND,
                         "Give the file's whole path, from \"/\".");
    Buffer draft = {0};
    buffer_printf(&draft, "%s" BACKUP_TEMP_SUFFIX, path);
    request->backup = draft.failed ? NULL : calloc(1, sizeof *request->backup);
    if (!request->backup) {
        buffer_free(&draft);
        return error_out_of_memory(&request->err);
    }
    request->backup->draft = draft;
    return admin_request_submit(request, copy_some, false, resume);
}
