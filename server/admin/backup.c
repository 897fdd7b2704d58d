#include "server/admin/backup.h"

#include "common/os/files.h"
#include "common/os/uv_fs.h"

bool backup_step(Backup *backup, const char *path, Db *db, Error *err) {
    const char *temp = buffer_text(&backup->temp_path);
    uv_fs_t fs;
    if (!backup->is_running) {
        int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
        backup->file = file_exists(path)
                           ? UV_EEXIST
                           : fs_call_finish(&fs, uv_fs_open(NULL, &fs, temp, flags, 0600, NULL));
        if (backup->file < 0) {
            backup->error = backup->file;
            return true;
        }
        backup->copy = db_backup_open(db, temp, err);
    }
    bool succeeded = backup->copy != NULL;
    if (succeeded && !backup->error) {
        succeeded = db_backup_step(backup->copy, &backup->is_complete, err);
        backup->error = fs_call_finish(&fs, uv_fs_fsync(NULL, &fs, backup->file, NULL));
    }
    backup->is_running = succeeded && !backup->error && !backup->is_complete;
    if (backup->is_running) return true;
    db_backup_close(backup->copy);
    fs_call_finish(&fs, uv_fs_close(NULL, &fs, backup->file, NULL));
    if (backup->is_complete && !backup->error) backup->error = file_publish(temp, path, KEEP_OLD);
    fs_call_finish(&fs, uv_fs_unlink(NULL, &fs, temp, NULL));
    return succeeded;
}
