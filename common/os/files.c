#include "common/os/files.h"

#include "common/os/permissions.h"
#include "common/os/uv_fs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

Path path_join(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = 0;
    return path;
}

Path path_unused(const char *folder, const char *prefix) {
    for (unsigned number = 1;; number++) {
        char name[64];
        snprintf(name, sizeof name, "%s%u", prefix, number);
        Path path = path_join(folder, name);
        if (!file_exists(path.text)) return path;
    }
}

bool xdg_folder(const char *variable, const char *fallback, Buffer *path, Error *err) {
    const char *base = getenv(variable);
    char home[1024];
    size_t size = sizeof home;
    if (base && base[0] == '/')
        buffer_printf(path, "%s/ferry", base);
    else if (uv_os_homedir(home, &size) == 0)
        buffer_printf(path, "%s/%s/ferry", home, fallback);
    else
        return error_set(err, REASON_SYSTEM, "There is no home folder. Set HOME or %s.", variable);
    return !path->failed || error_out_of_memory(err);
}

bool default_data_folder(Buffer *path, Error *err) {
    return xdg_folder("XDG_STATE_HOME", ".local/state", path, err);
}

int file_sync(const char *path) {
    uv_fs_t request;
    int file = fs_call_finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
    if (file < 0) return 0;
    int error = fs_call_finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
    fs_call_finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return error == UV_EINVAL ? 0 : error;
}

/* A new name is durable only once its folder is synced. */
static int sync_parent_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int error = file_sync(buffer_text(&folder));
    buffer_free(&folder);
    return error;
}

bool folder_make(const char *path, Error *err) {
    Buffer prefix = {0};
    uv_fs_t request;
    int error = UV_ENOENT;
    for (const char *end = path; *end;) {
        end += strspn(end, "/");
        end += strcspn(end, "/");
        buffer_clear(&prefix);
        buffer_append(&prefix, (Bytes){(const uint8_t *)path, (size_t)(end - path)});
        error =
            fs_call_finish(&request, uv_fs_mkdir(NULL, &request, buffer_text(&prefix), 0700, NULL));
        if (error == 0) sync_parent_folder(buffer_text(&prefix));
        if (error != 0 && !file_exists(buffer_text(&prefix))) break;
    }
    buffer_free(&prefix);
    bool is_folder = uv_fs_stat(NULL, &request, path, NULL) == 0 &&
                     (request.statbuf.st_mode & S_IFMT) == S_IFDIR;
    uv_fs_req_cleanup(&request);
    if (!is_folder && !permissions_check(path, TO_WRITE, err)) return false;
    return is_folder || error_set(err, REASON_SYSTEM, "The folder %s cannot be made: %s.", path,
                                  uv_strerror(error ? error : UV_ENOTDIR));
}

uint64_t regular_file_size(const char *path) {
    uv_fs_t request;
    int error = fs_call_finish(&request, uv_fs_stat(NULL, &request, path, NULL));
    return !error && S_ISREG(request.statbuf.st_mode) ? request.statbuf.st_size : 0;
}

void folder_delete(const char *path) {
    uv_fs_t listing, request;
    uv_dirent_t entry;
    bool is_folder = fs_call_finish(&request, uv_fs_lstat(NULL, &request, path, NULL)) == 0 &&
                     S_ISDIR(request.statbuf.st_mode);
    if (!is_folder) return;
    uv_fs_scandir(NULL, &listing, path, 0, NULL);
    while (uv_fs_scandir_next(&listing, &entry) == 0) remove(path_join(path, entry.name).text);
    uv_fs_req_cleanup(&listing);
    remove(path);
}

bool folder_list(const char *path, Buffer *names, Error *err) {
    uv_fs_t request;
    int result = uv_fs_scandir(NULL, &request, path, 0, NULL);
    for (uv_dirent_t entry; result >= 0 && uv_fs_scandir_next(&request, &entry) == 0;)
        buffer_append(names, (Bytes){(const uint8_t *)entry.name, strlen(entry.name) + 1});
    uv_fs_req_cleanup(&request);
    if (result < 0)
        return error_set(err, REASON_SYSTEM, "The folder %s cannot be read: %s.", path,
                         uv_strerror(result));
    return !names->failed || error_out_of_memory(err);
}

void file_delete(const char *path) {
    uv_fs_t request;
    fs_call_finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

int64_t file_changed_at(const char *path) {
    uv_fs_t request;
    int error = fs_call_finish(&request, uv_fs_lstat(NULL, &request, path, NULL));
    return error ? 0 : request.statbuf.st_mtim.tv_sec;
}

bool file_touch(const char *path) {
    uv_fs_t request;
    double now = (double)time(NULL);
    return fs_call_finish(&request, uv_fs_utime(NULL, &request, path, now, now, NULL)) == 0;
}

bool file_exists(const char *path) {
    uv_fs_t request;
    return fs_call_finish(&request, uv_fs_lstat(NULL, &request, path, NULL)) == 0;
}

static int write_and_close(uv_file file, Bytes content) {
    uv_fs_t request;
    uv_buf_t data = uv_buf_init((char *)content.data, (unsigned)content.size);
    int written = fs_call_finish(&request, uv_fs_write(NULL, &request, file, &data, 1, 0, NULL));
    int error = written < 0 ? written : (size_t)written < content.size ? UV_ENOSPC : 0;
    if (!error) error = fs_call_finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
    int closed = fs_call_finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return error ? error : closed;
}

static int link_or_rename(const char *temp, const char *path, IfExists if_exists) {
    uv_fs_t request;
    if (if_exists == KEEP_OLD) {
        /* Linking fails if another program made the file first. Some file systems have no links, so
         * fall back to renaming. */
        int error = fs_call_finish(&request, uv_fs_link(NULL, &request, temp, path, NULL));
        if (error == 0 || file_exists(path)) return error ? UV_EEXIST : 0;
    }
    return fs_call_finish(&request, uv_fs_rename(NULL, &request, temp, path, NULL));
}

int file_publish(const char *temp, const char *path, IfExists if_exists) {
    int error = link_or_rename(temp, path, if_exists);
    return error ? error : sync_parent_folder(path);
}

bool private_file_write(const char *path, Bytes content, IfExists if_exists, Error *err) {
    Buffer pattern = {0};
    buffer_printf(&pattern, "%s.XXXXXX", path);
    uv_fs_t temp, request;
    int file = uv_fs_mkstemp(NULL, &temp, buffer_text(&pattern), NULL);
    int error = file < 0 ? file : write_and_close(file, content);
    if (!error) error = file_publish(temp.path, path, if_exists);
    if (error == UV_EEXIST && if_exists == KEEP_OLD) error = 0;
    if (file >= 0) fs_call_finish(&request, uv_fs_unlink(NULL, &request, temp.path, NULL));
    uv_fs_req_cleanup(&temp);
    if (error && permissions_check(path, TO_REPLACE, err))
        error_set(err, REASON_SYSTEM, "%s cannot be written: %s.", path, uv_strerror(error));
    buffer_free(&pattern);
    return !error;
}

/* Failure is ignored, because the file may be on a read-only disk. */
void file_make_private(const char *path) {
    uv_fs_t request;
    int mode = uv_fs_stat(NULL, &request, path, NULL) == 0 ? (int)request.statbuf.st_mode : 0;
    uv_fs_req_cleanup(&request);
    if (mode & 0077) fs_call_finish(&request, uv_fs_chmod(NULL, &request, path, mode & 0700, NULL));
}
