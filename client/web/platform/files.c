/* Files in a browser. The profile is in the browser's storage for this server. A file that the user
 * has chosen or dropped is held in memory as ./NAME, and saving a file downloads it. */
#include "client/window/platform/files.h"

#include "client/core/os/old_copy.h"
#include "client/core/os/os_posix.h"
#include "client/web/platform/linkage.h"
#include "common/os/permissions.h"
#include "common/text/i18n.h"

#include <time.h>

/* Returns -1 if there is no such file. */
WEB_IMPORT(files, size) double page_file_size(const char *path);
WEB_IMPORT(files, read) void page_file_read(const char *path, Buffer *content);
WEB_IMPORT(files, store) bool page_file_store(const char *path, const void *text, size_t size);
WEB_IMPORT(files, remove) void page_file_remove(const char *path);
WEB_IMPORT(files, changed_at) double page_file_changed_at(const char *path);
WEB_IMPORT(files, list) void page_folder_list(const char *path, Buffer *names);
WEB_IMPORT(files, remove_folder) void page_folder_remove(const char *path);
WEB_IMPORT(files, choose) void page_choose_file(void);
WEB_IMPORT(files, download) void page_download(const char *name, const void *data, size_t size);
WEB_IMPORT(files, download_png)
void page_download_png(const char *name, const void *pixels, int width, int height);

/* Reading. */

bool file_exists(const char *path) {
    return page_file_size(path) >= 0;
}

uint64_t regular_file_size(const char *path) {
    return file_exists(path) ? (uint64_t)page_file_size(path) : 0;
}

FileKind files_get_kind(const char *path) {
    return file_exists(path) ? FILE_REGULAR : FILE_MISSING;
}

bool file_read(const char *path, size_t max_size, Buffer *content, Error *err) {
    buffer_clear(content);
    if (!file_exists(path))
        return error_set(err, REASON_SYSTEM, "%s",
                         N_("A browser cannot read a path. Press “Open a file”, or drop the file "
                            "on this page."));
    if (regular_file_size(path) > max_size) return error_file_too_large(err, path, max_size);
    page_file_read(path, content);
    return !content->failed || error_out_of_memory(err);
}

void files_ask_to_open(void) {
    page_choose_file();
}

/* The profile. The storage has no real folders, and is private to the server's address. */

bool xdg_folder(const char *variable, const char *fallback, Buffer *path, Error *err) {
    (void)variable, (void)fallback;
    buffer_append_text(path, "profile");
    return !path->failed || error_out_of_memory(err);
}

bool folder_make(const char *path, Error *err) {
    (void)path, (void)err;
    return true;
}

bool permissions_check(const char *path, Access wanted, Error *err) {
    (void)path, (void)wanted, (void)err;
    return true;
}

void file_make_private(const char *path) {
    (void)path;
}

bool folder_list(const char *path, Buffer *names, Error *err) {
    page_folder_list(path, names);
    return !names->failed || error_out_of_memory(err);
}

bool private_file_write(const char *path, Bytes content, IfExists if_exists, Error *err) {
    return (if_exists == KEEP_OLD && file_exists(path)) ||
           page_file_store(path, content.data, content.size) ||
           error_set(err, REASON_SYSTEM, "%s", N_("The browser's storage for this site is full."));
}

void file_delete(const char *path) {
    page_file_remove(path);
}

void folder_delete(const char *path) {
    page_folder_remove(path);
}

int64_t file_changed_at(const char *path) {
    return (int64_t)page_file_changed_at(path);
}

bool file_touch(const char *path) {
    Buffer content = {0};
    page_file_read(path, &content);
    bool is_stored = !content.failed && page_file_store(path, content.data, content.size);
    buffer_free(&content);
    return is_stored;
}

/* Saving. The browser chooses the folder, and numbers a name that is taken. */

bool files_new_user_path(UserFolder which, const char *stem, const char *suffix, Buffer *path,
                         Error *err) {
    (void)which;
    time_t now = time(NULL);
    const struct tm *today = localtime(&now);
    buffer_printf(path, "%s-%d-%02d-%02d.%s", stem, today->tm_year + 1900, today->tm_mon + 1,
                  today->tm_mday, suffix);
    return !path->failed || error_out_of_memory(err);
}

bool os_save_file(const char *path, Bytes content, Error *err) {
    (void)err;
    page_download(path, content.data, content.size);
    return true;
}

bool files_write_png(const char *path, const uint8_t *pixels, int width, int height, Error *err) {
    (void)err;
    page_download_png(path, pixels, width, height);
    return true;
}

/* A download replaces no file, so there is never an old one to keep. */
bool old_copy_make(const char *path, Bytes content, Error *notice, Error *err) {
    (void)path, (void)content, (void)notice, (void)err;
    return true;
}

bool file_is_unchanged(const char *path, size_t size, uint64_t hash) {
    (void)path, (void)size, (void)hash;
    return false;
}
